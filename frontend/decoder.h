// Turns one Python version's bytecode into instructions that are the same for every version.
#pragma once

#include <vector>

#include "frontend/instruction.h"
#include "frontend/source_module.h"
#include "llvm/Support/Error.h"

namespace py2cpp::frontend {

bool supports_python(int major, int minor);

/// Fails, naming the opcode, if the code has one that cannot be translated. Some of the
/// instructions may be unreachable.
llvm::Expected<std::vector<Instruction>> decode(const SourceModule& module, const Code& code);

}  // namespace py2cpp::frontend
