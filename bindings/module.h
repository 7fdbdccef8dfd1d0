// Writes the C++ of a header's module.
#pragma once

#include <string>

#include "bindings/direct.h"
#include "headers/declarations.h"
#include "headers/inclusion.h"

namespace py2cpp::bindings {

/// Every module defines this symbol, whatever its name.
constexpr llvm::StringLiteral inner_init_function = "PyInit_py2cpp_binding";

/// Not yet formatted.
std::string write_module(const headers::Header& header, llvm::ArrayRef<DirectCall> calls,
                         const headers::Inclusion& inclusion, llvm::StringRef dotted_name);

/// Whether write_module wrote the text.
bool is_own_module(llvm::StringRef text);

}  // namespace py2cpp::bindings
