// Reading bytes and bytearrays alike, since one is often passed for the other, and changing the
// second.
#pragma once

#include "py2cpp/items.h"

namespace py2cpp::runtime {

PY2CPP_INLINE bool is_bytearray(Object object) { return Py_IS_TYPE(object, &PyByteArray_Type); }
PY2CPP_INLINE bool is_buffer(Object object) { return is_bytes(object) || is_bytearray(object); }

PY2CPP_INLINE bool is_released_view(Object object) {
  return PyMemoryView_Check(object) &&
         (reinterpret_cast<PyMemoryViewObject*>(object)->flags & _Py_MEMORYVIEW_RELEASED);
}

PY2CPP_INLINE bool expect_bytes(Object object) {
  return is_buffer(object) || miss("bytes or bytearray", object);
}

PY2CPP_INLINE PyByteArrayObject& as_bytearray(Object object) {
  return *reinterpret_cast<PyByteArrayObject*>(object);
}

PY2CPP_INLINE const uint8_t* bytes_of(Object buffer) {
  const char* data = is_bytes(buffer) ? PyBytes_AS_STRING(buffer) : as_bytearray(buffer).ob_start;
  return reinterpret_cast<const uint8_t*>(data);
}

PY2CPP_INLINE bool byte_at(Object buffer, int64_t index, int64_t& result) {
  if (!locate(index, Py_SIZE(buffer))) [[unlikely]]
    return out_of_range();
  result = bytes_of(buffer)[index];
  return true;
}

PY2CPP_INLINE bool is_byte(int64_t value) { return static_cast<uint64_t>(value) <= UINT8_MAX; }

PY2CPP_INLINE bool set_byte(Object buffer, int64_t index, int64_t value) {
  if (!is_bytearray(buffer) || !is_byte(value)) [[unlikely]]
    return miss("byte for a bytearray", "something else");
  if (!locate(index, Py_SIZE(buffer))) [[unlikely]]
    return out_of_range();
  as_bytearray(buffer).ob_start[index] = static_cast<char>(value);
  return true;
}

}  // namespace py2cpp::runtime
