// Runs the passes as the command line asks, and shows their work.
#pragma once

#include <llvm/Support/Error.h>

#include <string>

#include "driver/options.h"
#include "ir/module.h"

namespace py2cpp::driver {

class Plugins;

/// The answer to --list-passes.
std::string list_passes();

/// Whether running the passes prints something, which an entry of the cache would not.
bool shows_passes(const Options& options);

/// Also runs the plugins at each position from `native` to `final`.
llvm::Error run_passes(ir::Module& module, const Options& options, Plugins& plugins);

}  // namespace py2cpp::driver
