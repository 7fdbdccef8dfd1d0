// Reads the JSON that the probe script writes.
#pragma once

#include "frontend/source_module.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace py2cpp::frontend {

/// Gives the module without its image, or the SyntaxError that the report holds instead.
llvm::Expected<SourceModule> read_probe_report(llvm::StringRef json);

}  // namespace py2cpp::frontend
