// IR files as inputs.
#pragma once

#include <memory>

#include "ir/module.h"
#include "llvm/Support/Error.h"

namespace py2cpp::driver {

/// Goes by the name: NAME.ir or NAME.ir.json.
bool is_saved_ir(llvm::StringRef path);

/// The module is verified. An error that has a place starts with it, as `LINE:COLUMN: `.
llvm::Expected<std::unique_ptr<ir::Module>> read_saved_ir(llvm::StringRef path);

}  // namespace py2cpp::driver
