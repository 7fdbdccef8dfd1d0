// Turning the values of compiled code into the state that the interpreter would have.
#pragma once

#include "py2cpp/function.h"
#include "py2cpp/values.h"

namespace py2cpp::runtime {

inline size_t count_of(Values values) {
  size_t count = 0;
  while (values.kinds[count] != ValueKind::End) ++count;
  return count;
}

/// The inverse of offset_object.
intptr_t offset_value(Object offset);

/// Gives an owned object, or null, for each value. A method gives its callable.
void unpack_values(Values values, Object* objects);

/// Uses up the values to fill in a frame that owns its contents and has an empty stack.
void write_state(InterpreterFrame& frame, const Site& site, Values values);

}  // namespace py2cpp::runtime
