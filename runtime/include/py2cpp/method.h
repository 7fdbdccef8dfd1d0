// A method that has been looked up but not bound.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// Owns its callable, which is null if the lookup raised.
struct Method {
  Object callable = null;
  bool wants_receiver = false;  ///< As its first argument.

  PY2CPP_INLINE explicit operator bool() const { return callable != null; }
};

PY2CPP_INLINE Method retain(Method method) {
  return {retain(method.callable), method.wants_receiver};
}
PY2CPP_INLINE void release(Method method) { release(method.callable); }

PY2CPP_INLINE Method as_method(Object function) { return {retain(function), true}; }

/// What stays on the stack above a method: a new reference to the object, or to None.
PY2CPP_INLINE Object receiver(Method method, Object object) {
  return retain(method.wants_receiver ? object : Py_None);
}

/// The same, taking over the reference to the object.
PY2CPP_INLINE Object take_receiver(Method method, Object object) {
  if (method.wants_receiver) [[likely]]
    return object;
  release(object);
  return retain(Py_None);
}

/// A method of a built-in type, which must exist.
Method method_of(PyTypeObject* type, Object name);

}  // namespace py2cpp::runtime
