// Comparing, building and formatting strings.
#include "py2cpp/text.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "support.h"

extern "C" {
PyAPI_FUNC(PyObject*)
    _PyUnicode_JoinArray(PyObject* separator, PyObject* const* items, Py_ssize_t count);
#if PY_VERSION_HEX >= 0x030E0000
PyAPI_FUNC(PyObject*) _PyInterpolation_Build(PyObject* value, PyObject* text, int conversion,
                                             PyObject* specification);
PyAPI_FUNC(PyObject*) _PyTemplate_Build(PyObject* strings, PyObject* interpolations);
#endif
}

namespace py2cpp::runtime {
namespace {

constexpr Py_UCS4 max_ascii = 127;

Object empty_text() {
  static support::Name empty("");
  return empty;
}

Object decimal(int64_t value) {
  if (value >= 0 && value <= 9) return box(static_cast<char32_t>('0' + value));
  char digits[20];
  const char* end = std::to_chars(std::begin(digits), std::end(digits), value).ptr;
  Object text = PyUnicode_New(end - digits, max_ascii);
  if (text) std::memcpy(PyUnicode_DATA(text), digits, end - digits);
  return text;
}

bool is_ascii(Object text) { return is_str(text) && PyUnicode_IS_COMPACT_ASCII(text); }

bool has_at(Object text, Py_ssize_t start, Object part) {
  const Py_ssize_t length = PyUnicode_GET_LENGTH(part);
  if (length > PyUnicode_GET_LENGTH(text)) return false;
  for (Py_ssize_t index = 0; index < length; ++index) {
    if (PyUnicode_READ_CHAR(text, start + index) != PyUnicode_READ_CHAR(part, index)) return false;
  }
  return true;
}

}  // namespace

bool same_characters(Object a, Object b) {
  const size_t size = PyUnicode_GET_LENGTH(a) * PyUnicode_KIND(a);
  const auto* first = static_cast<const char*>(PyUnicode_DATA(a));
  const auto* second = static_cast<const char*>(PyUnicode_DATA(b));
  // Even an empty str has its terminator to compare.
  return PyUnicode_KIND(a) == PyUnicode_KIND(b) && *first == *second &&
         std::memcmp(first, second, size) == 0;
}

bool has_char(Object text, char32_t character) {
  const Py_ssize_t length = PyUnicode_GET_LENGTH(text);
  if (PyUnicode_KIND(text) != PyUnicode_1BYTE_KIND) {
    return PyUnicode_FindChar(text, character, 0, length, 1) >= 0;
  }
  return character <= UINT8_MAX &&
         std::memchr(PyUnicode_DATA(text), static_cast<int>(character), length);
}

bool starts_with(Object text, Object prefix) { return has_at(text, 0, prefix); }

bool ends_with(Object text, Object suffix) {
  return has_at(text, PyUnicode_GET_LENGTH(text) - PyUnicode_GET_LENGTH(suffix), suffix);
}

Object concatenation_of(Objects parts) {
  if (!std::ranges::all_of(parts, is_ascii)) {
    return _PyUnicode_JoinArray(empty_text(), parts.begin(), std::ssize(parts));
  }
  Py_ssize_t length = 0;
  for (Object part : parts) length += PyUnicode_GET_LENGTH(part);
  Object whole = PyUnicode_New(length, max_ascii);
  if (!whole) return null;
  Py_UCS1* end = PyUnicode_1BYTE_DATA(whole);
  for (Object part : parts)
    end = std::copy_n(PyUnicode_1BYTE_DATA(part), PyUnicode_GET_LENGTH(part), end);
  return whole;
}

Object to_str(Object object) {
  if (is_str(object)) return retain(object);
  if (int64_t value = 0; is_int(object) && int_value(object, value)) return decimal(value);
  return PyObject_Str(object);
}

Object format(Object value) {
  return is_str(value) || is_int(value) ? to_str(value) : PyObject_Format(value, null);
}

#if PY_VERSION_HEX >= 0x030E0000
Object make_interpolation(int conversion, Object value, Object text, Object specification) {
  return _PyInterpolation_Build(value, text, conversion,
                                specification ? specification : empty_text());
}

Object make_template(Object strings, Object interpolations) {
  return _PyTemplate_Build(strings, interpolations);
}
#endif

}  // namespace py2cpp::runtime
