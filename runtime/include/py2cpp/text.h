// Comparing, building and formatting strings.
#pragma once

#include "py2cpp/containers.h"

namespace py2cpp::runtime {

/// Of two exact strs of the same length.
[[gnu::pure]] bool same_characters(Object a, Object b);

PY2CPP_INLINE bool same_text(Object a, Object b) {
  return a == b || (PyUnicode_GET_LENGTH(a) == PyUnicode_GET_LENGTH(b) && same_characters(a, b));
}

[[gnu::pure]] bool has_char(Object text, char32_t character);

// These take exact strs.
[[gnu::pure]] bool starts_with(Object text, Object prefix);
[[gnu::pure]] bool ends_with(Object text, Object suffix);

Object concatenation_of(Objects parts);
PY2CPP_INLINE Object concat(const auto&... parts) { return concatenation_of({parts...}); }

Object to_str(Object object);
inline Object to_repr(Object object) { return PyObject_Repr(object); }
inline Object to_ascii(Object object) { return PyObject_ASCII(object); }

Object format(Object value);
inline Object format(Object value, Object specification) {
  return PyObject_Format(value, specification);
}

#if PY_VERSION_HEX >= 0x030E0000
Object make_interpolation(int conversion, Object value, Object text, Object specification = null);
Object make_template(Object strings, Object interpolations);
#endif

}  // namespace py2cpp::runtime
