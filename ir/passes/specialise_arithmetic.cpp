// Binary operators, and the two forms that bring a large intermediate back to a machine value:
// `(a * b + c) & MASK` and `a * b % m`. Once nothing needs the intermediate, remove-dead takes it.
#include "ir/passes/specialiser.h"

namespace py2cpp::ir {
namespace {

/// The operation that gives the low 64 bits of this one's result from those of its operands.
llvm::StringRef wrapping_form(const Op* op) {
  if (op->is(Opcode::IntAdd, Opcode::IntSub, Opcode::IntMul, Opcode::IntAnd, Opcode::IntOr,
             Opcode::IntXor, Opcode::BigAdd, Opcode::BigSub, Opcode::BigMul, Opcode::BigAnd,
             Opcode::BigOr, Opcode::BigXor)) {
    return op->info().replaces;
  }
  const Op* amount = op->is(Opcode::IntLshift, Opcode::BigLshift) ? op->operands[1] : nullptr;
  bool is_short_shift =
      amount && amount->is(Opcode::IntLiteral) && amount->number >= 0 && amount->number < 64;
  return is_short_shift ? "lshift" : "";
}

}  // namespace

void Specialiser::binary(Op* op) {
  if (compute_wrapped(op)) return;
  const llvm::StringRef operation = plain_operation(op);
  Op* left = op->operands[0];
  Op* right = op->operands[1];
  if (operation == "bit_and" && (narrow_mask(left, right) || narrow_mask(right, left))) return;
  if (operation == "mul") unbox_count_of_packed(op);
  if (operation == "mod" && narrow_remainder(op)) return;
  if (!specialise_word(op)) try_fast_path(op, operation, op->operands);
}

bool Specialiser::narrow_mask(Op* value, Op* mask) {
  bool is_mask = mask->is(Opcode::Constant) &&
                 (mask->type.is(Kind::Word) || constant_int(module_, mask).value_or(-1) >= 0);
  if (!is_mask || !value->hint.is_integer()) return false;
  bool may_overflow = value->is(Opcode::Box) && !wrapping_form(value->operands[0]).empty();
  if (value->hint.is(Kind::Int) && mask->type.is(Kind::Int) && !may_overflow) return false;

  if (!value->type.is_integer()) guard_type(value, "big");
  Op* bits = rewriter_.emit(Opcode::Wrapping, {low_bits(value), low_bits(mask)}, 0, "bit_and");
  if (mask->type.is(Kind::Int)) bits = rewriter_.emit(Opcode::WordToInt, {bits});
  rewriter_.replace(rewriter_.box(bits));
  return true;
}

/// Of an object that is known to be an exact int, or of a machine integer.
Op* Specialiser::low_bits(Op* value) {
  if (value->is(Opcode::Box)) value = value->operands[0];
  if (value->type.is(Kind::U64)) return value;
  if (value->is(Opcode::IntLiteral)) return rewriter_.emit(Opcode::WordLiteral, {}, value->number);
  if (value->is(Opcode::Constant) && !value->type.is(Kind::Big)) {
    return rewriter_.emit(Opcode::WordLiteral, {}, module_.constants[value->number].bits);
  }
  llvm::StringRef form = wrapping_form(value);
  // What is inside a machine type's call may be a long formula, which narrow-integers takes apart.
  if (form.empty() || wrapped_.contains(value)) return rewriter_.emit(Opcode::LowBits, {value});
  return rewriter_.emit(Opcode::Wrapping,
                        {low_bits(value->operands[0]), low_bits(value->operands[1])}, 0, form);
}

bool Specialiser::narrow_remainder(Op* op) {
  const Op* left = op->operands[0];
  Op* modulus = op->operands[1];
  if (!left->is(Opcode::Box) || !left->operands[0]->is(Opcode::IntMul)) return false;
  if (!modulus->hint.is(Kind::Int)) return false;
  if (rewriter_.is_checked() && constant_int(module_, modulus).value_or(0) == 0) return false;
  const Op* product = left->operands[0];
  Op* divisor = rewriter_.unbox(modulus, Kind::I64);
  Op* result =
      rewriter_.emit(Opcode::MulMod, {product->operands[0], product->operands[1], divisor});
  rewriter_.replace(rewriter_.box(result));
  return true;
}

}  // namespace py2cpp::ir
