// Lengths and items.
#pragma once

#include "py2cpp/box.h"

namespace py2cpp::runtime {

/// Counts a negative index from the end, and says whether it is then in range.
PY2CPP_INLINE bool locate(int64_t& index, int64_t length) {
  if (static_cast<uint64_t>(index) < static_cast<uint64_t>(length)) [[likely]]
    return true;
  index = static_cast<int64_t>(static_cast<uint64_t>(index) + static_cast<uint64_t>(length));
  return static_cast<uint64_t>(index) < static_cast<uint64_t>(length);
}

PY2CPP_INLINE bool out_of_range() { return miss("index in range", "another"); }

// Exact types.

PY2CPP_INLINE int64_t list_length(Object list) { return Py_SIZE(list); }
PY2CPP_INLINE int64_t str_length(Object text) { return PyUnicode_GET_LENGTH(text); }
PY2CPP_INLINE Object tuple_item(Object tuple, int64_t index) {
  return layout::tuple_items(tuple)[index];
}

/// Lets the C++ compiler drop the caller's test for a miss.
PY2CPP_INLINE Object present(Object item) {
  if (!item) __builtin_unreachable();
  return item;
}

PY2CPP_INLINE Object list_at(Object list, int64_t index) {
  if (locate(index, Py_SIZE(list))) [[likely]]
    return present(layout::list_items(list)[index]);
  out_of_range();
  return null;
}

PY2CPP_INLINE Object tuple_at(Object tuple, int64_t index) {
  if (locate(index, Py_SIZE(tuple))) [[likely]]
    return present(tuple_item(tuple, index));
  out_of_range();
  return null;
}

PY2CPP_INLINE bool str_at(Object text, int64_t index, char32_t& result) {
  if (!locate(index, str_length(text))) [[unlikely]]
    return out_of_range();
  if (PyUnicode_IS_COMPACT_ASCII(text)) [[likely]] {
    result = layout::at<uint8_t>(text, Py_ssize_t{sizeof(PyASCIIObject)} + index);
  } else {
    result = PyUnicode_READ_CHAR(text, index);
  }
  return true;
}

/// Stores a machine value over an inert item.
template <typename T>
PY2CPP_INLINE bool update_item(Object list, int64_t index, T value) {
  if (!locate(index, Py_SIZE(list))) [[unlikely]]
    return out_of_range();
  return update(layout::list_items(list)[index], value);
}

[[gnu::cold]] bool reject_list_index(Object value);

/// Takes over the value.
PY2CPP_INLINE bool list_set(Object list, int64_t index, Object value) {
  // For a negative index, the interpreter holds the value while the old one's finaliser runs.
  const bool is_held = index < 0;
  if (!locate(index, Py_SIZE(list))) [[unlikely]]
    return reject_list_index(value);
  assign(layout::list_items(list)[index], is_held ? retain(value) : value);
  if (is_held) release(value);
  return true;
}

// Any type.

/// Negative if it raised.
int64_t size_of(Object object);

PY2CPP_INLINE bool len(Object object, int64_t& result) {
  const int64_t size = is_list(object) || is_tuple(object) ? Py_SIZE(object) : size_of(object);
  if (size < 0) [[unlikely]]
    return false;
  result = size;
  return true;
}

Object length(Object object);

Object get_item(Object container, Object key);
Object get_item(Object container, int64_t index);
bool set_item(Object container, Object key, Object value);
bool set_item(Object container, Object key, int64_t value);
inline bool delete_item(Object container, Object key) {
  return PyObject_DelItem(container, key) == 0;
}

}  // namespace py2cpp::runtime
