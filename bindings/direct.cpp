// A direct call takes int64_t, uint64_t, double, bool and the addresses of records. The caller has
// checked that each fits its parameter. runtime/include/py2cpp/foreign_entry.h has the convention.
#include "bindings/direct.h"

#include <set>

#include "bindings/calls.h"
#include "emit/text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::bindings {
namespace {

using headers::CppType;
using headers::Function;
using headers::Parameter;
using headers::Passing;
using ir::Kind;

bool is_number(ir::Type type) { return !ir::machine_type_of(type).is(Kind::Never); }

/// How a parameter or a result travels. `other` is for what is not a number.
llvm::StringRef carrier_of(ir::Type type, llvm::StringRef other) {
  switch (ir::machine_type_of(type).kind()) {
    case Kind::I64:
      return "std::int64_t";
    case Kind::U64:
      return "std::uint64_t";
    case Kind::F64:
      return "double";
    case Kind::Bit:
      return "bool";
    default:
      return other;
  }
}

std::string parameter_list(const DirectCall& call) {
  auto declare = [](const Parameter& parameter) {
    return (carrier_of(parameter.type.type, "void*") + " " + parameter.name).str();
  };
  return llvm::join(llvm::map_to_vector(call.parameters, declare), ", ");
}

/// Of just the parameter's type, so that C++ chooses the same overload.
std::string converted(const CppType& type, const std::string& value) {
  if (type.type.is(Kind::Struct)) {
    const char* qualifier = type.passing == Passing::Reference ? "" : "const ";
    return llvm::formatv("*static_cast<{0}{1}*>({2})", qualifier, type.spelling, value);
  }
  const std::string plain = "static_cast<" + type.spelling + ">(" + value + ")";
  if (type.passing == Passing::Value) return plain;
  return "static_cast<" + type.full_spelling() + ">(" + plain + ")";
}

/// A result that points into an argument has to keep that alive, which only the binding can do.
bool stands_alone(const CppType& result) {
  if (is_number(result.type)) return true;
  return result.passing == Passing::Value && !(result.borrows && mentions_record(result.type));
}

class DirectCallFinder {
 public:
  explicit DirectCallFinder(const headers::Header& header) : header_(header) {}

  std::vector<DirectCall> run() && {
    for (const Function& function : header_.functions) {
      auto is_required = [](const Parameter& parameter) { return !parameter.fallback; };
      for (size_t count = llvm::count_if(function.parameters, is_required);
           count <= function.parameters.size(); ++count) {
        add(function, count);
      }
    }
    for (const headers::Record& record : header_.records) {
      for (const headers::Field& field : record.fields) add(record, field);
    }
    for (auto [index, call] : llvm::enumerate(calls_))
      call.symbol = llvm::formatv("py2cpp_{0}_{1}", emit::identifier_from(call.callee.name), index);
    return std::move(calls_);
  }

 private:
  const headers::Record* record_in(ir::Type type) const {
    if (type.is(Kind::Pointer)) type = type.argument(0);
    const headers::Record* record =
        type.is(Kind::Struct) ? header_.find_record(type.name()) : nullptr;
    return record && record->form == headers::Record::Form::Class ? record : nullptr;
  }

  bool can_pass(const CppType& type) const {
    if (is_number(type.type)) return true;
    return record_in(type.type) &&
           (type.type.is(Kind::Pointer) ? type.passing == Passing::Value
                                        : type.passing != Passing::RvalueReference);
  }

  /// The binding may have to keep an argument alive for as long as `self`.
  bool may_store_argument(const Function& function) const {
    return function.has_self() && header_.find_record(function.scope)->borrows &&
           llvm::any_of(llvm::drop_begin(function.parameters),
                        [](const Parameter& each) { return !is_number(each.type.type); });
  }

  bool can_be_direct(const Function& function, size_t count) const {
    const llvm::ArrayRef<Parameter> all = function.parameters;
    return !function.is_operator() && !function.is_constructor() && stands_alone(function.result) &&
           !may_store_argument(function) &&
           llvm::all_of(all.take_front(count), [&](auto& each) { return can_pass(each.type); }) &&
           llvm::all_of(all.drop_front(count),
                        [](auto& each) { return is_number(each.type.type); });
  }

