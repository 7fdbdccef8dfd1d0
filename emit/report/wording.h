// Types, values and operations as a Python programmer would write them.
#pragma once

#include <string>

#include "ir/module.h"

namespace py2cpp::emit::report {

/// Between backticks, which the page shows as code.
std::string quoted(llvm::StringRef code);

/// A function's or a class's name, without what only makes it unique.
std::string plain_name(llvm::StringRef qualified);

/// Such as `list[float] | None`.
std::string annotation_for(ir::Type type);

/// The operator that a binary, unary or compare applies, such as `+=`.
std::string symbol_of(const ir::Op* op);

/// Roughly the source of an operation that has not been specialised, such as `self.rows[i]`.
std::string expression_for(const ir::Module& module, const ir::Function& function,
                           const ir::Op* op);

}  // namespace py2cpp::emit::report
