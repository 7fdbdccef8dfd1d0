// Conversions between objects and machine values.
#pragma once

#include "py2cpp/layout.h"
#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// Sets up the tables that the operations use. False, with no exception, if the interpreter's
/// layouts are not those of layout.h; no operation may be used then.
bool prepare_operations();

template <typename T>
concept Machine = std::is_arithmetic_v<T>;

// Tests for exact types.

PY2CPP_INLINE bool is_int(Object object) { return Py_IS_TYPE(object, &PyLong_Type); }
PY2CPP_INLINE bool is_float(Object object) { return Py_IS_TYPE(object, &PyFloat_Type); }
PY2CPP_INLINE bool is_list(Object object) { return Py_IS_TYPE(object, &PyList_Type); }
PY2CPP_INLINE bool is_tuple(Object object) { return Py_IS_TYPE(object, &PyTuple_Type); }
PY2CPP_INLINE bool is_bytes(Object object) { return Py_IS_TYPE(object, &PyBytes_Type); }
PY2CPP_INLINE bool is_dict(Object object) { return Py_IS_TYPE(object, &PyDict_Type); }
PY2CPP_INLINE bool is_set(Object object) { return Py_IS_TYPE(object, &PySet_Type); }
PY2CPP_INLINE bool is_str(Object object) {
#if PY_VERSION_HEX < 0x030C0000
  // The legacy API can make a str whose characters are not in place yet.
  return Py_IS_TYPE(object, &PyUnicode_Type) && PyUnicode_IS_READY(object);
#else
  return Py_IS_TYPE(object, &PyUnicode_Type);
#endif
}
PY2CPP_INLINE bool is_compact_int(Object object) {
  return is_int(object) && layout::is_compact(object);
}

/// Whether freeing the object would run no code and free nothing else.
PY2CPP_INLINE bool is_inert(Object object) {
  return is_int(object) || is_float(object) || object == Py_None || PyBool_Check(object) ||
         PyUnicode_CheckExact(object) || is_bytes(object);
}

// Boxing never fails. If memory runs out it draws on a reserve, and MemoryError is raised later.

inline constexpr int64_t min_small_int = -5;
inline constexpr int64_t max_small_int = PY_VERSION_HEX < 0x030F0000 ? 256 : 1024;
inline constexpr char32_t small_char_count = 256;
extern Object small_ints[max_small_int - min_small_int + 1];
extern Object small_chars[small_char_count];

PY2CPP_INLINE bool is_small_int(int64_t value) {
  return value >= min_small_int && value <= max_small_int;
}

[[gnu::returns_nonnull]] Object new_int(int64_t value);
[[gnu::returns_nonnull]] Object new_char(char32_t value);

PY2CPP_INLINE Object boolean(bool value) { return value ? Py_True : Py_False; }

PY2CPP_INLINE Object box(int64_t value) {
  return is_small_int(value) ? retain(small_ints[value - min_small_int]) : new_int(value);
}
PY2CPP_INLINE Object box(char32_t value) {
  return value < small_char_count ? retain(small_chars[value]) : new_char(value);
}
/// A template, so that a pointer is never taken for a bool.
PY2CPP_INLINE Object box(std::same_as<bool> auto value) { return retain(boolean(value)); }
[[gnu::returns_nonnull]] Object box(uint64_t value);
[[gnu::returns_nonnull]] Object box(double value);

/// A new reference to an object or a machine value.
PY2CPP_INLINE Object owned_object(Object value) { return retain_if_bound(value); }
template <Machine T>
PY2CPP_INLINE Object owned_object(T value) {
  return box(value);
}

// Unboxing takes exact types only. A miss leaves `result` alone.

/// Comes back in registers, where a reference parameter would pin the variable in memory.
template <typename T>
struct Unboxed {
  T value;
  bool fits;
};
[[gnu::pure]] Unboxed<int64_t> wide_int_value(Object number);
[[gnu::pure]] Unboxed<uint64_t> word_value(Object number);

/// Most words have this many digits.
inline constexpr Py_ssize_t word_digits = 3;

/// Reads an exact int, if it fits.
PY2CPP_INLINE bool int_value(Object number, int64_t& result) {
  if (layout::is_compact(number)) [[likely]] {
    result = layout::compact_value(number);
    return true;
  }
  if (layout::signed_size(number) == 2) {
    result = layout::digits(number)[0] | int64_t{layout::digits(number)[1]} << PyLong_SHIFT;
    return true;
  }
  const auto [value, fits] = wide_int_value(number);
  if (fits) result = value;
  return fits;
}

PY2CPP_INLINE bool unbox(Object object, int64_t& result) {
  if (!is_int(object)) [[unlikely]]
    return miss("int", object);
  return int_value(object, result) || miss("int of 64 bits", "larger int");
}

