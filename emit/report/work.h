// How native an operation of the final IR is, going by its row in the operation table.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "ir/module.h"

namespace py2cpp::emit::report {

/// Best first. A line is as native as its worst operation.
enum class Grade : uint8_t {
  Native,   ///< Machine values, checked reads and writes, and direct calls.
  Object,   ///< Makes or changes Python objects, with no dispatch.
  Generic,  ///< Looks at its operands' types at run time, and may run any code.
};

llvm::StringRef name_of(Grade grade);

Grade grade_of(const ir::Op* op);

/// Where the source is that an operation is there for.
ir::Position position_of(const ir::Op* op);

/// The operation that decides how native each bytecode instruction is, by offset. A pass may have
/// made several of one instruction, or copied them, and it still counts once.
using Work = std::map<int, const ir::Op*>;

/// Leaves out what is native.
Work work_of(const ir::Function& function);

}  // namespace py2cpp::emit::report
