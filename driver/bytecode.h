// Makes .pyc files from IR of the frontend stage.
#pragma once

#include <string>
#include <vector>

#include "driver/interpreter.h"
#include "emit/bytecode/listing.h"

namespace py2cpp::driver {

/// Gives the bytes of the file.
llvm::Expected<std::string> assemble(const ir::Module& module, const Interpreter& interpreter,
                                     const emit::bytecode::Options& options);

/// A warning for each constant whose `bits` disagree with its text, which is what bytecode gets.
std::vector<std::string> describe_ignored_values(const ir::Module& module);

}  // namespace py2cpp::driver
