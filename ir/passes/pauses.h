// The ways off a nest's usual path that hoist-nests gives its polls.
#pragma once

#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {

/// Whether it is a branch whose first edge leads to a pause.
inline bool is_pause_test(const Op* op) {
  return op->is(Opcode::Branch) && op->operands[0]->is(Opcode::WorkIsPending, Opcode::GilIsDue);
}

inline llvm::ArrayRef<Edge> unpaused_edges(const Block* block) {
  return block->edges().drop_front(is_pause_test(block->terminator()) ? 1 : 0);
}

inline InnerLoop without_pauses(const InnerLoop& loop, const Dominators& dominators) {
  const std::vector<Op*> tests = loop.ops_that(is_pause_test);
  std::vector<Block*> working = loop.body().vec();
  llvm::erase_if(working, [&](const Block* block) {
    return llvm::any_of(tests, [&](const Op* test) {
      return dominators.dominates(test->edges.front().target, block);
    });
  });
  return InnerLoop(std::move(working));
}

}  // namespace py2cpp::ir
