// What the printer and the parser agree on.
#pragma once

#include <array>
#include <cstdint>

#include "ir/opcode.h"
#include "ir/type.h"
#include "llvm/ADT/StringRef.h"

namespace py2cpp::ir {

inline constexpr int text_format_version = 1;

/// By FunctionKind.
inline constexpr std::array<llvm::StringRef, 4> function_keywords = {
    "function", "generator", "coroutine", "async_generator"};

/// The type of an operation that is written without one.
inline Type default_type(Opcode code) {
  if (code == Opcode::State || code == Opcode::Locals) return Kind::State;
  return type_of_word(info_of(code).result);
}

/// The number of an operation that is written without one.
inline int64_t default_number(Opcode code) { return code == Opcode::Parameter ? -1 : 0; }

}  // namespace py2cpp::ir
