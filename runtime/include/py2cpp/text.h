// Building and formatting strings.
#pragma once

#include "py2cpp/characters.h"
#include "py2cpp/containers.h"

namespace py2cpp::runtime {

/// `separator.join(parts)`
Object joined(Object separator, std::span<const Object> parts);

/// `text % operand`, for an exact str.
Object interpolate(Object text, Object operand);

Object concatenation_of(Objects parts);
PY2CPP_INLINE Object concat(const auto&... parts) { return concatenation_of({parts...}); }

Object to_str(Object object);
Object to_str(int64_t value);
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
