// Lengths, items and slices of objects of any type.
#include "py2cpp/items.h"

#include <algorithm>
#include <optional>

#include "dicts.h"
#include "lookup.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::Owned;

/// Null, with no exception, unless this is an exact sequence that has the index.
PY2CPP_INLINE Object sequence_item(Object sequence, int64_t index) {
  if (is_list(sequence)) {
    return locate(index, Py_SIZE(sequence)) ? retain(layout::list_items(sequence)[index]) : null;
  }
  if (is_tuple(sequence)) {
    return locate(index, Py_SIZE(sequence)) ? retain(tuple_item(sequence, index)) : null;
  }
  if (char32_t letter = 0; is_str(sequence) && str_at(sequence, index, letter)) return box(letter);
  if (int64_t byte = 0; is_bytes(sequence) && bytes_at(sequence, index, byte)) return box(byte);
  return null;
}

Object dict_item(Object dict, Object key) {
  if (Object value = find_in_dict(dict, key).value) return retain(value);
  return PyDict_Type.tp_as_mapping->mp_subscript(dict, key);
}

Object any_item(Object container, Object key) {
  static support::Name getitem("__getitem__");
  if (is_dict(container)) return dict_item(container, key);
  if (PyType_HasFeature(Py_TYPE(container), Py_TPFLAGS_HEAPTYPE)) {
    Object method = look_up(Py_TYPE(container), getitem).found;
    if (method && support::is_kind_of(method, PyFunction_Type)) {
      return support::call_special(method, container, key);
    }
  }
  return PyObject_GetItem(container, key);
}

struct Bounds {
  int64_t start;
  int64_t stop;
};

bool is_plain_bound(Object bound) { return bound == Py_None || is_compact_int(bound); }

int64_t clamp_bound(Object bound, int64_t missing, int64_t length) {
  if (bound == Py_None) return missing;
  const int64_t index = layout::compact_value(bound);
  return std::clamp<int64_t>(index < 0 ? index + length : index, 0, length);
}

/// The part of an exact sequence that a slice selects, if it is plainly contiguous.
std::optional<Bounds> contiguous(Object sequence, Object start, Object stop, Object step) {
  if (step != Py_None || !is_plain_bound(start) || !is_plain_bound(stop)) return std::nullopt;
  const bool is_text = is_str(sequence);
  if (!is_text && !is_list(sequence) && !is_tuple(sequence) && !is_bytes(sequence)) {
    return std::nullopt;
  }
  const int64_t length = is_text ? str_length(sequence) : Py_SIZE(sequence);
  const int64_t first = clamp_bound(start, 0, length);
  return Bounds{first, std::max(first, clamp_bound(stop, length, length))};
}

Object part_of(Object sequence, Bounds bounds) {
  const auto [start, stop] = bounds;
  if (is_list(sequence)) return PyList_GetSlice(sequence, start, stop);
  if (is_tuple(sequence)) return PyTuple_GetSlice(sequence, start, stop);
  if (!is_bytes(sequence)) return PyUnicode_Substring(sequence, start, stop);
  if (stop - start == Py_SIZE(sequence)) return retain(sequence);
  return PyBytes_FromStringAndSize(PyBytes_AS_STRING(sequence) + start, stop - start);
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
  if (is_dict(container)) return dict_item(container, key);
  if (is_compact_int(key)) {
    if (Object item = sequence_item(container, layout::compact_value(key))) return item;
  }
  return any_item(container, key);
}

Object get_item(Object container, int64_t index) {
  if (Object item = sequence_item(container, index)) return item;
  return any_item(container, Owned(box(index)));
}

bool reject_list_index(Object value) {
  PyErr_SetString(PyExc_IndexError, "list assignment index out of range");
  release(value);
  return false;
}

bool set_item(Object container, Object key, Object value) {
  if (is_dict(container)) return PyDict_SetItem(container, key, value) == 0;
  if (is_list(container) && is_compact_int(key)) {
    return list_set(container, layout::compact_value(key), retain(value));
  }
  return PyObject_SetItem(container, key, value) == 0;
}

Object get_slice(Object container, Object start, Object stop, Object step) {
  if (const auto bounds = contiguous(container, start, stop, step))
    return part_of(container, *bounds);
  const Owned slice(make_slice(start, stop, step));
  return slice ? any_item(container, slice) : null;
}

bool set_slice(Object container, Object start, Object stop, Object step, Object value) {
  if (is_list(container) && (is_list(value) || is_tuple(value))) {
    if (const auto bounds = contiguous(container, start, stop, step)) {
      return PyList_SetSlice(container, bounds->start, bounds->stop, value) == 0;
    }
  }
  const Owned slice(make_slice(start, stop, step));
  return slice && PyObject_SetItem(container, slice, value) == 0;
}

}  // namespace py2cpp::runtime
