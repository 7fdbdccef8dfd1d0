// Runs a few instructions in the interpreter.
//
// CPython exports no function for the uncommon cases of some instructions, and words their errors
// differently in each release. Handing it the instruction itself gets those cases exactly right.
// A snippet has no RESUME, so its frame never counts as started: tracebacks, warnings and
// sys._getframe() all pass over it.
#pragma once

#include "py2cpp/containers.h"

// After Python.h.
#include <opcode.h>

namespace py2cpp::runtime::support {

struct Instruction {
  int opcode;
  int argument = 0;
};

/// Pushes the operands, runs the instructions, and gives the one value that they must leave.
/// `name`, which must never die, is the first of co_names.
Object run_snippet(std::initializer_list<Instruction> instructions, Objects operands,
                   Object name = null);

}  // namespace py2cpp::runtime::support
