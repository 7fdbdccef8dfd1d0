// Asks an object where its items are, if it is of a type whose subscripts only read and write them.
#include "py2cpp/typed_buffers.h"

#include <string_view>

#include "py2cpp/buffers.h"

namespace py2cpp::runtime {
namespace {

bool is_standard_array(Object object) {
  // The reference keeps another type from taking the address.
  static PyTypeObject* known = nullptr;
  PyTypeObject* type = Py_TYPE(object);
  if (type == known) return true;
  if (!(type->tp_flags & Py_TPFLAGS_HEAPTYPE) || type->tp_name != std::string_view("array.array"))
    return false;
  Object module = reinterpret_cast<PyHeapTypeObject*>(type)->ht_module;
  const PyModuleDef* definition =
      module && PyModule_Check(module) ? PyModule_GetDef(module) : nullptr;
  if (!definition || definition->m_name != std::string_view("array")) return false;
  Py_INCREF(type);
  known = type;
  return true;
}

/// Zero unless it is one native item.
char format_of(std::string_view text) {
  if (text.starts_with('@')) text.remove_prefix(1);
  if (text.size() != 1) return 0;
  return text[0] == 'l' ? 'q' : text[0] == 'L' ? 'Q' : text[0];
}

}  // namespace

Unboxed<Items> examine_buffer(Object object) {
  if (!PyMemoryView_Check(object) && !is_buffer(object) && !is_standard_array(object))
    return {{}, miss("array.array or memoryview", object)};
  // Raising would make an object, and so might start a collection.
  const bool is_released =
      PyMemoryView_Check(object) &&
      (reinterpret_cast<PyMemoryViewObject*>(object)->flags & _Py_MEMORYVIEW_RELEASED);
  Py_buffer buffer;
  if (is_released || PyObject_GetBuffer(object, &buffer, PyBUF_FULL_RO) < 0) {
    PyErr_Clear();
    return {{}, miss("buffer in use", "released buffer")};
  }
  Unboxed<Items> found{};
  if (buffer.ndim == 1 && !buffer.suboffsets) {
    found = {{static_cast<char*>(buffer.buf), buffer.shape[0], buffer.strides[0],
              format_of(buffer.format), !buffer.readonly},
             true};
  }
  PyBuffer_Release(&buffer);
  if (!found.fits) miss("buffer of one dimension", "another");
  return found;
}

}  // namespace py2cpp::runtime
