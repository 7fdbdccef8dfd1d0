// These have to agree with the converters in runtime/include/py2cpp/binding/.
#include "bindings/annotations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::bindings {
namespace {

using ir::Kind;

llvm::StringRef home_of(llvm::StringRef name) {
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Cases("Final", "Generic", "TypeAlias", "TypeVar", "overload", "typing")
      .Cases("Enum", "IntEnum", "enum")
      .Cases("ReadableBuffer", "WriteableBuffer", "_typeshed")
      .Case("Sequence", "collections.abc")
      .Default("builtins");
}

bool is_text(ir::Type type) {
  if (type.is(Kind::Pointer)) type = type.argument(0);
  return type.is(Kind::Str) || (type.is(Kind::Scalar) && type.name() == "char");
}

bool is_container(ir::Type type) { return type.is(Kind::List, Kind::Array, Kind::View); }

}  // namespace

Annotations::Annotations(const headers::Header& header, llvm::StringRef module_name)
    : module_name_(module_name) {
  const auto note = [&](const auto& declarations) {
    for (const headers::Declaration& each : declarations)
      (each.scope.empty() ? outer_names_ : inner_names_).insert(each.name);
  };
  note(header.namespaces);
  note(header.records);
  note(header.enums);
  note(header.aliases);
  note(header.functions);
  note(header.constants);
  for (const headers::Record& record : header.records) note(record.fields);
  for (const headers::Enum& enumeration : header.enums) note(enumeration.members);
}

std::string Annotations::given(const headers::CppType& type) {
  if (type.is_writable_view) return library("WriteableBuffer");
  const bool takes_buffer = type.type.is(Kind::View) && type.type.argument(0).is(Kind::Scalar);
  return given(type.type) + (takes_buffer ? " | " + library("ReadableBuffer") : "");
}

std::string Annotations::given(ir::Type type) {
  if (is_text(type)) return library("str") + " | " + library("bytes");
  if (is_container(type)) return library("Sequence") + "[" + given(type.argument(0)) + "]";
  return copied(type, "");
}

std::string Annotations::returned(const headers::CppType& type) {
  return type.passing == headers::Passing::Reference ? read(type.type, /*in_place=*/true)
                                                     : copied(type.type, "list");
}

std::string Annotations::read(ir::Type type, bool in_place) {
  if (!in_place || !type.is(Kind::Array)) return copied(type, "Sequence");
  has_arrays_ = true;
  return "_Array[" + read(type.argument(0), in_place) + ", " + given(type.argument(0)) + "]";
}

std::string Annotations::copied(ir::Type type, llvm::StringRef container) {
  if (type.is(Kind::Void)) return "None";
  if (type.is(Kind::Pointer)) return copied(type.argument(0), container) + " | None";
  if (is_text(type)) return library("str");
  if (is_container(type))
    return library(container) + "[" + copied(type.argument(0), container) + "]";
  if (!type.is(Kind::Scalar)) return own(type.name());
  return library(type.name().rtrim("0123456789").ltrim('u'));
}

std::string Annotations::library(llvm::StringRef name) {
  const llvm::StringRef module = home_of(name);
  if (outer_names_.contains(name) || inner_names_.contains(name))
    return through_module(module, name);
  if (module != "builtins") imported_names_[module.str()].insert(name.str());
  return name.str();
}

std::string Annotations::own(llvm::StringRef dotted_name) {
  const bool is_hidden = inner_names_.contains(dotted_name.split('.').first);
  return is_hidden ? through_module(module_name_, dotted_name) : dotted_name.str();
}

std::string Annotations::through_module(llvm::StringRef module, llvm::StringRef name) {
  const std::string alias = "_" + module.substr(module.rfind('.') + 1).str();
  module_imports_.insert("import " + module.str() + " as " + alias + "\n");
  return alias + "." + name.str();
}

std::string Annotations::imports() const {
  std::string text = llvm::join(module_imports_, "");
  for (const auto& [module, names] : imported_names_)
    text += "from " + module + " import " + llvm::join(names, ", ") + "\n";
  return text;
}

}  // namespace py2cpp::bindings
