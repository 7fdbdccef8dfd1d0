// Making lists, and changing how many items they have room for.
#pragma once

#include "py2cpp/containers.h"

namespace py2cpp::runtime {

/// An empty list with room for this many items, or null with an exception.
Object list_with_room(Py_ssize_t count);

/// Frees a list that is untracked and whose items have been released.
void recycle_list(Object list);

/// Readies a type for lists that hold machine values, and that must not pass for lists.
inline bool prepare_disguise(PyTypeObject& type, const char* name, destructor destroy) {
  if (PyType_HasFeature(&type, Py_TPFLAGS_READY)) [[likely]]
    return true;
  Py_SET_REFCNT(&type, 1);
  type.tp_name = name;
  type.tp_basicsize = sizeof(PyListObject);
  type.tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION;
  type.tp_dealloc = destroy;
  type.tp_traverse = [](Object, visitproc, void*) { return 0; };
  const bool was_collecting = PyGC_Disable() != 0;
  const bool is_ready = PyType_Ready(&type) == 0;
  if (was_collecting) PyGC_Enable();
  if (!is_ready) PyErr_Clear();
  return is_ready;
}

/// Opens the pools of lists.
void allow_list_pools(int size);

}  // namespace py2cpp::runtime
