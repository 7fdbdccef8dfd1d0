// Nests a function's blocks as loops and branches, following the dominator tree.
//
// A block with one way in is written where it is jumped to. Any other follows its dominator, or the
// loop that it is outside of, under a label; every jump to it is then forwards and outwards.
#pragma once

#include "emit/block_writer.h"
#include "ir/dominators.h"

namespace py2cpp::emit {

class Structurer {
 public:
  Structurer(const ir::Function& function, BlockWriter& writer);

  Statements build();
  /// Whether some goto leads into a scope or back up, so that declarations must all come first.
  bool has_wild_jumps() const { return function_.is_resumable() || !loops_.is_reducible(); }

 private:
  using Block = ir::Block;

  void place(const Block* block);
  bool is_main_exit(const Block* head, const Block* block) const;
  void write_from(const Block* block, Statements& out);
  void write_loop(const Block* head, Statements& out);
  const Block* write_block(const Block* block, Statements& out);
  const Block* write_branch(const Block* block, Expression condition, Statements& out);
  const Block* write_followers(llvm::ArrayRef<const Block*> followers, const Block* next,
                               Statements& out);
  const Block* follow(const Block* from, const Block* to, Statements& out);

  const ir::Function& function_;
  BlockWriter& writer_;
  ir::Dominators dominators_;
  ir::Loops loops_;
  std::vector<llvm::SmallVector<const Block*, 1>> after_block_;
  std::vector<llvm::SmallVector<const Block*, 1>> after_loop_;
  std::vector<bool> has_label_;
  int depth_ = 0;
};

}  // namespace py2cpp::emit
