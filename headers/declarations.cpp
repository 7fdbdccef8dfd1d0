// Look-ups in the model, and the order of overloads.
#include "headers/declarations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace py2cpp::headers {
namespace {

/// Python has one int and one float, which C++ would take as `int` and `double` if it could.
constexpr llvm::StringLiteral preferred_scalars[] = {"bool",   "int32",   "int64",   "uint32",
                                                     "uint64", "int16",   "uint16",  "int8",
                                                     "uint8",  "float64", "float32", "char"};

int depth_of(const Header& header, llvm::StringRef record) {
  int depth = 0;
  for (const std::string& base : header.find_record(record)->bases)
    depth = std::max(depth, 1 + depth_of(header, base));
  return depth;
}

/// Lower for a type whose values another type would accept too, as an int does a plain enum's.
int breadth_of(const Header& header, ir::Type type) {
  if (type.is(ir::Kind::Scalar))
    return 1 + static_cast<int>(llvm::find(preferred_scalars, type.name()) - preferred_scalars);
  if (type.is(ir::Kind::Struct)) return -depth_of(header, type.name());
  if (type.is(ir::Kind::Str)) return std::size(preferred_scalars) + 1;
  return type.arguments().empty() ? 0 : breadth_of(header, type.argument(0));
}

std::vector<int> breadths_of(const Header& header, const Function& function) {
  std::vector<int> breadths;
  for (const Parameter& parameter : function.parameters)
    breadths.push_back(breadth_of(header, parameter.type.type));
  // No Python object is const, so all else being equal, the overload that may write is chosen.
  breadths.push_back(static_cast<int>(llvm::count_if(function.parameters, [](const auto& each) {
    return each.type.passing != Passing::Reference && !each.type.is_writable_view;
  })));
  return breadths;
}

}  // namespace

std::string CppType::full_spelling() const {
  if (passing == Passing::Value) return spelling;
  if (passing == Passing::Reference) return spelling + "&";
  if (passing == Passing::RvalueReference) return spelling + "&&";
  return type.is(ir::Kind::Pointer) ? spelling + " const&" : "const " + spelling + "&";
}

ir::Type Function::signature() const {
  std::vector<ir::Type> types = {result.type};
  for (const Parameter& parameter : parameters) types.push_back(parameter.type.type);
  return {ir::Kind::Signature, types};
}

const Record* Header::find_record(llvm::StringRef dotted_name) const {
  const auto found =
      llvm::find_if(records, [&](const Record& each) { return each.dotted_name() == dotted_name; });
  return found == records.end() ? nullptr : &*found;
}

std::vector<const Field*> Header::all_fields(const Record& record) const {
  std::vector<const Field*> fields;
  const auto add = [&](const Field* field) {
    llvm::erase_if(fields, [&](const Field* hidden) { return hidden->name == field->name; });
    fields.push_back(field);
  };
  for (const std::string& base : record.bases) llvm::for_each(all_fields(*find_record(base)), add);
  for (const Field& field : record.fields) add(&field);
  return fields;
}

void order_overloads(Header& header) {
  llvm::StringMap<size_t> places;
  for (const Function& function : header.functions)
    places.try_emplace(function.dotted_name(), places.size());
  llvm::stable_sort(header.functions, [&](const Function& a, const Function& b) {
    const size_t first = places[a.dotted_name()];
    const size_t second = places[b.dotted_name()];
    return first != second ? first < second : breadths_of(header, a) < breadths_of(header, b);
  });
}

}  // namespace py2cpp::headers
