// Removes the operations and parameters on which no effect depends.
#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "ir/passes/passes.h"
#include "ir/values.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

// An unused guard still protects what follows it, and an unused division still has to raise.
bool is_needed_anyway(const Op* op) {
  if (op->is(Opcode::Parameter)) return is_argument(op);
  const OpInfo& info = op->info();
  return !info.repeatable() ||
         (info.failure != Failure::Never && info.failure != Failure::Overflows);
}

llvm::BitVector find_needed(const Function& function, llvm::ArrayRef<Op*> spared) {
  llvm::BitVector needed(function.op_count());
  std::vector<Op*> pending;
  auto need = [&](Op* op) {
    if (needed[op->id]) return;
    needed.set(op->id);
    pending.push_back(op);
  };
  llvm::for_each(spared, need);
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

void remove_all_but(Function& function, llvm::ArrayRef<Op*> spared) {
  llvm::BitVector needed = find_needed(function, spared);
  auto is_dead = [&](const Op* op) { return !needed[op->id]; };
  for (Block* block : function.blocks) {
    block->remove_parameters(is_dead);
    llvm::erase_if(block->ops, is_dead);
  }
}

/// A trial of a loop over arrays may exit to the state that the loop starts from.
llvm::SmallVector<Op*> starts_of_array_loops(const Function& function) {
  if (!uses_numpy(function)) return {};
  const Dominators dominators(function);
  const Loops loops(function, dominators);
  llvm::SmallVector<Op*> starts;
  for (const Block* head : function.blocks) {
    if (!loops.is_reducible() || !loops.is_head(head)) continue;
    if (Op* start = InnerLoop(loops.body_of(head, function)).starting_state())
      starts.push_back(start);
  }
  return starts;
}

}  // namespace

void remove_dead(const Module& /*module*/, Function& function) { remove_all_but(function, {}); }

void remove_dead_but_starts(const Module& /*module*/, Function& function) {
  remove_all_but(function, starts_of_array_loops(function));
}

}  // namespace py2cpp::ir
