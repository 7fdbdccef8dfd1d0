// From what the probe reports to a module of generic IR.
#pragma once

#include <memory>

#include "frontend/source_module.h"
#include "ir/module.h"

namespace py2cpp::frontend {

/// Functions that have to keep their bytecode are listed in Module::untranslated.
std::unique_ptr<ir::Module> translate(const SourceModule& source, llvm::StringRef module_name);

}  // namespace py2cpp::frontend
