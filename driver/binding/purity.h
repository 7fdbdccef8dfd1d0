// Finds the functions of a header that only read their arguments, and makes copies to inline.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>

#include "bindings/direct.h"

namespace py2cpp::driver {

/// `bitcode` is of what write_copies wrote, not yet optimised, or is empty. Sets each call's purity
/// and ends its symbol with a digest of them all, so that code which was compiled for another
/// version of the header finds none. Gives the bitcode that defines the pure ones, if there are
/// any.
std::string extract_pure_copies(llvm::StringRef bitcode, llvm::StringRef module_name,
                                llvm::MutableArrayRef<bindings::DirectCall> calls);

}  // namespace py2cpp::driver
