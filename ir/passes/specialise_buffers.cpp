// The items, the length and the loops of an array.array or a memoryview.
#include "ir/passes/numpy_hints.h"
#include "ir/passes/specialiser.h"

namespace py2cpp::ir {

namespace {

constexpr size_t highest_buffer_rank = 3;

}  // namespace

bool Specialiser::is_buffer_of_numbers(const Op* value) {
  const Type hint = value->hint.present();
  return hint.is(Kind::Buffer) && hint.item().is(Kind::Int, Kind::Float);
}

bool Specialiser::specialise_buffer(Op* op) {
  const bool is_length = op->is(Opcode::Call) && op->operands.size() == 2 &&
                         op->operands[0]->hint == Type::named(Kind::External, "builtins.len");
  if (!is_length && !op->is(Opcode::GetItem, Opcode::SetItem)) return false;
  Op* buffer = op->operands[op->is(Opcode::GetItem) ? 0 : 1];
  if (!is_buffer_of_numbers(buffer)) return false;
  const Type item = buffer->hint.present().item();
  auto items = [&] { return rewriter_.emit(Opcode::ItemsOf, {buffer}); };
  if (is_length) {
    guard_builtin(op);
    return replace_with(rewriter_.emit(Opcode::ItemsLength, {items()}));
  }

  // A handler may be there to catch an IndexError.
  Op* index = op->operands.back();
  const size_t rank = rank_of(index);
  if (rank == 0 || rank > highest_buffer_rank || rewriter_.is_checked()) return false;
  // An array.array takes no tuple, not even of one index.
  if (rank == 1 && index->hint.present().is(Kind::Record)) return false;
  auto with_indexes = [&](llvm::SmallVector<Op*> operands) {
    llvm::append_range(operands, indexes_in(index));
    return operands;
  };
  if (op->is(Opcode::GetItem))
    return replace_with(emit_typed(Opcode::ItemsRead, with_indexes({items()}), item));
  Op* value = op->operands[0];
  const Type given = number_hint(value);
  if (given != item && !(item.is(Kind::Float) && given.is(Kind::Int, Kind::Number))) return false;
  Op* number = item.is(Kind::Int) ? rewriter_.unbox(value, Kind::I64)
               : given.is(Kind::Int)
                   ? rewriter_.emit(Opcode::IntToFloat, {rewriter_.unbox(value, Kind::I64)})
                   : rewriter_.emit(Opcode::UnboxReal, {value});
  rewriter_.replace(rewriter_.emit(Opcode::ItemsWrite, with_indexes({items(), number})));
  return true;
}

Op* Specialiser::start_buffer_loop(Op* buffer) {
  rewriter_.emit(Opcode::ItemsGuardFlat, {rewriter_.emit(Opcode::ItemsOf, {buffer})});
  Op* loop = rewriter_.emit(Opcode::NpItemLoop, {buffer});
  loop_kinds_[loop] = "buffer";
  return loop;
}

void Specialiser::advance_buffer_loop(Op* loop) {
  Op* buffer = loop->operands[0];
  Op* items = loop_views_[loop] = rewriter_.emit(Opcode::ItemsOf, {buffer});
  const Type item = buffer->hint.present().item().unboxed();
  rewriter_.replace(rewriter_.emit(Opcode::ItemsAdvance, {loop, items}, 0, name_of(item.kind())));
}

Op* Specialiser::current_buffer_item(Op* loop) {
  return emit_typed(Opcode::ItemsCurrent, {loop, loop_views_.lookup(loop)},
                    loop->operands[0]->hint.present().item());
}

}  // namespace py2cpp::ir
