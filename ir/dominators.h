// The dominator tree and the natural loops of a function whose graph is up to date.
#pragma once

#include <vector>

#include "ir/function.h"

namespace py2cpp::ir {

class Dominators {
 public:
  explicit Dominators(const Function& function);

  /// Null for the entry.
  Block* immediate(const Block* block) const { return immediate_[block->id]; }
  /// A block dominates itself.
  bool dominates(const Block* above, const Block* below) const {
    return first_[above->id] <= first_[below->id] &&
           first_[below->id] < first_[above->id] + size_[above->id];
  }
  /// How many blocks this one dominates.
  unsigned subtree_size(const Block* block) const { return size_[block->id]; }

 private:
  Block* common_to(llvm::ArrayRef<Block*> blocks, const Block* entry) const;
  void number_subtrees(const Function& function);

  std::vector<Block*> immediate_;
  std::vector<unsigned> first_;  ///< In a preorder walk of the tree.
  std::vector<unsigned> size_;
};

/// A loop is known by its head.
class Loops {
 public:
  Loops(const Function& function, const Dominators& dominators);

  bool is_head(const Block* block) const { return innermost(block) == block; }
  /// Null outside every loop.
  Block* innermost(const Block* block) const { return innermost_[block->id]; }
  Block* enclosing(const Block* head) const { return enclosing_[head->id]; }
  bool contains(const Block* head, const Block* block) const;
  /// Head first.
  std::vector<Block*> body_of(const Block* head, const Function& function) const;
  /// The blocks of each loop that has no other inside it, head first.
  std::vector<std::vector<Block*>> innermost_bodies(const Function& function) const;
  /// Whether every cycle has one way in.
  bool is_reducible() const { return reducible_; }

 private:
  void claim_body(Block* head, std::vector<Block*> pending);

  std::vector<Block*> innermost_;
  std::vector<Block*> enclosing_;
  bool reducible_ = true;
};

}  // namespace py2cpp::ir
