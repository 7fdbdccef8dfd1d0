// Lays a function's steps out in one list, with the moves that put their inputs on top of the
// stack.
#pragma once

#include <vector>

#include "emit/bytecode/refusal.h"
#include "emit/bytecode/steps.h"
#include "emit/bytecode/tables.h"

namespace py2cpp::emit::bytecode {

/// Adds to `code`. The sequences have their lifetimes.
void schedule(llvm::ArrayRef<Sequence> sequences, int python_minor, Tables& tables,
              Refusal& refusal, std::vector<Instruction>& code);

}  // namespace py2cpp::emit::bytecode
