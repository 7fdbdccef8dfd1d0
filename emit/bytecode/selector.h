// Chooses the instructions of one Python version for each operation.
//
// selector.cpp has the walk and the operations that are one instruction, selector_variables.cpp and
// selector_values.cpp those that differ by version or come in groups, and selector_control.cpp
// those that branch, suspend or handle exceptions.
#pragma once

#include <vector>

#include "emit/bytecode/chains.h"
#include "emit/bytecode/steps.h"
#include "emit/bytecode/tables.h"
#include "ir/values.h"

namespace py2cpp::emit::bytecode {

class Selector {
 public:
  Selector(const ir::Module& module, const ir::Function& function, bool has_hooks, Tables& tables,
           Refusal& refusal);

  Sequence select(const Chain& chain);

 private:
  using Op = ir::Op;
  using Opcode = ir::Opcode;

  // Each family gives false for an operation that is not its own.
  bool select_single(const Op* op);
  bool select_variable(const Op* op);
  bool select_operator(const Op* op);
  bool select_builder(const Op* op);
  bool select_control(const Op* op);
  bool select_exception(const Op* op);

  void load_local(const Op* op);
  void use_cell(const Op* op, llvm::StringRef opname);
  void make_cell(const Op* op);
  void write_subscript();
  void use_slice(const Op* op);
  void call(const Op* op);
  void call_unpacked(const Op* op);
  void write_call(int64_t argument_count);
  void make_function(const Op* op);
  void format(const Op* op);
  void advance(const Op* op);
  void yield(const Op* op);
  void delegate(const Op* op);

  bool since(int minor) const { return module_.python_minor >= minor; }
  /// The operation after the current one, which is never the last of its chain.
  const Op* next() const { return chain_->links[index_ + 1].op; }
  /// Makes the next operation current, and so the one whose handler the step has.
  const Op* fuse() { return chain_->links[++index_].op; }
  /// The place of the operation's text among the words.
  int64_t choice(const Op* op, llvm::ArrayRef<llvm::StringRef> words);

  /// The place among the code's names of the operation's constant.
  int64_t name_of(const Op* op);

  Entries entries_of(const Op* value) const;
  Entry entry_of(const Op* value);
  Entries operands_of(const Op* op);
  Transfer transfer_for(const Route& route) const;

  /// Starts the step of the current operation, whose output is its result.
  Selector& begin(Entries inputs);
  Selector& begin() { return begin(operands_of(chain_->links[index_].op)); }
  Selector& write(llvm::StringRef opname, int64_t argument = 0);
  /// The first inputs of the step stay, under its result.
  Selector& leave(size_t count);
  /// Starts a step whose instruction finds its last operand by depth, under the others.
  Selector& begin_over_last_operand();
  Step& step() { return sequence_.steps.back(); }

  const ir::Module& module_;
  const ir::Function& function_;
  bool has_hooks_;
  Tables& tables_;
  Refusal& refusal_;
  ir::Users users_;

  const Chain* chain_ = nullptr;
  size_t index_ = 0;
  Sequence sequence_;
  std::optional<Transfer> signal_handler_;  ///< That of the chain's `poll`.
};

}  // namespace py2cpp::emit::bytecode
