// Predicts what operators give, in the outline of a module.
#pragma once

#include "frontend/preloader/names.h"
#include "ir/type.h"

namespace py2cpp::frontend {

/// `op` is named as in the ast module. Gives `never` if an operand is.
ir::Type result_of_binary(llvm::StringRef op, ir::Type left, ir::Type right);

/// Whether the variable is multiplied by something and never cut down, as a factorial is.
bool keeps_growing(llvm::StringRef name, const Bindings& variable);

}  // namespace py2cpp::frontend
