// The page that --report writes: how native each line of each module is, and why.
#pragma once

#include <memory>
#include <string>

#include "ir/module.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace py2cpp::emit::report {

/// Builds a module's IR afresh, and runs no pass.
using MakeIr = llvm::function_ref<std::unique_ptr<ir::Module>()>;

/// One module's part of the page, as JSON. `compiled` has been through every pass, and `cpp` is
/// its formatted C++.
std::string describe_module(const ir::Module& compiled, llvm::StringRef file_name,
                            llvm::StringRef cpp, MakeIr make_ir);

/// Takes what describe_module gave for each module.
std::string make_page(llvm::ArrayRef<llvm::StringRef> modules);

}  // namespace py2cpp::emit::report
