// Runs Clang in this process, and lld beside it. Any thread may call these.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "driver/source_tree.h"

namespace clang {
class FrontendAction;
}

namespace py2cpp::driver {

using Flags = std::vector<std::string>;
using ActionMaker = llvm::function_ref<std::unique_ptr<clang::FrontendAction>()>;

std::string clang_version();

/// Does what `clang++ FLAGS` would for a single input, reading `sources` in preference to the disk.
/// If it fails, the error holds Clang's diagnostics. An `action` replaces the one in the flags.
llvm::Error run_clang(const Flags& flags, std::initializer_list<const SourceTree*> sources,
                      ActionMaker action = {});

llvm::Error require_linker();

/// Links as `clang++ FLAGS` would.
llvm::Error run_linker(const Flags& flags);

}  // namespace py2cpp::driver
