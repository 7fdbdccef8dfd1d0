// Makes .pyc files from IR of the frontend stage.
#pragma once

#include <string>

#include "driver/interpreter.h"
#include "emit/bytecode/listing.h"

namespace py2cpp::driver {

/// Gives the bytes of the file.
llvm::Expected<std::string> assemble(const ir::Module& module, const Interpreter& interpreter,
                                     const emit::bytecode::Options& options);

}  // namespace py2cpp::driver
