#include "frontend/preloader/arithmetic.h"

#include <utility>

#include "ir/passes/hints.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::frontend {

using ir::Kind;
using ir::Type;

namespace {

/// The probe has folded the arithmetic on ints whose values it knows, so these are other ints.
Type result_of_integers(llvm::StringRef op, Type left, Type right) {
  const bool are_small = left.is(Kind::Int) && right.is(Kind::Int);
  if (op == "Pow") return Kind::Object;
  if (op == "RShift") return left;
  if (op == "Mod") return right.is(Kind::Int) ? Kind::Int : Kind::Big;
  if (op == "BitAnd") return right.is(Kind::Big) ? left : right;
  if (op == "BitOr" || op == "BitXor") return ir::widen(left, right);
  return op != "LShift" && are_small ? Kind::Int : Kind::Big;
}

Type result_of_numbers(llvm::StringRef op, Type left, Type right) {
  if (op == "Div" || left.is(Kind::Float) || right.is(Kind::Float)) return Kind::Float;
  return left.is_integer() && right.is_integer() ? result_of_integers(op, left, right)
                                                 : Kind::Number;
}

/// Whether the variable is an operand of one of `wanted`, in the term or in a sum that it is.
bool applies(const Term& term, llvm::ArrayRef<llvm::StringRef> wanted, llvm::StringRef name) {
  if (term.form != Term::Form::Operator) return false;
  const bool is_wanted = llvm::is_contained(wanted, term.text);
  if (!is_wanted && term.text != "Add" && term.text != "Sub") return false;
  return llvm::any_of(term.operands, [&](const Term& operand) {
    const bool is_variable = operand.form == Term::Form::Name && operand.text == name;
    return (is_wanted && is_variable) || applies(operand, wanted, name);
  });
}

}  // namespace

Type result_of_binary(llvm::StringRef op, Type left, Type right) {
  if (left.is(Kind::Never) || right.is(Kind::Never)) return Kind::Never;
  if (op.starts_with("Bit") && left.is(Kind::Bool) && right.is(Kind::Bool)) return Kind::Bool;
  for (Type* operand : {&left, &right}) {
    if (operand->is(Kind::Bool)) *operand = Kind::Int;
    if (operand->is(Kind::Char, Kind::Record)) *operand = ir::slice_hint(*operand);
  }
  if (ir::is_number(left) && ir::is_number(right)) return result_of_numbers(op, left, right);
  if (op == "Mult" && left.is_integer()) std::swap(left, right);
  if (op == "Mod" && left.is(Kind::Str, Kind::Bytes)) return left;
  if (!left.is(Kind::Str, Kind::Bytes, Kind::List, Kind::Tuple)) return Kind::Object;
  if (op == "Mult" && right.is_integer()) return left;
  return op == "Add" && left.kind() == right.kind() ? ir::join(left, right) : Kind::Object;
}

bool keeps_growing(llvm::StringRef name, const Bindings& variable) {
  auto any_applies = [&](llvm::ArrayRef<llvm::StringRef> wanted) {
    return llvm::any_of(variable,
                        [&](const Binding& each) { return applies(each.value, wanted, name); });
  };
  return any_applies({"Mult", "Square"}) && !any_applies({"Mod", "FloorDiv", "BitAnd", "RShift"});
}

}  // namespace py2cpp::frontend
