// Writes one function: its signature, prologue and body, and the tables that describe it.
#pragma once

#include "emit/cpp.h"
#include "emit/module_tables.h"

namespace py2cpp::emit {

/// Functions call each other in any order, so each is declared before any is defined.
void write_function(const ModuleTables& tables, int64_t number, const CppOptions& options,
                    llvm::raw_ostream& declarations, llvm::raw_ostream& definitions);

}  // namespace py2cpp::emit
