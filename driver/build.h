// One run of the compiler, from the inputs to the files in the output folder.
#pragma once

#include <llvm/Support/Error.h>

#include "driver/options.h"

namespace py2cpp::driver {

/// Nothing is written until everything has compiled, so a failure leaves earlier outputs intact.
llvm::Error build(const Options& options);

}  // namespace py2cpp::driver
