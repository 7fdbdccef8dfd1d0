// A module as the predict pass leaves it. The final IR says what is slow, but this says why: every
// operation is still the one that the source asked for, and every value has its variable and hint.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "ir/module.h"
#include "llvm/ADT/DenseMap.h"

namespace py2cpp::emit::report {

/// An operation, and the function that it is in.
struct Site {
  const ir::Function* function = nullptr;
  const ir::Op* op = nullptr;

  Site operand(size_t index) const { return {function, op->operands[index]}; }
  ir::Type hint() const { return op->hint.present(); }
};

class Prediction {
 public:
  /// Takes IR that no pass has seen.
  explicit Prediction(std::unique_ptr<ir::Module> module);

  const ir::Module& module() const { return *module_; }
  /// What a `function` or `bound` type names, or null.
  const ir::Function* callee(ir::Type type) const { return functions_.find(type); }
  const ir::Function* function(llvm::StringRef name) const;

  /// What an operation of the final IR was made from. Its `op` is null if a pass thought it up.
  Site source_of(llvm::StringRef function, const ir::Op* final_op) const;
  /// How many of the function's own loops are around the instruction.
  int depth_at(const ir::Function* function, int offset) const;
  /// Where a comprehension that is a function of its own is called.
  Site call_of(const ir::Function* comprehension) const { return calls_.lookup(comprehension); }
  /// What a value that a generator reloads was before the yield, or null at the generator's start.
  const ir::Op* before_yield(const ir::Op* reloaded) const { return saved_.lookup(reloaded); }

  /// The constant that names a global or an attribute.
  const std::string& name_in(const ir::Op* op) const { return module_->constants[op->number].text; }
  std::string expression(Site site) const;

 private:
  struct Instruction {
    std::vector<const ir::Op*> ops;
    int depth = 0;
  };

  void index(const ir::Function& function);

  std::unique_ptr<ir::Module> module_;
  ir::FunctionIndex functions_;
  std::map<std::pair<const ir::Function*, int>, Instruction> instructions_;
  llvm::DenseMap<const ir::Function*, Site> calls_;
  llvm::DenseMap<const ir::Op*, const ir::Op*> saved_;
};

bool is_comprehension(llvm::StringRef function);
/// A lambda, a comprehension or a module's loop, none of which has room for annotations.
bool is_anonymous(llvm::StringRef function);

bool is_call(const ir::Op* op);
/// Without the callee or a method's receiver.
llvm::ArrayRef<ir::Op*> arguments_of(const ir::Op* call);
/// Such as `len` for a call of that builtin, and otherwise empty.
llvm::StringRef builtin_called_by(const ir::Op* call);

}  // namespace py2cpp::emit::report
