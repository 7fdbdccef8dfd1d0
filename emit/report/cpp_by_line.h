// Shares out a module's C++ among the source lines that it came from.
#pragma once

#include <map>
#include <string>

#include "ir/module.h"

namespace py2cpp::emit::report {

/// `cpp` is what emit_cpp gave, formatted. A function's opening goes to its `def`.
std::map<int, std::string> cpp_by_line(const ir::Module& module, llvm::StringRef cpp);

}  // namespace py2cpp::emit::report
