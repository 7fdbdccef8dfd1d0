// Removes the operations and parameters on which no effect depends.
#include "ir/passes/passes.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

// An unused guard still protects what follows it, and an unused division still has to raise.
bool is_needed_anyway(const Op* op) {
  if (op->is(Opcode::Parameter)) return op->block->id == 0;
  const OpInfo& info = op->info();
  return !info.repeatable() ||
         (info.failure != Failure::Never && info.failure != Failure::Overflows);
}

llvm::BitVector find_needed(const Function& function) {
  llvm::BitVector needed(function.op_count());
  std::vector<Op*> pending;
  auto need = [&](Op* op) {
    if (needed[op->id]) return;
    needed.set(op->id);
    pending.push_back(op);
  };
  function.for_each_op([&](Op* op) {
    if (is_needed_anyway(op)) need(op);
  });
  while (!pending.empty()) {
    Op* op = pending.back();
    pending.pop_back();
    llvm::for_each(op->operands, need);
    if (op->state) need(op->state);
    if (!op->is(Opcode::Parameter)) continue;
    size_t index = llvm::find(op->block->parameters, op) - op->block->parameters.begin();
    for (const Block* predecessor : op->block->predecessors)
      need(Block::incoming(predecessor, index));
  }
  return needed;
}

}  // namespace

void remove_dead(const Module& /*module*/, Function& function) {
  llvm::BitVector needed = find_needed(function);
  auto is_dead = [&](const Op* op) { return !needed[op->id]; };
  for (Block* block : function.blocks) {
    block->remove_parameters(is_dead);
    llvm::erase_if(block->ops, is_dead);
  }
}

}  // namespace py2cpp::ir
