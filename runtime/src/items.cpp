// Lengths and items of objects of any type.
#include "py2cpp/items.h"

#include "dicts.h"
#include "lookup.h"
#include "py2cpp/buffers.h"
#include "py2cpp/heirs.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::Owned;

/// Null, with no exception, unless this is a plain sequence that has the index.
PY2CPP_INLINE Object sequence_item(Object sequence, int64_t index) {
  if (is_list(sequence) || is_list_heir(sequence)) {
    return locate(index, Py_SIZE(sequence)) ? retain(layout::list_items(sequence)[index]) : null;
  }
  if (is_tuple(sequence)) {
    return locate(index, Py_SIZE(sequence)) ? retain(tuple_item(sequence, index)) : null;
  }
  if (char32_t letter = 0; is_str(sequence) && str_at(sequence, index, letter)) return box(letter);
  if (int64_t byte = 0; is_buffer(sequence) && byte_at(sequence, index, byte)) return box(byte);
  return null;
}

/// These go by the slot, so as to cover defaultdict and its like.
PY2CPP_INLINE bool reads_as_dict(Object object) {
  const PyMappingMethods* methods = Py_TYPE(object)->tp_as_mapping;
  return (methods && methods->mp_subscript == PyDict_Type.tp_as_mapping->mp_subscript) ||
         is_dict_heir(object);
}

PY2CPP_INLINE bool stores_as_dict(Object object) {
  const PyMappingMethods* methods = Py_TYPE(object)->tp_as_mapping;
  return methods && methods->mp_ass_subscript == PyDict_Type.tp_as_mapping->mp_ass_subscript;
}

Object any_item(Object container, Object key) {
  static support::Name getitem("__getitem__");
  if (PyType_HasFeature(Py_TYPE(container), Py_TPFLAGS_HEAPTYPE)) {
    Object method = look_up(Py_TYPE(container), getitem).found;
    if (method && support::is_kind_of(method, PyFunction_Type)) {
      return support::call_special(method, container, key);
    }
  }
  return PyObject_GetItem(container, key);
}

}  // namespace

int64_t size_of(Object object) {
  if (is_str(object)) return str_length(object);
  return is_dict(object) ? PyDict_GET_SIZE(object) : PyObject_Size(object);
}

Object length(Object object) {
  int64_t size = 0;
  return len(object, size) ? box(size) : null;
}

Object get_item(Object container, Object key) {
  if (reads_as_dict(container)) {
    if (Object value = find_in_dict(container, key).value) return retain(value);
  } else if (is_compact_int(key)) {
    if (Object item = sequence_item(container, layout::compact_value(key))) return item;
  }
  return any_item(container, key);
}

Object get_item(Object container, int64_t index) {
  if (Object item = sequence_item(container, index)) return item;
  if (reads_as_dict(container)) {
    if (Object value = find_in_dict(container, index).value) return retain(value);
  }
  return any_item(container, Owned(box(index)));
}

bool reject_list_index(Object value) {
  PyErr_SetString(PyExc_IndexError, "list assignment index out of range");
  release(value);
  return false;
}

bool set_item(Object container, Object key, Object value) {
  if (stores_as_dict(container)) return store_in_dict(container, key, value);
  if (is_list(container) && is_compact_int(key)) {
    return list_set(container, layout::compact_value(key), retain(value));
  }
  return PyObject_SetItem(container, key, value) == 0;
}

bool set_item(Object container, Object key, int64_t value) {
  if (stores_as_dict(container)) return store_in_dict(container, key, value);
  return set_item(container, key, Owned(box(value)).get());
}

}  // namespace py2cpp::runtime
