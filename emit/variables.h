// Decides which of a function's values are C++ variables, and what they are called.
#pragma once

#include <deque>
#include <map>

#include "emit/names.h"
#include "emit/statements.h"
#include "ir/function.h"
#include "llvm/ADT/DenseSet.h"

namespace py2cpp::emit {

std::string cpp_type(ir::Type type);

class Variables {
 public:
  Variables(const ir::Function& function, const Names& outer);

  /// Whether the value is written out where it is used, and so has no statement of its own.
  bool is_inline(const ir::Op* op) const;
  Variable* of(const ir::Op* op);
  Variable* temporary(std::string type);
  /// The py::Local for a slot.
  const std::string& local(int64_t slot) const { return locals_.at(slot); }
  const std::map<int64_t, std::string>& locals() const { return locals_; }
  Names& names() { return names_; }

 private:
  void find_inline_values();
  void fold_within(const ir::Block* block,
                   const std::vector<llvm::SmallVector<const ir::Op*, 1>>& users);
  void name_unboxed_locals();
  void name_objects();
  Variable* add(const ir::Op* op, llvm::StringRef name);

  const ir::Function& function_;
  Names names_;
  llvm::DenseSet<const ir::Op*> folded_;
  llvm::DenseMap<const ir::Op*, Variable*> variables_;
  std::map<int64_t, std::string> locals_;
  std::deque<Variable> storage_;
  int temporaries_ = 0;
};

}  // namespace py2cpp::emit
