// The --run command.
#pragma once

#include <llvm/Support/Error.h>

#include "driver/options.h"

namespace py2cpp::driver {

/// Compiles the one input through the cache, and replaces this process with the interpreter that
/// runs it as `__main__`. It returns only if that fails.
llvm::Error run_script(const Options& options);

}  // namespace py2cpp::driver
