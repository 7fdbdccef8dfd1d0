// The arguments of a call, and which of them the callee takes over.
//
// When Python calls Python, the callee's frame gets the caller's references. So a temporary dies as
// soon as its parameter is deleted, and otherwise in its turn among the callee's locals.
#pragma once

#include "py2cpp/interpreter.h"

namespace py2cpp::runtime {

/// An object whose reference is handed over. It may be null.
struct Stolen {
  // NOLINTNEXTLINE(google-explicit-constructor): it is passed as the object that it is.
  PY2CPP_INLINE operator Object() const { return object; }

  Object object;
};
PY2CPP_INLINE Stolen stolen(Object object) { return {object}; }

/// The places of the arguments that are handed over.
class Given {
 public:
  /// Only this many places are told apart, which is enough for a call without `*` or `**`. Later
  /// places are as the last of these.
  static constexpr size_t places = 31;

  constexpr Given() = default;
  PY2CPP_INLINE constexpr explicit Given(uint32_t bits) : bits_(bits & ((1U << places) - 1)) {}

  PY2CPP_INLINE static constexpr Given all() { return Given(UINT32_MAX); }

  PY2CPP_INLINE constexpr uint32_t bits() const { return bits_; }
  PY2CPP_INLINE constexpr bool any() const { return bits_ != 0; }
  PY2CPP_INLINE constexpr bool has(size_t place) const { return (bits_ & bit(place)) != 0; }
  PY2CPP_INLINE constexpr void add(size_t place) { bits_ |= bit(place); }

  PY2CPP_INLINE constexpr Given without_first() const {
    return Given(bits_ >> 1 | (bits_ & bit(places)));
  }
  /// With one more in front, which is handed over.
  PY2CPP_INLINE constexpr Given with_new_first() const { return Given(bits_ << 1 | 1); }

 private:
  PY2CPP_INLINE static constexpr uint32_t bit(size_t place) {
    return 1U << (place < places ? place : places - 1);
  }

  uint32_t bits_ = 0;
};

template <typename... Types>
inline constexpr Given given_among;
template <typename First, typename... Rest>
inline constexpr Given given_among<First, Rest...>{given_among<Rest...>.bits() << 1 |
                                                   std::same_as<First, Stolen>};

/// The values for any keywords come last, and are counted.
struct Arguments {
  PY2CPP_INLINE void release_given() const {
    for (size_t step = 0; given.any() && step < count; ++step) {
      const size_t place = release_order(step, count);
      if (given.has(place)) release_if_bound(items[place]);
    }
  }

  Object* items;
  uint32_t count;
  Given given = {};
};

}  // namespace py2cpp::runtime
