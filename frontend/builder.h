// Builds SSA by running decoded bytecode on a stack of IR values.
//
// builder.cpp has the walk and the bookkeeping, builder_values.cpp the instructions that compute,
// and builder_control.cpp those that branch, raise or suspend.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "frontend/flow_graph.h"
#include "frontend/source_module.h"
#include "llvm/ADT/DenseSet.h"

namespace py2cpp::frontend {

/// For a jump's target, the places on the stack that hold the iterator of a `for`.
using Iterators = std::map<int, std::set<size_t>>;

class Builder {
 public:
  /// The function has its locals and signature, and no blocks.
  Builder(const ir::Module& module, ir::Function& function, const Code& code,
          llvm::ArrayRef<Instruction> instructions, Iterators& iterators);

  /// False if it came upon an iterator too late, as where a plugin has put code at a loop's head.
  /// That is then in `iterators`, and the function has to be built anew.
  bool build();

 private:
  using Op = ir::Op;
  using Opcode = ir::Opcode;
  using Values = llvm::SmallVector<Op*>;

  /// What the interpreter's frame would hold.
  struct Frame {
    Values stack;
    Values versions;  ///< For each slot, the operation that last defined it.
  };

  /// Where control enters a block of bytecode, and the frame that it finds there.
  struct Entrance {
    ir::Block* block = nullptr;
    Frame frame;
  };

  /// At the frontend stage nothing does, so there are no states, and values outlive a yield.
  bool can_exit() const { return module_.stage == ir::Stage::Native; }

  void enter_function();
  void build_block(const FlowBlock& block, const Entrance& entrance);
  void build_instruction(const Instruction& instruction);

  Op* emit(Opcode code, llvm::ArrayRef<Op*> operands = {}, int64_t number = 0);
  Op* emit_state(int offset);
  void checkpoint(int offset);
  Op* pop() { return frame_.stack.pop_back_val(); }
  Values pop(int count);
  void push(Op* value) { frame_.stack.push_back(value); }
  Op*& peek(int count) { return frame_.stack[frame_.stack.size() - count]; }
  void drop_to(size_t depth);

  void apply(const Instruction& instruction);
  Op* load_local(int slot);
  Op* load_bound_local(int slot);
  void define(Opcode code, int slot, llvm::ArrayRef<Op*> value = {});
  void load_method(int name);
  void call(const Instruction& instruction);
  void spread(int count);

  void jump(int target);
  void note_iterators(int target, const Entrance& entrance);
  void branch(Op* condition, llvm::function_ref<void()> if_true,
              llvm::function_ref<void()> if_false);
  void jump_if(bool wanted, int target);
  void for_next(const Instruction& instruction);
  void make_loop(Op*& iterator);
  void send(const Instruction& instruction);
  void delegate(const Instruction& instruction);
  void yield();
  void reload_frame();
  void check();
  void unwind();
  void pass_frame(Entrance& entrance, const llvm::BitVector& live);
  Entrance make_merge(const llvm::BitVector& live);

  const ir::Module& module_;
  ir::Function& function_;
  const Code& code_;
  llvm::ArrayRef<Instruction> instructions_;
  Iterators& iterators_;
  bool missed_iterator_ = false;
  FlowGraph graph_;
  std::vector<Entrance> entrances_;  ///< By flow block.
  llvm::DenseSet<Op*> passed_on_;    ///< Values that a jump has handed to a parameter.

  const FlowBlock* flow_block_ = nullptr;
  const llvm::BitVector* live_ = nullptr;
  Handler handler_;
  ir::Position position_;
  ir::Block* block_ = nullptr;  ///< Null once it has its terminator.
  Frame frame_;
  Op* checkpoint_ = nullptr;  ///< The latest state, unless resuming there would repeat an effect.
  Op* locals_ = nullptr;      ///< The latest snapshot, for the next state to share if it can.
  std::map<int, bool> wants_offset_;  ///< The flow blocks that are handlers.
};

}  // namespace py2cpp::frontend