PY2CPP_INLINE bool unbox(Object object, uint64_t& result) {
  if (!is_int(object)) [[unlikely]]
    return miss("int", object);
  if (layout::signed_size(object) == word_digits) {
    const digit* digits = layout::digits(object);
    if (digits[2] >> (64 - 2 * PyLong_SHIFT) == 0) [[likely]] {
      result = digits[0] | (digits[1] | uint64_t{digits[2]} << PyLong_SHIFT) << PyLong_SHIFT;
      return true;
    }
  }
  const auto [value, fits] = word_value(object);
  if (!fits) [[unlikely]]
    return miss("unsigned int of 64 bits", "another int");
  result = value;
  return true;
}

PY2CPP_INLINE bool unbox(Object object, double& result) {
  if (!is_float(object)) [[unlikely]]
    return miss("float", object);
  result = PyFloat_AS_DOUBLE(object);
  return true;
}

[[gnu::cold, gnu::pure]] Unboxed<double> int_as_real(Object object);

/// For an operand that Python would convert to a float if it were an int.
PY2CPP_INLINE bool unbox_real(Object object, double& result) {
  if (is_float(object)) [[likely]]
    return unbox(object, result);
  const auto [value, fits] = int_as_real(object);
  if (!fits) return miss("float", object);
  result = value;
  return true;
}

PY2CPP_INLINE bool unbox(Object object, bool& result) {
  if (!PyBool_Check(object)) [[unlikely]]
    return miss("bool", object);
  result = object == Py_True;
  return true;
}

PY2CPP_INLINE bool unbox(Object object, char32_t& result) {
  if (!is_str(object)) [[unlikely]]
    return miss("str", object);
  if (PyUnicode_GET_LENGTH(object) != 1) [[unlikely]]
    return miss("character", "another length");
  result = PyUnicode_READ_CHAR(object, 0);
  return true;
}

PY2CPP_INLINE bool expect_not_nan(double value) {
  return !__builtin_isnan(value) || miss("number", "nan");
}

/// A NaN stays in its box, since containers compare it by identity.
PY2CPP_INLINE bool unbox_non_nan(Object object, double& result) {
  double value = 0;
  if (!unbox(object, value) || !expect_not_nan(value)) [[unlikely]]
    return false;
  result = value;
  return true;
}

// Storing a machine value where an object is. `place` is never null.

/// Writes the value into the box in `place`, if that is of its type and nothing else has it.
PY2CPP_INLINE bool overwrite(Object place, double value) {
  if (!is_float(place) || Py_REFCNT(place) != 1) return false;
  reinterpret_cast<PyFloatObject*>(place)->ob_fval = value;
  return true;
}

PY2CPP_INLINE bool overwrite(Object place, int64_t value) {
  if (value <= max_small_int || value > int64_t{PyLong_MASK}) return false;
  if (!is_int(place) || Py_REFCNT(place) != 1) return false;
  layout::set_signed_size(place, 1);
  layout::digits(place)[0] = static_cast<digit>(value);
  return true;
}

PY2CPP_INLINE bool overwrite(Object place, uint64_t value) {
  if (value >> 2 * PyLong_SHIFT == 0 || !is_int(place) || Py_REFCNT(place) != 1 ||
      layout::signed_size(place) != word_digits)
    return false;
  for (int index = 0; index < word_digits; ++index)
    layout::digits(place)[index] = value >> index * PyLong_SHIFT & PyLong_MASK;
  return true;
}

template <typename T>
PY2CPP_INLINE bool overwrite(Object /*place*/, T /*value*/) {
  return false;
}

/// Boxes the value into `place` and releases what was there, which must be inert.
bool replace_inert(Object& place, int64_t value);
bool replace_inert(Object& place, uint64_t value);
bool replace_inert(Object& place, double value);
bool replace_inert(Object& place, bool value);
bool replace_inert(Object& place, char32_t value);

/// The same for a borrowed object.
PY2CPP_INLINE bool update(Object& place, Object value) {
  if (!is_inert(place)) [[unlikely]]
    return miss("old value that is a number or text", place);
  assign(place, retain(value));
  return true;
}

template <Machine T>
PY2CPP_INLINE bool update(Object& place, T value) {
  Object old = place;
  if constexpr (std::same_as<T, bool>) {
    if (PyBool_Check(old)) [[likely]] {
      place = box(value);
      release(old);
      return true;
    }
  } else if constexpr (std::same_as<T, int64_t>) {
    if (is_small_int(value) && is_int(old)) {
      place = box(value);
      release(old);
      return true;
    }
  }
  if (overwrite(old, value)) [[likely]]
    return true;
  return replace_inert(place, value);
}

}  // namespace py2cpp::runtime
