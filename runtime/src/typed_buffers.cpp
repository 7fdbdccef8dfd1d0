// Asks an object where its items are, if it is of a type whose subscripts only read and write them.
#include "py2cpp/typed_buffers.h"

#include <algorithm>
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
  Py_buffer buffer;
  if (is_released_view(object) || PyObject_GetBuffer(object, &buffer, PyBUF_FULL_RO) < 0) {
    PyErr_Clear();
    return {{}, miss("buffer in use", "released buffer")};
  }
  Unboxed<Items> found{};
  const char format = format_of(buffer.format);
  if (buffer.ndim >= 1 && buffer.ndim <= Items::highest_rank && !buffer.suboffsets && format != 0) {
    found = {{static_cast<char*>(buffer.buf), {}, {}, buffer.ndim, format, !buffer.readonly}, true};
    std::copy_n(buffer.shape, buffer.ndim, found.value.extents.begin());
    std::copy_n(buffer.strides, buffer.ndim, found.value.strides.begin());
  }
  PyBuffer_Release(&buffer);
  if (!found.fits) miss("buffer of native items, in one to three dimensions", "another");
  return found;
}

}  // namespace py2cpp::runtime
