// The items of an array.array or a memoryview, whose format is only known at run time.
#pragma once

#include <cmath>
#include <cstring>
#include <utility>

#include "py2cpp/items.h"

namespace py2cpp::runtime {

/// A copy of what a buffer of one dimension says of itself, which holds until unknown code runs.
struct Items {
  /// Calls `use` with a value of the type that an integer format stands for.
  PY2CPP_INLINE bool with_integer(auto use) const {
    if (format == 'B') return use(uint8_t{});
    if (format == 'q') return use(int64_t{});
    if (format == 'i') return use(int32_t{});
    if (format == 'I') return use(uint32_t{});
    if (format == 'Q') return use(uint64_t{});
    if (format == 'H') return use(uint16_t{});
    if (format == 'h') return use(int16_t{});
    return format == 'b' && use(int8_t{});
  }

  /// The item may be unaligned.
  template <typename T>
  PY2CPP_INLINE T load(int64_t index) const {
    T item;
    std::memcpy(&item, first + index * stride, sizeof item);
    return item;
  }
  PY2CPP_INLINE void store(int64_t index, auto item) const {
    std::memcpy(first + index * stride, &item, sizeof item);
  }

  PY2CPP_INLINE bool read(int64_t& result, int64_t index) const {
    if (!locate(index, length)) [[unlikely]]
      return out_of_range();
    return with_integer([&]<typename T>(T /*sample*/) {
             const T item = load<T>(index);
             if (!std::in_range<int64_t>(item)) return false;
             result = static_cast<int64_t>(item);
             return true;
           }) ||
           miss("int of 64 bits", "another item");
  }

  // Versions of Python differ on what becomes of a NaN of four bytes.

  PY2CPP_INLINE bool read(double& result, int64_t index) const {
    if (!locate(index, length)) [[unlikely]]
      return out_of_range();
    if (format != 'd' && (format != 'f' || std::isnan(load<float>(index)))) [[unlikely]]
      return miss("float", "another item");
    result = format == 'd' ? load<double>(index) : load<float>(index);
    return true;
  }

  PY2CPP_INLINE bool write(int64_t value, int64_t index) const {
    if (!locate(index, length)) [[unlikely]]
      return out_of_range();
    return (is_writable && with_integer([&]<typename T>(T /*sample*/) {
              if (!std::in_range<T>(value)) return false;
              store(index, static_cast<T>(value));
              return true;
            })) ||
           miss("int that the buffer takes", "another");
  }

  PY2CPP_INLINE bool write(double value, int64_t index) const {
    if (!locate(index, length)) [[unlikely]]
      return out_of_range();
    const auto narrow = static_cast<float>(value);
    if (!is_writable || (format != 'd' && (format != 'f' || !std::isfinite(narrow)))) [[unlikely]]
      return miss("float that the buffer takes", "another");
    format == 'd' ? store(index, value) : store(index, narrow);
    return true;
  }

  bool operator==(const Items&) const = default;

  char* first;
  int64_t length;
  int64_t stride;  ///< In bytes.
  char format;     ///< As in `struct`, with q and Q for l and L.
  bool is_writable;
};

Unboxed<Items> examine_buffer(Object object);

PY2CPP_INLINE bool peek_items(Object object, Items& result) {
  const auto [items, fits] = examine_buffer(object);
  result = items;
  return fits;
}

}  // namespace py2cpp::runtime
