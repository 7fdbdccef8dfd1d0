// The walk that most passes make: visit each operation, and put others before it or in its place.
#pragma once

#include <vector>

#include "ir/module.h"
#include "llvm/ADT/DenseMap.h"

namespace py2cpp::ir {

class Rewriter {
 public:
  Rewriter(const Module& module, Function& function) : module_(module), function_(function) {}

  /// Visits parameters and operations in order, with earlier replacements already applied to their
  /// inputs. Each stays unless it is replaced or removed. A `check` follows whichever operation
  /// raises in the end, or goes if none does.
  void run(llvm::function_ref<void(Op*)> visit);

  /// Adds an operation with the position and state of the one being visited, and before it.
  Op* emit(Opcode code, llvm::ArrayRef<Op*> operands, int64_t number = 0,
           llvm::StringRef text = "");
  /// From here on, `emit` adds after the operation being visited.
  void keep();
  void remove() { placed_ = true; }
  void replace(Op* value);

  /// Whether a handler catches what the operation being visited raises.
  bool is_checked() const { return checked_; }

  /// Gives an object as it is.
  Op* box(Op* value);
  /// The machine value of an object, behind a guard unless it is known. A float that is only
  /// passed on `keeps_identity`, so it must not be a NaN.
  Op* unbox(Op* object, Type machine, bool keeps_identity = false);
  /// The same if no guard is needed, or else null.
  Op* known_unboxed(Op* object, Type machine);

 private:
  void rewrite(Block* block, llvm::function_ref<void(Op*)> visit);
  void settle_check(Op* check, size_t first_emitted);

  const Module& module_;
  Function& function_;
  Op* current_ = nullptr;
  bool placed_ = false;
  bool checked_ = false;
  std::vector<Op*> output_;
  /// What was emitted after a checked operation, and so belongs at the top of the next block.
  llvm::DenseMap<Block*, std::vector<Op*>> carried_;
};

}  // namespace py2cpp::ir
