// The hints of operators and subscripts.
#include "ir/passes/hints.h"
#include "ir/passes/numpy_hints.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

// Shifts by more than this, or by an unknown amount from a large value, tend to leave 63 bits.
constexpr int64_t widest_small_shift = 32;
constexpr int64_t highest_small_power = 3;

bool is_sequence(Type type) {
  return type.is(Kind::Str, Kind::Char, Kind::Bytes, Kind::List, Kind::Tuple, Kind::Record);
}

Type as_operand(Type type) { return type.is(Kind::Bool) ? Kind::Int : type; }

Type mask_hint(const Module& module, const Op* left, Type first, const Op* right, Type second) {
  for (auto [op, type] : {std::pair(right, second), std::pair(left, first)}) {
    if (constant_int(module, op).value_or(0) < 0) continue;
    if (op->is(Opcode::Constant, Opcode::LoadGlobal) && !type.is(Kind::Big)) return type;
  }
  if (first.is(Kind::Big) || second.is(Kind::Big)) return Kind::Big;
  return widen(first, second);
}

Type integer_hint(const Module& module, llvm::StringRef operation, const Op* left, Type first,
                  const Op* right, Type second) {
  std::optional<int64_t> amount = constant_int(module, right);
  if (operation == "true_div") return Kind::Float;
  const bool divides_word = first.is(Kind::Word) && !second.is(Kind::Big);
  if (operation == "mod") return second.is(Kind::Int) || divides_word ? second : Kind::Big;
  if (operation == "floor_div" && divides_word) return Kind::Word;
  if (operation == "bit_and") return mask_hint(module, left, first, right, second);
  // Two of what is left of such a word can be multiplied.
  if (operation == "rshift")
    return first.is(Kind::Word) && amount > widest_small_shift ? Kind::Int : first;
  if (operation == "bit_xor" || operation == "bit_or") return widen(first, second);
  if (!first.is(Kind::Int) || !second.is(Kind::Int)) return Kind::Big;
  if (operation == "pow") {
    if (amount && *amount < 0) return Kind::Float;
    return amount && *amount <= highest_small_power ? Kind::Int : Kind::Big;
  }
  if (operation == "lshift" && amount && *amount > widest_small_shift) return Kind::Big;
  return Kind::Int;
}

Type sequence_hint(llvm::StringRef operation, Type first, Type second) {
  if (operation == "mod" && first.is(Kind::Str, Kind::Char, Kind::Bytes)) return slice_hint(first);
  if (operation == "mul") return slice_hint(is_sequence(first) ? first : second);
  if (operation == "add" && is_sequence(first)) {
    return is_sequence(second) ? widen(slice_hint(first), slice_hint(second)) : slice_hint(first);
  }
  return Kind::Object;
}

}  // namespace

Type widen(Type left, Type right) {
  // What is masked to 64 bits starts from a small int that is not negative.
  auto is_word = [](Type type) { return type.is(Kind::Int, Kind::Word); };
  if (left != right && is_word(left) && is_word(right)) return Kind::Word;
  return join(left, right);
}

Type binary_hint(const Module& module, llvm::StringRef operation, const Op* left, const Op* right) {
  Type first = left->hint.present();
  Type second = right->hint.present();
  if (first.is(Kind::Never) || second.is(Kind::Never)) return Kind::Never;
  bool is_bitwise = operation.starts_with("bit_");
  if (is_bitwise && first.is(Kind::Bool) && second.is(Kind::Bool)) return Kind::Bool;
  first = as_operand(first);
  second = as_operand(second);

  if (first.is(Kind::Complex) || second.is(Kind::Complex)) {
    auto adapts = [](Type type) { return type.is(Kind::Complex) || is_number(type); };
    return adapts(first) && adapts(second) ? Kind::Complex : Kind::Object;
  }
  if (first.is_integer() && second.is_integer()) {
    return integer_hint(module, operation, left, first, right, second);
  }
  if (is_number(first) && is_number(second)) {
    bool is_float = first.is(Kind::Float) || second.is(Kind::Float) || operation == "true_div";
    return is_float ? Kind::Float : Kind::Number;
  }
  if (operation == "mul" && first.is(Kind::Buffer)) return first;
  if (is_sequence(first) || is_sequence(second)) return sequence_hint(operation, first, second);
  return first.is(Kind::Set, Kind::Dict) ? first : Kind::Object;
}

Type constant_hint(const Constant& constant) {
  // The pool has only the text of a complex number.
  const llvm::StringRef text = constant.text;
  const bool is_complex = constant.type.is(Kind::Object) && text.rtrim(')').ends_with("j");
  return is_complex ? Kind::Complex : constant.type;
}

Type unary_hint(Type operand) {
  if (operand.is(Kind::Word)) return Kind::Big;
  if (operand.is(Kind::Complex)) return operand;
  return operand.is(Kind::Never) || is_number(as_operand(operand)) ? as_operand(operand)
                                                                   : Kind::Object;
}

Type compare_hint(Type left, Type right) {
  if (left.is(Kind::Never) || right.is(Kind::Never)) return Kind::Never;
  if (is_numpy_number(left.present()) || is_numpy_number(right.present())) return Kind::Object;
  return left.is_inert() && right.is_inert() ? Kind::Bool : Kind::Object;
}

Type operator_method(const Module& module, const Op* binary) {
  const Type left = binary->operands[0]->hint.present();
  if (!left.is(Kind::Instance)) return Kind::Object;
  const std::string stem = method_stem(binary->text);
  const bool is_in_place = binary->text.starts_with("inplace_") &&
                           module.class_with_member(left.name(), "__i" + stem + "__");
  return is_in_place ? Kind::Object : module.member(left.name(), "__" + stem + "__");
}

Type stepped(llvm::StringRef kind, Type item) {
  if (kind.empty()) return {Kind::Iterable, {item}};
  return {Kind::Iterable, {item, Type::named(Kind::External, kind)}};
}

llvm::StringRef iterator_kind(Type iterable) {
  if (iterable.is(Kind::List, Kind::CheckedList, Kind::Tuple, Kind::Record)) return "sequence";
  if (iterable.is(Kind::Range)) return "range";
  return iterable.is(Kind::Iterable) ? iterable.argument(1).name() : "";
}

Type iterator_hint(Type iterable) {
  return iterable.is(Kind::Never) ? iterable : stepped(iterator_kind(iterable), iterable.item());
}

Type item_hint(Type container, std::optional<int64_t> index) {
  if (container.is(Kind::Dict)) return container.argument(1);
  if (container.is(Kind::Record) && index) {
    auto size = static_cast<int64_t>(container.arguments().size());
    return container.argument(*index < 0 ? *index + size : *index);
  }
  return container.item();
}

Type slice_hint(Type container) {
  if (container.is(Kind::Char)) return Kind::Str;
  if (container.is(Kind::CheckedList)) return {Kind::List, container.arguments()};
  if (container.is(Kind::Record)) return {Kind::Tuple, {container.item()}};
  return container.is(Kind::Never, Kind::Sequence, Kind::NdArray, Kind::Buffer) ||
                 is_sequence(container)
             ? container
             : Kind::Object;
}

}  // namespace py2cpp::ir
