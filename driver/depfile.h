// Writes a rule in Make's syntax, which Ninja and CMake read too.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace py2cpp::driver {

/// The paths are made absolute.
llvm::Error write_depfile(llvm::StringRef path, llvm::ArrayRef<std::string> targets,
                          llvm::ArrayRef<std::string> prerequisites);

}  // namespace py2cpp::driver
