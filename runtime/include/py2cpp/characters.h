// Comparing, searching and classifying exact strs. Nothing here runs code or allocates.
#pragma once

#include "py2cpp/box.h"
#include "py2cpp/byte_block.h"

namespace py2cpp::runtime {

/// Of two strs of the same length.
[[gnu::pure]] bool same_characters(Object a, Object b);

PY2CPP_INLINE bool same_text(Object a, Object b) {
  if (a == b) return true;
  const size_t length = PyUnicode_GET_LENGTH(a);
  if (length != static_cast<size_t>(PyUnicode_GET_LENGTH(b))) return false;
  if (length > block_size || !PyUnicode_IS_COMPACT_ASCII(a) || !PyUnicode_IS_COMPACT_ASCII(b)) {
    return same_characters(a, b);
  }
  return !last_bits(block_before(ascii_data(a) + length) != block_before(ascii_data(b) + length),
                    length);
}

PY2CPP_INLINE char32_t first_char(Object text) {
  if (PyUnicode_IS_COMPACT_ASCII(text)) [[likely]]
    return static_cast<uint8_t>(*ascii_data(text));
  return PyUnicode_READ_CHAR(text, 0);
}

/// Negative, zero or positive.
[[gnu::pure]] int compare_text(Object a, Object b);

[[gnu::pure]] bool search_for_char(Object text, char32_t character);

PY2CPP_INLINE bool has_char(Object text, char32_t character) {
  const size_t length = PyUnicode_GET_LENGTH(text);
  if (length > block_size || !PyUnicode_IS_COMPACT_ASCII(text) || character > INT8_MAX) {
    return search_for_char(text, character);
  }
  return last_bits(block_before(ascii_data(text) + length) == static_cast<char>(character), length);
}

[[gnu::pure]] bool has_text(Object text, Object part);
[[gnu::pure]] int64_t find(Object text, Object part, int64_t start = 0);
[[gnu::pure]] bool starts_with(Object text, Object prefix, int64_t start = 0);
[[gnu::pure]] bool ends_with(Object text, Object suffix);

PY2CPP_INLINE bool ord(Object text, int64_t& result) {
  if (PyUnicode_GET_LENGTH(text) != 1) [[unlikely]]
    return miss("character", "another length");
  result = first_char(text);
  return true;
}

enum class CharClass : uint8_t { Digit, Alpha, Alnum, Space };

template <CharClass Wanted>
PY2CPP_INLINE bool is(char32_t character) {
  const bool is_ascii = character <= INT8_MAX;
  if constexpr (Wanted == CharClass::Digit) {
    return is_ascii ? character - '0' < 10 : Py_UNICODE_ISDIGIT(character);
  } else if constexpr (Wanted == CharClass::Alpha) {
    return is_ascii ? (character | ' ') - 'a' < 26 : Py_UNICODE_ISALPHA(character);
  } else if constexpr (Wanted == CharClass::Alnum) {
    return is_ascii ? is<CharClass::Alpha>(character) || is<CharClass::Digit>(character)
                    : Py_UNICODE_ISALNUM(character);
  } else {
    return Py_UNICODE_ISSPACE(character);
  }
}

/// Whether the text has characters, and all are of the class.
template <CharClass Wanted>
[[gnu::pure]] bool is(Object text);

}  // namespace py2cpp::runtime
