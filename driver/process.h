// Runs other programs.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace py2cpp::driver {

/// Runs the program at the path `command[0]`, and gives its standard output. If it fails, the error
/// holds its standard error.
llvm::Expected<std::string> run_program(llvm::ArrayRef<llvm::StringRef> command,
                                        llvm::StringRef input = "");

/// Replaces this process with the program, which so inherits its files and signals. It returns only
/// if that fails.
llvm::Error become_program(std::vector<std::string> command);

}  // namespace py2cpp::driver
