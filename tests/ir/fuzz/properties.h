// What must hold of any input, however it was made. The fuzzers and the unit tests share this.
#pragma once

#include <cstdint>
#include <string>

#include "llvm/ADT/StringRef.h"

namespace py2cpp::ir {

enum class Form : uint8_t { Text, Json };

/// Takes the input as far as it goes: reading, verifying, printing in each form and reading that
/// back, drawing, and emitting C++ or bytecode. Says which step gave a wrong result, or else
/// nothing.
std::string broken_property(llvm::StringRef input, Form form);

}  // namespace py2cpp::ir
