// The error for IR that is valid, but that no bytecode can express.
#pragma once

#include <string>

#include "ir/function.h"
#include "llvm/Support/Error.h"

namespace py2cpp::emit::bytecode {

/// Keeps the first complaint, so that the work can go on to its end without a test at each step.
class Refusal {
 public:
  void note(const ir::Op* op, const llvm::Twine& reason) {
    if (op_) return;
    op_ = op;
    reason_ = reason.str();
  }

  const ir::Op* op() const { return op_; }
  const std::string& reason() const { return reason_; }

 private:
  const ir::Op* op_ = nullptr;
  std::string reason_;
};

}  // namespace py2cpp::emit::bytecode
