// Unchecked access to flat lists, text and bytes, for the rounds of a loop that cannot leave them.
#pragma once

#include "py2cpp/buffers.h"
#include "py2cpp/flat_lists.h"

namespace py2cpp::runtime {

/// The items of a sequence. It is empty unless they are machine values of this type. Bytes count
/// as characters.
template <typename T>
class View {
 public:
  View() = default;

  PY2CPP_INLINE explicit View(Object sequence) {
    if constexpr (is_text) {
      if (is_buffer(sequence)) {
        items_ = bytes_of(sequence);
        size_ = Py_SIZE(sequence);
      } else if (is_str(sequence) && PyUnicode_KIND(sequence) == PyUnicode_1BYTE_KIND) {
        items_ = PyUnicode_1BYTE_DATA(sequence);
        size_ = str_length(sequence);
      }
    } else {
      if (!is_list(sequence) && !Py_IS_TYPE(sequence, &detached_list_type)) return;
      if (!is_flat_with<T>(sequence)) return;
      items_ = flat_items<T>(sequence);
      size_ = list_length(sequence);
    }
  }

  PY2CPP_INLINE int64_t size() const { return size_; }
  PY2CPP_INLINE T at(int64_t index) const { return items_[index]; }
  PY2CPP_INLINE void set(int64_t index, T value) const { items_[index] = value; }

 private:
  static constexpr bool is_text = std::same_as<T, char32_t>;

  std::conditional_t<is_text, const uint8_t, T>* items_ = nullptr;
  int64_t size_ = 0;
};

// Once an offset is not modest, it stays so.
PY2CPP_INLINE int64_t offset_add(int64_t a, int64_t b) {
  return is_modest(a) && is_modest(b) ? a + b : INT64_MAX;
}
PY2CPP_INLINE int64_t offset_sub(int64_t a, int64_t b) {
  return is_modest(a) && is_modest(b) ? a - b : INT64_MAX;
}

/// Brings a limit for the loop nearer, so that up to it each item plus the offset is in the view.
template <typename T>
PY2CPP_INLINE int64_t clip(const Range& loop, int64_t limit, View<T> view, int64_t offset) {
  return is_modest(offset) ? loop.limit_within(limit, -offset, view.size() - offset)
                           : loop.limit_within(limit, 0, 0);
}

}  // namespace py2cpp::runtime
