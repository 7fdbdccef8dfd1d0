// Runs Clang in this process, and lld beside it. Any thread may call these.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "driver/source_tree.h"

namespace py2cpp::driver {

using Flags = std::vector<std::string>;

std::string clang_version();

/// Does what `clang++ FLAGS` would for a single input, reading `sources` in preference to the disk.
/// If it fails, the error holds Clang's diagnostics.
llvm::Error run_clang(const Flags& flags, std::initializer_list<const SourceTree*> sources);

llvm::Error require_linker();

/// Links as `clang++ FLAGS` would.
llvm::Error run_linker(const Flags& flags);

}  // namespace py2cpp::driver
