// Building and formatting strings.
#include "py2cpp/text.h"

#include "ascii.h"
#include "decimal.h"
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

Object empty_text() {
  static support::Name empty("");
  return empty;
}

}  // namespace

PyASCIIObject ascii::header;

Object joined(Object separator, std::span<const Object> parts) {
  bool is_ascii = parts.size() > 1 && ascii::is(separator);
  size_t length = 0;
  for (size_t index = 0; is_ascii && index < parts.size(); ++index) {
    is_ascii = ascii::is(parts[index]);
    if (is_ascii) length += ascii::view(parts[index]).size();
  }
  if (!is_ascii) return _PyUnicode_JoinArray(separator, parts.data(), std::ssize(parts));

  const std::string_view between = ascii::view(separator);
  Object whole = ascii::blank(length + between.size() * (parts.size() - 1));
  if (!whole) return null;
  char* end = ascii::put(ascii_data(whole), ascii::view(parts.front()));
  for (Object part : parts.subspan(1))
    end = ascii::put(ascii::put(end, between), ascii::view(part));
  return whole;
}

Object concatenation_of(Objects parts) { return joined(empty_text(), parts); }

Object to_str(int64_t value) {
  const Decimal decimal(value);
  const std::string_view digits = decimal.view();
  if (digits.size() == 1) return box(static_cast<char32_t>(digits.front()));
  Object text = ascii::blank(digits.size());
  if (text) ascii::put(ascii_data(text), digits);
  return text;
}

Object to_str(Object object) {
  if (is_str(object)) return retain(object);
  if (int64_t value = 0; is_int(object) && int_value(object, value)) return to_str(value);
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
