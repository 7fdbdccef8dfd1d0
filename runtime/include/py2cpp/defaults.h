// For calls whose arguments were bound at compile time: the guard on the callee, and its defaults.
#pragma once

#include "py2cpp/containers.h"
#include "py2cpp/function.h"
#include "py2cpp/method.h"

namespace py2cpp::runtime {

/// The callee, if it has the code of the function that was predicted. It need not be compiled.
template <auto Body, Function& Info>
PY2CPP_INLINE Object peek_callee(Object callee) {
  if ((is_compiled_function(callee) || PyFunction_Check(callee)) &&
      as_function(callee)->func_code == reinterpret_cast<Object>(Info.code)) [[likely]]
    return callee;
  miss("the function whose arguments were bound", callee);
  return null;
}

template <auto Body, Function& Info>
PY2CPP_INLINE Object peek_callee(Method method) {
  return peek_callee<Body, Info>(method.wants_receiver ? method.callable : Py_None);
}

/// Counts from the last positional parameter, which is 1.
PY2CPP_INLINE Object peek_default(Object function, size_t from_end) {
  Object defaults = as_function(function)->func_defaults;
  if (defaults && items_of(defaults).size() >= from_end) [[likely]]
    return items_of(defaults).last(from_end).front();
  miss("default", "none");
  return null;
}

Object peek_keyword_default(Object function, int slot);

}  // namespace py2cpp::runtime
