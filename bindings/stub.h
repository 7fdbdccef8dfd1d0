// Writes the .pyi file of a header's module.
#pragma once

#include <string>

#include "headers/declarations.h"

namespace py2cpp::bindings {

std::string write_stub(const headers::Header& header, llvm::StringRef dotted_name);

/// Whether write_stub wrote the text.
bool is_own_stub(llvm::StringRef text);

}  // namespace py2cpp::bindings
