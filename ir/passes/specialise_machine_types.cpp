// Calls of uint32 and its like, and the arithmetic inside them. That is written as exact operations
// on ints of any size, which cannot overflow; narrow-integers then keeps only their low bits.
#include "ir/machine_types.h"
#include "ir/memory.h"
#include "ir/passes/numpy_hints.h"
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::ir {
namespace {

std::optional<Opcode> big_form(llvm::StringRef operation) {
  return llvm::StringSwitch<std::optional<Opcode>>(operation)
      .Case("add", Opcode::BigAdd)
      .Cases("sub", "neg", "invert", Opcode::BigSub)
      .Case("mul", Opcode::BigMul)
      .Case("bit_and", Opcode::BigAnd)
      .Case("bit_or", Opcode::BigOr)
      .Case("bit_xor", Opcode::BigXor)
      .Cases("lshift", "rshift", Opcode::BigShift)
      .Default(std::nullopt);
}

bool is_integer_arithmetic(const Op* op) {
  auto is_integer = [](const Op* each) { return each->hint.present().is_integer(); };
  if (!op->is(Opcode::Binary, Opcode::Unary) || !op->state) return false;
  const std::optional<Opcode> code = big_form(plain_operation(op));
  if (code == Opcode::BigShift && op->operands[1]->hint.present().is(Kind::Big)) return false;
  return code && llvm::all_of(op->operands, is_integer);
}

bool is_product(const Op* value) {
  value = identity_of(value);
  return value->is(Opcode::Binary) && plain_operation(value) == "mul";
}

}  // namespace

/// Finds the values of which a machine type takes the low bits, and that nothing else wants.
void Specialiser::find_wrapped() {
  // A product that is shifted right needs all the bits of its factors.
  llvm::DenseSet<const Op*> shifted;
  auto wraps = [&](const Op* user, const Op* value) {
    if (user->is(Opcode::Call))
      return machine_number(machine_type_called(user)).is_integer() && user->state;
    if (!wrapped_.contains(user)) return false;
    if (user->is(Opcode::StoreLocal, Opcode::LoadLocal)) {
      if (shifted.contains(user)) shifted.insert(value);
      return true;
    }
    const llvm::StringRef operation = plain_operation(user);
    if (shifted.contains(user) || (operation.ends_with("shift") && value == user->operands[1]))
      return false;
    if (operation == "rshift") shifted.insert(value);
    return true;
  };
  for (const Block* block : llvm::reverse(function_.blocks)) {
    for (const Op* op : llvm::reverse(block->ops)) {
      if (!is_integer_arithmetic(op) && !op->is(Opcode::StoreLocal, Opcode::LoadLocal)) continue;
      if (op->is(Opcode::Binary) && plain_operation(op) == "rshift" && !is_product(op->operands[0]))
        continue;
      auto real = llvm::make_filter_range(
          users_.of(op), [](const Op* user) { return !user->is(Opcode::KeepAlive); });
      if (!real.empty() && llvm::all_of(real, [&](const Op* user) { return wraps(user, op); }))
        wrapped_.insert(op);
    }
  }
}

/// So that `[x] * n` can be packed from the start.
void Specialiser::unbox_count_of_packed(Op* product) {
  const Op* store = users_.only(product);
  if (!store || !store->is(Opcode::StoreLocal) || !product->hint.is(Kind::List) ||
      !is_narrow(function_.locals[store->number].hint.present().name()))
    return;
  for (Op*& operand : product->operands) {
    if (operand->hint.is(Kind::Int)) operand = exact_int(operand);
  }
}

/// An object that is sure to be an exact int. Where a machine value is predicted, it boxes that.
Op* Specialiser::exact_int(Op* object) {
  const Type hint = object->hint.present();
  if (object->type.is_integer()) return object;
  if (hint.is(Kind::Int, Kind::Word) && !identity_of(object)->type.is(Kind::Big))
    return rewriter_.box(rewriter_.unbox(object, hint.unboxed()));
  guard_type(object, "big");
  return object;
}

bool Specialiser::compute_wrapped(Op* op) {
  if (!wrapped_.contains(op)) return false;
  const llvm::StringRef operation = plain_operation(op);
  const Opcode code = big_form(operation).value_or(Opcode::BigAdd);
  Op* first = exact_int(op->operands[0]);
  Op* result = nullptr;
  if (op->is(Opcode::Unary)) {
    Op* start = rewriter_.emit(Opcode::IntLiteral, {}, operation == "neg" ? 0 : -1);
    result = rewriter_.emit(code, {rewriter_.box(start), first});
  } else if (code == Opcode::BigShift) {
    Op* count = rewriter_.emit(Opcode::ShiftCount, {rewriter_.unbox(op->operands[1], Kind::I64)});
    result = rewriter_.emit(code, {first, count}, 0, operation == "lshift" ? "left" : "right");
  } else {
    result = rewriter_.emit(code, {first, exact_int(op->operands[1])});
  }
  result->hint = Kind::Big;
  wrapped_.insert(result);
  rewriter_.replace(result);
  return true;
}

/// Null if the argument is not predicted to be a number that can be converted with no call.
Op* Specialiser::bits_to_wrap(Op* argument) {
  const Type hint = number_hint(argument);
  if (argument->is(Opcode::BoxBool)) return rewriter_.emit(Opcode::LowBits, argument->operands);
  if (has_integer_dtype(hint) && hint.name() != "uint64") return low_bits(index_from(argument));
  if (hint.is(Kind::Float) && !rewriter_.is_checked())
    return rewriter_.emit(Opcode::LowBitsOfFloat, {rewriter_.unbox(argument, Kind::F64)});
  if (!hint.is_integer()) return nullptr;
  // An item is unboxed so that its list can be flat. Anything else, such as a seed, may be large.
  if (identity_of(argument)->is(Opcode::ListAt, Opcode::PeekItem, Opcode::StepItem))
    return low_bits(exact_int(argument));
  guard_type(argument, "big");
  return low_bits(argument);
}

/// Likewise.
Op* Specialiser::real_to_round(Op* argument) {
  const Type hint = number_hint(argument);
  if (hint.is(Kind::NpScalar)) return rewriter_.emit(Opcode::NpToFloat, {number_from(argument)});
  if (hint.is(Kind::Word))
    return rewriter_.emit(Opcode::FloatOfWord, {rewriter_.unbox(argument, Kind::U64)});
  if (hint.is(Kind::Int))
    return rewriter_.emit(Opcode::IntToFloat, {rewriter_.unbox(argument, Kind::I64)});
  return hint.is(Kind::Float, Kind::Number) ? rewriter_.emit(Opcode::UnboxReal, {argument})
                                            : nullptr;
}

bool Specialiser::call_machine_type(Op* call) {
  const llvm::StringRef name = machine_type_called(call);
  if (name.empty()) return false;
  const Type result = machine_number(name);
  Op* argument = call->operands[1];
  Op* value = result.is(Kind::Float) ? real_to_round(argument) : bits_to_wrap(argument);
  if (!value) {
    rewriter_.replace(rewriter_.emit(Opcode::CallMachineType, call->operands, 0, name));
    return true;
  }
  rewriter_.emit(Opcode::GuardMachineType, {call->operands[0]}, 0, name);
  // float64() gives back the very object, which for a NaN can be told.
  if (name == "float64") rewriter_.emit(Opcode::GuardNotNan, {value});
  if (name == "float32") value = rewriter_.emit(Opcode::RoundToSingle, {value});
  if (result.is(Kind::Int)) value = rewriter_.emit(Opcode::Wrap, {value}, 0, name);
  return replace_with(value);
}

}  // namespace py2cpp::ir