  void add(const Function& function, size_t count) {
    // An overload that is left out might accept what a later one would be given.
    const std::pair slot(function.dotted_name(), count);
    if (!can_be_direct(function, count)) closed_.insert(slot);
    if (closed_.contains(slot)) return;

    std::vector<std::string> arguments;
    for (const auto& [index, parameter] : llvm::enumerate(function.parameters)) {
      arguments.push_back(converted(
          parameter.type, index < count ? parameter.name : cpp_default(*parameter.fallback)));
    }
    const std::string receiver = function.has_self() ? "(" + arguments.front() + ")." : "";
    const std::string rest = llvm::join(llvm::drop_begin(arguments, function.has_self()), ", ");
    calls_.push_back({.callee = function,
                      .has_body = function.symbol.empty(),
                      .parameters = llvm::ArrayRef(function.parameters).take_front(count).vec(),
                      .result = function.result,
                      .expression = receiver + function.cpp_name + "(" + rest + ")"});
  }

  void add(const headers::Record& record, const headers::Field& field) {
    const CppType self = {ir::Type::named(Kind::Struct, record.dotted_name()), record.cpp_name};
    if (!is_number(field.type.type) || !can_pass(self)) return;
    calls_.push_back({.callee = field,
                      .is_getter = true,
                      .parameters = {{"self", self}},
                      .result = field.type,
                      .expression = "(" + converted(self, "self") + ")." + field.cpp_name});
  }

  const headers::Header& header_;
  std::set<std::pair<std::string, size_t>> closed_;  ///< By name and number of arguments.
  std::vector<DirectCall> calls_;
};

}  // namespace

ir::Type DirectCall::signature() const {
  auto types = llvm::map_to_vector(parameters, [](auto& parameter) { return parameter.type.type; });
  return ir::ForeignSignature{symbol, purity, result.type, types}.as_type();
}

std::vector<DirectCall> find_direct_calls(const headers::Header& header) {
  return DirectCallFinder(header).run();
}

std::string write_copies(llvm::ArrayRef<DirectCall> calls, const headers::Inclusion& inclusion) {
  std::string text;
  for (const DirectCall& call : calls) {
    if (!is_number(call.result.type) || !call.has_body) continue;
    text += llvm::formatv(
        "extern \"C\" [[gnu::flatten]] bool {0}({1}* py2cpp_result{2}{3}) {{\n"
        "  *py2cpp_result = static_cast<{1}>({4});\n  return true;\n}\n",
        call.symbol, carrier_of(call.result.type, ""), call.parameters.empty() ? "" : ", ",
        parameter_list(call), call.expression);
  }
  if (text.empty()) return text;
  // What comes before a header can change its meaning, as <math.h> does that of abs(1.5).
  return inclusion.first_lines() + "#include <py2cpp/binding.h>\n" + inclusion.last_lines() + text;
}

std::string write_offer(const DirectCall& call, llvm::StringRef owner) {
  std::vector<std::string> classes;
  for (const Parameter& parameter : call.parameters) {
    const bool is_record = !is_number(parameter.type.type);
    classes.push_back(is_record ? "bind::takes<" + parameter.type.spelling + ">()" : "{}");
  }
  std::string result = call.expression;
  if (is_number(call.result.type)) {
    result = llvm::formatv("static_cast<{0}>({1})", carrier_of(call.result.type, ""), result);
  } else if (!call.result.type.is(Kind::Void)) {
    result = "bind::out(" + result + ").object";
  }
  return llvm::formatv("bind::offer({0}.attr({1}){2}, {3}, {{{4}}, []({5}) {{ return {6}; });\n",
                       owner, emit::string_literal(call.callee.name),
                       call.is_getter ? ".attr(\"fget\")" : "", emit::string_literal(call.symbol),
                       llvm::join(classes, ", "), parameter_list(call), result);
}

std::string describe_direct_calls(llvm::ArrayRef<DirectCall> calls) {
  llvm::MapVector<std::string, std::vector<ir::Type>, llvm::StringMap<unsigned>> by_name;
  for (const DirectCall& call : calls)
    by_name[ir::calls_key(call.callee.dotted_name(), call.is_getter)].push_back(call.signature());
  std::string text = calls.empty() ? "" : "\n# What compiled code calls directly.\n";
  for (const auto& [name, signatures] : by_name)
    text += "# py2cpp: " + name + " " + ir::Type(Kind::Record, signatures).str() + "\n";
  return text;
}

}  // namespace py2cpp::bindings
