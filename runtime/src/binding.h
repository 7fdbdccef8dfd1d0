// Matching a call's arguments to a function's parameters.
#pragma once

#include <span>

#include "py2cpp/arguments.h"

namespace py2cpp::runtime {

/// Gives each slot a reference to its parameter's value, and uses up what the arguments hand over.
///
/// False, with nothing changed, for any call that is wrong or odd, so that the interpreter can
/// start afresh and have the last word. Also if memory ran out, which is raised.
bool bind_parameters(PyFunctionObject* function, Arguments arguments, Object keywords,
                     std::span<Object> slots);

inline size_t positional_count(Arguments arguments, Object keywords) {
  return arguments.count - (keywords ? PyTuple_GET_SIZE(keywords) : 0);
}

}  // namespace py2cpp::runtime
