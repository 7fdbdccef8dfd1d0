// The control-flow graph of decoded bytecode, and which locals are live where.
#pragma once

#include <vector>

#include "frontend/instruction.h"
#include "llvm/ADT/BitVector.h"

namespace py2cpp::frontend {

/// A run of instructions that share one exception handler.
struct FlowBlock {
  int begin = 0;
  int end = 0;
  llvm::SmallVector<int, 2> successors;
  int handler = -1;  ///< The block that the exception edge leads to.
  int rank = -1;     ///< Its place in FlowGraph::order, or -1 if it is dead.
  int entries = 0;   ///< How many live edges lead here, not counting exception edges.
  llvm::BitVector live_in;
};

class FlowGraph {
 public:
  FlowGraph(llvm::ArrayRef<Instruction> instructions, size_t slot_count);

  llvm::ArrayRef<FlowBlock> blocks() const { return blocks_; }
  int block_of(int instruction) const { return block_of_[instruction]; }
  /// The blocks that can be reached, in reverse postorder. An edge that does not lead to a later
  /// one closes a loop.
  llvm::ArrayRef<int> order() const { return order_; }

  /// The live slots before each of a block's instructions, and after the last.
  std::vector<llvm::BitVector> live_through(const FlowBlock& block) const;

 private:
  void split();
  void link(FlowBlock& block);
  void sort();
  void find_live_slots();

  llvm::ArrayRef<Instruction> instructions_;
  size_t slot_count_;
  std::vector<FlowBlock> blocks_;
  std::vector<int> block_of_;
  std::vector<int> order_;
};

}  // namespace py2cpp::frontend
