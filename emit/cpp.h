// Writes a module's IR as the C++ source of an extension.
#pragma once

#include <string>

#include "ir/module.h"

namespace py2cpp::emit {

struct CppOptions {
  /// If set, #line directives tie each statement to its line in this file.
  std::string line_directive_path;
};

/// The module has been through every pass. The text is left for a formatter to lay out.
std::string emit_cpp(const ir::Module& module, const CppOptions& options);

}  // namespace py2cpp::emit
