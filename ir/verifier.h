// Checks the rules that every pass may rely on, and must keep.
#pragma once

#include "ir/module.h"
#include "llvm/Support/Error.h"

namespace py2cpp::ir {

/// Reports the first fault, with the function and the operation that have it.
llvm::Error verify(const Module& module);

}  // namespace py2cpp::ir
