// The items and the length of an array.array or a memoryview.
#include "ir/passes/numpy_hints.h"
#include "ir/passes/specialiser.h"

namespace py2cpp::ir {

bool Specialiser::specialise_buffer(Op* op) {
  const bool is_length = op->is(Opcode::Call) && op->operands.size() == 2 &&
                         op->operands[0]->hint == Type::named(Kind::External, "builtins.len");
  if (!is_length && !op->is(Opcode::GetItem, Opcode::SetItem)) return false;
  Op* buffer = op->operands[op->is(Opcode::GetItem) ? 0 : 1];
  const Type item = buffer->hint.present().item();
  if (!buffer->hint.present().is(Kind::Buffer) || !item.is(Kind::Int, Kind::Float)) return false;
  auto items = [&] { return rewriter_.emit(Opcode::ItemsOf, {buffer}); };
  if (is_length) {
    guard_builtin(op);
    return replace_with(rewriter_.emit(Opcode::ItemsLength, {items()}));
  }

  // A handler may be there to catch an IndexError.
  Op* index = op->operands.back();
  if (!is_integer_index(index->hint.present()) || rewriter_.is_checked()) return false;
  if (op->is(Opcode::GetItem))
    return replace_with(emit_typed(Opcode::ItemsRead, {items(), index_from(index)}, item));
  Op* value = op->operands[0];
  const Type given = number_hint(value);
  if (given != item && !(item.is(Kind::Float) && given.is(Kind::Int, Kind::Number))) return false;
  Op* number = item.is(Kind::Int) ? rewriter_.unbox(value, Kind::I64)
               : given.is(Kind::Int)
                   ? rewriter_.emit(Opcode::IntToFloat, {rewriter_.unbox(value, Kind::I64)})
                   : rewriter_.emit(Opcode::UnboxReal, {value});
  rewriter_.replace(rewriter_.emit(Opcode::ItemsWrite, {items(), number, index_from(index)}));
  return true;
}

}  // namespace py2cpp::ir
