// Makes boxes for machine values, and reads wide ints.
#include "pools.h"
#include "py2cpp/integers.h"
#include "support.h"

namespace py2cpp::runtime {

using support::without_fail;

Object small_ints[max_small_int - min_small_int + 1];
Object small_chars[small_char_count];

namespace {

/// The magnitude, if it has at most 64 bits.
Unboxed<uint64_t> magnitude_of(Object number) {
  const uint64_t size = magnitude(layout::signed_size(number));
  const digit* digits = layout::digits(number);
  if (size > 3 || (size == 3 && digits[2] >> (64 - 2 * PyLong_SHIFT))) return {0, false};
  uint64_t value = 0;
  for (uint64_t index = size; index-- > 0;) value = value << PyLong_SHIFT | digits[index];
  return {value, true};
}

[[gnu::noinline]] Object fresh_int(int64_t value) {
  return without_fail([=] { return PyLong_FromLong(value); });
}

[[gnu::noinline]] Object fresh_float(double value) {
  return without_fail([=] { return PyFloat_FromDouble(value); });
}

template <typename T>
bool replace(Object& place, T value) {
  Object old = place;
  if (!is_inert(old)) [[unlikely]]
    return miss("old value that is a number or text", old);
  place = box(value);
  release(old);
  return true;
}

}  // namespace

Object new_int(int64_t value) {
  const uint64_t size = magnitude(value);
  Object number = size >> 2 * PyLong_SHIFT == 0 ? pools::ints.take(&PyLong_Type) : null;
  if (!number) return fresh_int(value);
  const Py_ssize_t digit_count = size > PyLong_MASK ? 2 : 1;
  layout::digits(number)[0] = size & PyLong_MASK;
  layout::digits(number)[1] = size >> PyLong_SHIFT;
  layout::set_signed_size(number, value < 0 ? -digit_count : digit_count);
  return number;
}

Object new_char(char32_t value) {
  return without_fail([=] { return PyUnicode_FromOrdinal(static_cast<int>(value)); });
}

Object box(uint64_t value) {
  if (value <= INT64_MAX) return box(static_cast<int64_t>(value));
  return without_fail([=] { return PyLong_FromUnsignedLong(value); });
}

Object box(double value) {
  Object number = pools::floats.take(&PyFloat_Type);
  if (!number) return fresh_float(value);
  reinterpret_cast<PyFloatObject*>(number)->ob_fval = value;
  return number;
}

Unboxed<int64_t> wide_int_value(Object number) {
  const auto [size, fits] = magnitude_of(number);
  const bool negative = layout::signed_size(number) < 0;
  return {static_cast<int64_t>(negative ? 0 - size : size),
          fits && size <= uint64_t{INT64_MAX} + negative};
}

Unboxed<double> int_as_real(Object object) {
  int64_t value = 0;
  const bool fits = is_int(object) && int_value(object, value);
  return {static_cast<double>(value), fits};
}

Unboxed<uint64_t> word_value(Object number) {
  return layout::signed_size(number) < 0 ? Unboxed<uint64_t>{0, false} : magnitude_of(number);
}

bool replace_inert(Object& place, int64_t value) { return replace(place, value); }
bool replace_inert(Object& place, uint64_t value) { return replace(place, value); }
bool replace_inert(Object& place, double value) { return replace(place, value); }
bool replace_inert(Object& place, bool value) { return replace(place, value); }
bool replace_inert(Object& place, char32_t value) { return replace(place, value); }

}  // namespace py2cpp::runtime
