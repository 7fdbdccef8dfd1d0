// The long forms of comparing, searching and classifying strs.
#include "py2cpp/characters.h"

#include <algorithm>

#include "ascii.h"

namespace py2cpp::runtime {
namespace {

bool is_narrow(Object text) { return PyUnicode_KIND(text) == PyUnicode_1BYTE_KIND; }

/// The part must fit.
bool has_at(Object text, int64_t start, Object part) {
  const size_t length = PyUnicode_GET_LENGTH(part);
  if (length <= block_size && ascii::is(text) && ascii::is(part)) {
    const ByteBlock found = block_before(ascii_data(text) + start + length);
    return !last_bits(found != block_before(ascii_data(part) + length), length);
  }
  return PyUnicode_Tailmatch(text, part, start, PY_SSIZE_T_MAX, -1) > 0;
}

int64_t from_start(Object text, int64_t index) {
  return index < 0 ? std::max<int64_t>(index + PyUnicode_GET_LENGTH(text), 0) : index;
}

}  // namespace

bool same_characters(Object a, Object b) {
  const size_t size = PyUnicode_GET_LENGTH(a) * PyUnicode_KIND(a);
  return PyUnicode_KIND(a) == PyUnicode_KIND(b) &&
         std::memcmp(PyUnicode_DATA(a), PyUnicode_DATA(b), size) == 0;
}

int compare_text(Object a, Object b) {
  if (!is_narrow(a) || !is_narrow(b)) return PyUnicode_Compare(a, b);
  const Py_UCS1* first = PyUnicode_1BYTE_DATA(a);
  const Py_UCS1* second = PyUnicode_1BYTE_DATA(b);
  // Even an empty str has its terminator to compare.
  if (*first != *second) return *first - *second;
  const Py_ssize_t excess = PyUnicode_GET_LENGTH(a) - PyUnicode_GET_LENGTH(b);
  const int order = std::memcmp(first, second, PyUnicode_GET_LENGTH(excess < 0 ? a : b));
  return order != 0 ? order : (excess > 0) - (excess < 0);
}

bool search_for_char(Object text, char32_t character) {
  const Py_ssize_t length = PyUnicode_GET_LENGTH(text);
  if (!is_narrow(text)) return PyUnicode_FindChar(text, character, 0, length, 1) >= 0;
  return character <= UINT8_MAX &&
         std::memchr(PyUnicode_DATA(text), static_cast<int>(character), length);
}

bool has_text(Object text, Object part) {
  return PyUnicode_GET_LENGTH(part) == 1 ? has_char(text, first_char(part)) : find(text, part) >= 0;
}

int64_t find(Object text, Object part, int64_t start) {
  if (PyUnicode_GET_LENGTH(part) == 1 && ascii::is(text) && ascii::is(part)) {
    return static_cast<int64_t>(ascii::view(text).find(*ascii_data(part), from_start(text, start)));
  }
  return PyUnicode_Find(text, part, start, PY_SSIZE_T_MAX, 1);
}

bool starts_with(Object text, Object prefix, int64_t start) {
  start = from_start(text, start);
  return start <= PyUnicode_GET_LENGTH(text) - PyUnicode_GET_LENGTH(prefix) &&
         has_at(text, start, prefix);
}

bool ends_with(Object text, Object suffix) {
  const int64_t start = PyUnicode_GET_LENGTH(text) - PyUnicode_GET_LENGTH(suffix);
  return start >= 0 && has_at(text, start, suffix);
}

template <CharClass Wanted>
bool is(Object text) {
  const Py_ssize_t length = PyUnicode_GET_LENGTH(text);
  const int kind = PyUnicode_KIND(text);
  const void* data = PyUnicode_DATA(text);
  for (Py_ssize_t index = 0; index < length; ++index) {
    if (!is<Wanted>(static_cast<char32_t>(PyUnicode_READ(kind, data, index)))) return false;
  }
  return length > 0;
}

template bool is<CharClass::Digit>(Object text);
template bool is<CharClass::Alpha>(Object text);
template bool is<CharClass::Alnum>(Object text);
template bool is<CharClass::Space>(Object text);

}  // namespace py2cpp::runtime
