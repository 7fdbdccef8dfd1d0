// Subtypes that pass for one of CPython's types. Objects change between the two in place.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// Readies a static type that has only the slots and methods that differ from the base's.
bool ready_lookalike(PyTypeObject& type, PyTypeObject& base);

/// CPython's own type for an object that is of that type, or of a lookalike.
inline PyTypeObject* genuine_type(Object object) {
  PyTypeObject* type = Py_TYPE(object);
  return type->tp_base == &PyBaseObject_Type ? type : type->tp_base;
}

inline void make_genuine(Object object) { Py_SET_TYPE(object, genuine_type(object)); }

/// Sets an attribute as an instance of `type` would, past any override in a subtype.
int set_inherited(PyTypeObject& type, Object object, const char* name, Object value);

/// For method tables, which hold every signature under one type.
template <typename Pointer>
PyCFunction as_c_function(Pointer function) {
  return reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function));
}

}  // namespace py2cpp::runtime
