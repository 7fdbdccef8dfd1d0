// Dominators by iteration over the reverse postorder, and loops from the edges that go back.
#include "ir/dominators.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace py2cpp::ir {

Dominators::Dominators(const Function& function) : immediate_(function.blocks.size()) {
  for (bool changed = true; changed;) {
    changed = false;
    for (Block* block : llvm::drop_begin(function.blocks)) {
      Block* found = common_to(block->predecessors, function.entry());
      changed |= std::exchange(immediate_[block->id], found) != found;
    }
  }
  number_subtrees(function);
}

// No block is climbed from twice, since a handler can have thousands of predecessors.
Block* Dominators::common_to(llvm::ArrayRef<Block*> blocks, const Block* entry) const {
  llvm::SmallPtrSet<const Block*, 16> below;
  Block* found = nullptr;
  for (Block* other : blocks) {
    if (other != entry && !immediate(other)) continue;
    if (!found) found = other;
    while (found != other && !below.contains(other)) {
      Block*& later = found->id > other->id ? found : other;
      below.insert(later);
      later = immediate(later);
    }
  }
  return found;
}

void Dominators::number_subtrees(const Function& function) {
  size_.assign(function.blocks.size(), 1);
  first_.assign(function.blocks.size(), 0);
  for (const Block* block : llvm::reverse(llvm::drop_begin(function.blocks))) {
    size_[immediate(block)->id] += size_[block->id];
  }
  std::vector<unsigned> numbered(function.blocks.size(), 1);
  for (const Block* block : llvm::drop_begin(function.blocks)) {
    unsigned parent = immediate(block)->id;
    first_[block->id] = first_[parent] + numbered[parent];
    numbered[parent] += size_[block->id];
  }
}

Loops::Loops(const Function& function, const Dominators& dominators)
    : innermost_(function.blocks.size()), enclosing_(function.blocks.size()) {
  // Backwards, so that an inner loop claims its blocks before an outer one.
  for (Block* head : llvm::reverse(function.blocks)) {
    std::vector<Block*> latches;
    for (Block* predecessor : head->predecessors) {
      if (dominators.dominates(head, predecessor)) {
        latches.push_back(predecessor);
      } else if (predecessor->id > head->id) {
        reducible_ = false;
      }
    }
    if (!latches.empty()) claim_body(head, std::move(latches));
  }
}

void Loops::claim_body(Block* head, std::vector<Block*> pending) {
  innermost_[head->id] = head;
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    if (Block* inner = innermost(block)) {
      while (enclosing(inner)) inner = enclosing(inner);
      if (inner == head) continue;
      enclosing_[inner->id] = head;
      block = inner;
    } else {
      innermost_[block->id] = head;
    }
    llvm::append_range(pending, block->predecessors);
  }
}

bool Loops::contains(const Block* head, const Block* block) const {
  const Block* loop = innermost(block);
  while (loop && loop != head) loop = enclosing(loop);
  return loop != nullptr;
}

std::vector<Block*> Loops::body_of(const Block* head, const Function& function) const {
  std::vector<Block*> body;
  llvm::copy_if(function.blocks, std::back_inserter(body),
                [&](const Block* block) { return contains(head, block); });
  return body;
}

std::vector<std::vector<Block*>> Loops::innermost_bodies(const Function& function) const {
  std::vector<std::vector<Block*>> bodies(function.blocks.size());
  for (Block* block : function.blocks) {
    if (const Block* head = innermost(block)) bodies[head->id].push_back(block);
  }
  for (const Block* outer : enclosing_) {
    if (outer) bodies[outer->id].clear();
  }
  std::erase_if(bodies, [](const std::vector<Block*>& body) { return body.empty(); });
  return bodies;
}

}  // namespace py2cpp::ir
