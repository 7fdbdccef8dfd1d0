// Lays out generated C++ for people to read.
#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace py2cpp::driver {

/// With `keep_lines`, long lines are not wrapped, which would put them out of step with #line.
llvm::Expected<std::string> format_cpp(const std::string& code, bool keep_lines);

}  // namespace py2cpp::driver
