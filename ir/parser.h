// Reads IR text, which docs/ir.md describes.
#pragma once

#include <memory>

#include "ir/module.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace py2cpp::ir {

/// An error starts with its line and column. The module has yet to be verified.
llvm::Expected<std::unique_ptr<Module>> parse(llvm::StringRef text);

/// Nothing unless the text is just a type.
std::optional<Type> parse_type(llvm::StringRef text);

}  // namespace py2cpp::ir
