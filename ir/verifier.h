// Checks the rules that every pass may rely on, and must keep.
#pragma once

#include "ir/module.h"
#include "llvm/Support/Error.h"

namespace py2cpp::ir {

/// Reports the first fault, with the function and the operation that have it. A module that passes
/// can be printed, in any form.
llvm::Error verify(const Module& module);

/// The same, and that the module is as the last pass leaves one. If it passes, it can become C++.
llvm::Error verify_final(const Module& module);

}  // namespace py2cpp::ir
