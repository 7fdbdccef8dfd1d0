// The items of an array.array or a memoryview, whose format is only known at run time.
#pragma once

#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "py2cpp/items.h"
#include "py2cpp/loop.h"

namespace py2cpp::runtime {

/// A copy of what a buffer says of itself, which holds until unknown code runs.
struct Items {
  static constexpr int highest_rank = 3;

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

  PY2CPP_INLINE bool find(char*& place, auto... indexes) const {
    if (rank != sizeof...(indexes)) [[unlikely]]
      return miss("buffer with that many dimensions", "another");
    place = first;
    int axis = 0;
    for (int64_t index : {int64_t{indexes}...}) {
      if (!locate(index, extents[axis])) [[unlikely]]
        return out_of_range();
      place += index * strides[axis++];
    }
    return true;
  }

  /// The item may be unaligned.
  template <typename T>
  PY2CPP_INLINE static T load(const char* place) {
    T item;
    std::memcpy(&item, place, sizeof item);
    return item;
  }
  PY2CPP_INLINE static void store(char* place, auto item) {
    std::memcpy(place, &item, sizeof item);
  }

  PY2CPP_INLINE bool read(int64_t& result, auto... indexes) const {
    char* place = nullptr;
    if (!find(place, indexes...)) [[unlikely]]
      return false;
    return with_integer([&]<typename T>(T /*sample*/) {
             const T item = load<T>(place);
             if (!std::in_range<int64_t>(item)) return false;
             result = static_cast<int64_t>(item);
             return true;
           }) ||
           miss("int of 64 bits", "another item");
  }

  // Versions of Python differ on what becomes of a NaN of four bytes.

  PY2CPP_INLINE bool read(double& result, auto... indexes) const {
    char* place = nullptr;
    if (!find(place, indexes...)) [[unlikely]]
      return false;
    if (format != 'd' && (format != 'f' || std::isnan(load<float>(place)))) [[unlikely]]
      return miss("float", "another item");
    result = format == 'd' ? load<double>(place) : load<float>(place);
    return true;
  }

  PY2CPP_INLINE bool write(int64_t value, auto... indexes) const {
    char* place = nullptr;
    if (!find(place, indexes...)) [[unlikely]]
      return false;
    return (is_writable && with_integer([&]<typename T>(T /*sample*/) {
              if (!std::in_range<T>(value)) return false;
              store(place, static_cast<T>(value));
              return true;
            })) ||
           miss("int that the buffer takes", "another");
  }

  PY2CPP_INLINE bool write(double value, auto... indexes) const {
    char* place = nullptr;
    if (!find(place, indexes...)) [[unlikely]]
      return false;
    const auto narrow = static_cast<float>(value);
    if (!is_writable || (format != 'd' && (format != 'f' || !std::isfinite(narrow)))) [[unlikely]]
      return miss("float that the buffer takes", "another");
    format == 'd' ? store(place, value) : store(place, narrow);
    return true;
  }

  /// The next item must be a T that is no NaN, since there is no exit between here and current().
  template <typename T>
  PY2CPP_INLINE bool advance(Loop& loop, bool& has_item) const {
    const int64_t next = loop.index() + 1;
    T item{};
    if (next < extents[0] && !(read(item, next) && (!std::isnan(item) || miss("number", "NaN"))))
      return false;
    has_item = loop.advance_below(extents[0]);
    return true;
  }

  template <typename T>
  PY2CPP_INLINE T current(const Loop& loop) const {
    T item{};
    read(item, loop.index());
    return item;
  }

  bool operator==(const Items&) const = default;

  char* first;
  std::array<int64_t, highest_rank> extents;
  std::array<int64_t, highest_rank> strides;  ///< In bytes.
  int rank;
  char format;  ///< As in `struct`, with q and Q for l and L.
  bool is_writable;
};

Unboxed<Items> examine_buffer(Object object);

PY2CPP_INLINE bool peek_items(Object object, Items& result) {
  const auto [items, fits] = examine_buffer(object);
  result = items;
  return fits;
}

PY2CPP_INLINE bool expect_flat(const Items& items) {
  return items.rank == 1 || miss("buffer with that many dimensions", "another");
}

}  // namespace py2cpp::runtime
