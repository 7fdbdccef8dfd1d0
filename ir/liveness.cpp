// Liveness by walking from each use back to the definition, which costs only what it finds.
#include "ir/liveness.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {

Liveness::Liveness(const Function& function, Filter tracks, Filter counts)
    : tracks_(tracks), counts_(counts), live_in_(function.blocks.size()) {
  function.for_each_op([&](Op* op) {
    if (!is_user(op)) return;
    op->for_each_value_used([&](Op* value) {
      if (tracks_(value)) mark_live_in(value, op->block);
    });
  });
}

void Liveness::mark_live_in(Op* value, const Block* block) {
  llvm::SmallVector<const Block*> pending = {block};
  while (!pending.empty()) {
    const Block* next = pending.pop_back_val();
    if (next != value->block && live_in_[next->id].insert(value).second) {
      llvm::append_range(pending, next->predecessors);
    }
  }
}

ValueSet Liveness::live_out(const Block* block) const {
  ValueSet live;
  for (const Edge& edge : block->edges()) {
    live.insert(live_in(edge.target).begin(), live_in(edge.target).end());
  }
  return live;
}

ValueSet Liveness::walk_back(const Block* block,
                             llvm::function_ref<void(Op*, const ValueSet&)> visit) const {
  ValueSet live = live_out(block);
  for (Op* op : llvm::reverse(block->ops)) {
    // The visitor may change the operands, so they are read first.
    llvm::SmallVector<Op*> used;
    if (is_user(op)) {
      op->for_each_value_used([&](Op* value) {
        if (tracks_(value)) used.push_back(value);
      });
    }
    visit(op, live);
    live.erase(op);
    live.insert(used.begin(), used.end());
  }
  return live;
}

}  // namespace py2cpp::ir
