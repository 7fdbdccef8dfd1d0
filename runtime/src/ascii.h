// Reading and making the strs that hold only ASCII, which most are.
#pragma once

#include <string_view>

#include "pools.h"
#include "py2cpp/box.h"
#include "py2cpp/byte_block.h"

namespace py2cpp::runtime::ascii {

/// A new empty str's header, which every other starts as. Set when the pools open.
extern PyASCIIObject header;

PY2CPP_INLINE bool is(Object object) {
  return PyUnicode_CheckExact(object) && PyUnicode_IS_COMPACT_ASCII(object);
}

PY2CPP_INLINE std::string_view view(Object text) {
  return {ascii_data(text), static_cast<size_t>(PyUnicode_GET_LENGTH(text))};
}

PY2CPP_INLINE Object finish(Object text, size_t length) {
  auto& made = *reinterpret_cast<PyASCIIObject*>(text);
  made.length = static_cast<Py_ssize_t>(length);
  constexpr size_t rest = offsetof(PyASCIIObject, hash);
  std::memcpy(&made.hash, &header.hash, sizeof header - rest);
  ascii_data(text)[length] = '\0';
  return text;
}

/// A str with room for this many characters, and nothing set but its type; or null.
PY2CPP_INLINE Object reuse(size_t length) {
  if (length == 0 || length > pools::max_text_length) return null;
  return pools::texts[pools::text_class(length)].take(&PyUnicode_Type);
}

/// A str whose characters are yet to be written, or null with an exception.
PY2CPP_INLINE Object blank(size_t length) {
  Object text = reuse(length);
  return text ? finish(text, length) : PyUnicode_New(static_cast<Py_ssize_t>(length), INT8_MAX);
}

/// Copies without a call, where there are few characters. Gives the end of the copy.
PY2CPP_INLINE char* put(char* place, std::string_view part) {
  const size_t size = part.size();
  const char* from = part.data();
  const auto copy_both_ends = [=]<size_t Width>() {
    std::memcpy(place, from, Width);
    std::memcpy(place + size - Width, from + size - Width, Width);
  };
  if (size < 4) {
    if (size == 0) return place;
    copy_both_ends.operator()<1>();
    place[size / 2] = from[size / 2];
  } else if (size <= 8) {
    copy_both_ends.operator()<4>();
  } else if (size <= 16) {
    copy_both_ends.operator()<8>();
  } else {
    std::memcpy(place, from, size);
  }
  return place + size;
}

/// A new str of part of another, with each block of it passed through `change`.
PY2CPP_INLINE Object changed_copy(std::string_view part, auto change) {
  const size_t size = part.size();
  const auto copy_block = [&](Object text, size_t end) {
    const ByteBlock block = change(block_before(part.data() + end));
    std::memcpy(ascii_data(text) + end - block_size, &block, block_size);
  };
  Object text = reuse(size);
  if (!text && !(text = PyUnicode_New(static_cast<Py_ssize_t>(size), INT8_MAX))) return null;
  if (size == 0) return text;
  for (size_t end = block_size; end < size; end += block_size) copy_block(text, end);
  copy_block(text, size);  // This may spill into the header, which is written last.
  return finish(text, size);
}

/// Part of a str. Like the interpreter, it shares the strs of one character.
PY2CPP_INLINE Object piece(std::string_view part) {
  if (part.size() == 1) return box(static_cast<char32_t>(part[0]));
  return changed_copy(part, [](ByteBlock block) { return block; });
}

/// The same, or the str itself if the part is all of it.
PY2CPP_INLINE Object piece_of(Object text, std::string_view part) {
  return part.size() == view(text).size() ? retain(text) : piece(part);
}

/// The first place from `start` on whose character passes a test of blocks, or the text's size.
PY2CPP_INLINE size_t find_first(std::string_view text, size_t start, auto test) {
  while (start < text.size()) {
    const size_t count = std::min(block_size, text.size() - start);
    const uint32_t passed = last_bits(test(block_before(text.data() + start + count)), count);
    if (passed) return start + __builtin_ctz(passed);
    start += count;
  }
  return text.size();
}

}  // namespace py2cpp::runtime::ascii
