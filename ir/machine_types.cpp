// Answers machine_types.h by name.
#include "ir/machine_types.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::ir {
namespace {

Type instance_hint(Type cls) {
  if (cls.is(Kind::Class)) return Type::named(Kind::Instance, cls.name());
  if (cls.is(Kind::Callable)) return cls.argument(0);
  if (!machine_type_in(cls).empty()) return machine_number(machine_type_in(cls));
  return llvm::StringSwitch<Kind>(cls.name())
      .Case("builtins.int", Kind::Int)
      .Case("builtins.float", Kind::Float)
      .Case("builtins.bool", Kind::Bool)
      .Case("builtins.str", Kind::Str)
      .Case("builtins.bytes", Kind::Bytes)
      .Default(Kind::Object);
}

}  // namespace

Type machine_number(llvm::StringRef name) {
  return llvm::StringSwitch<Kind>(name)
      .Cases("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", Kind::Int)
      .Case("uint64", Kind::Word)
      .Cases("float32", "float64", Kind::Float)
      .Default(Kind::Never);
}

bool is_narrow(llvm::StringRef name) {
  return !machine_number(name).is(Kind::Never) && !name.ends_with("64");
}

bool is_in_types_module(llvm::StringRef name) {
  return !machine_number(name).is(Kind::Never) || name == "CheckedList" || name == "CheckedDict";
}

std::optional<Kind> checked_kind(llvm::StringRef name) {
  if (name == "py2cpp_types.CheckedList") return Kind::CheckedList;
  // No operation on a dict needs it to be exact.
  return name == "py2cpp_types.CheckedDict" ? std::optional(Kind::Dict) : std::nullopt;
}

Type checked_class_hint(Type generic, Type subscript) {
  const std::optional<Kind> kind = checked_kind(generic.name());
  if (!kind) return Kind::Object;
  const llvm::ArrayRef<Type> classes =
      subscript.is(Kind::Record) ? subscript.arguments() : llvm::ArrayRef(subscript);
  if (llvm::is_contained(classes, Type(Kind::Never))) return Kind::Never;
  return {Kind::Callable, {Type(*kind, llvm::map_to_vector(classes, instance_hint))}};
}

llvm::StringRef machine_type_in(Type hint) {
  const auto [module, name] = hint.name().split('.');
  const bool is_ours = hint.is(Kind::External) && module == types_module;
  return is_ours && !machine_number(name).is(Kind::Never) ? name : "";
}

llvm::StringRef machine_type_called(const Op* op) {
  if (!op->is(Opcode::Call) || op->operands.size() != 2) return "";
  return machine_type_in(op->operands[0]->hint);
}

}  // namespace py2cpp::ir
