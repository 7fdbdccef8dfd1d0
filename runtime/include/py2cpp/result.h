// What a function with an unboxed result returns.
#pragma once

#include "py2cpp/box.h"

namespace py2cpp::runtime {

/// A machine value, an owned object, or an error. It travels in two registers.
template <typename T>
class Result {
 public:
  Result() = default;
  // NOLINTBEGIN(google-explicit-constructor): generated code returns either as it is.
  PY2CPP_INLINE Result(T value) : value_(value), state_(unboxed) {}
  PY2CPP_INLINE Result(Object object) : state_(reinterpret_cast<uintptr_t>(object)) {}
  // NOLINTEND(google-explicit-constructor)

  PY2CPP_INLINE explicit operator bool() const { return state_ != 0; }
  PY2CPP_INLINE bool is_unboxed() const { return state_ == unboxed; }
  PY2CPP_INLINE T value() const { return value_; }
  PY2CPP_INLINE Object object() const { return reinterpret_cast<Object>(state_); }

 private:
  static constexpr uintptr_t unboxed = 1;

  T value_{};
  uintptr_t state_ = 0;
};

/// Uses up the result. Null if it is an error.
template <typename T>
PY2CPP_INLINE Object box(Result<T> result) {
  return result.is_unboxed() ? box(result.value()) : result.object();
}

template <typename T>
PY2CPP_INLINE void release(Result<T> result) {
  if (!result.is_unboxed()) release(result.object());
}

/// The long way to unbox a result, for when it does not hold a `Wanted` already.
template <typename Wanted, typename T>
[[gnu::noinline]] Unboxed<Wanted> unbox_by_object(Result<T> result, bool refuse_nan) {
  Object object = result.is_unboxed() ? box(result.value()) : retain(result.object());
  Wanted value{};
  bool fits = unbox(object, value);
  if constexpr (std::same_as<Wanted, double>) {
    if (fits && refuse_nan) fits = expect_not_nan(value);
  }
  release(object);
  if (fits) release(result);
  return {value, fits};
}

/// Uses up the result only if it succeeds.
template <typename T, typename Wanted>
PY2CPP_INLINE bool unbox(Result<T> result, Wanted& value, bool refuse_nan = false) {
  if constexpr (std::same_as<T, Wanted>) {
    if (result.is_unboxed()) [[likely]] {
      value = result.value();
      return !refuse_nan || expect_not_nan(static_cast<double>(value));
    }
  }
  if constexpr (std::same_as<T, Wanted> && std::same_as<T, int64_t>) {
    // A function that only passes on what it has read returns the object.
    if (is_compact_int(result.object())) {
      value = layout::compact_value(result.object());
      release(result.object());
      return true;
    }
  }
  const Unboxed<Wanted> unboxed = unbox_by_object<Wanted>(result, refuse_nan);
  if (unboxed.fits) value = unboxed.value;
  return unboxed.fits;
}

template <typename T>
PY2CPP_INLINE bool unbox_non_nan(Result<T> result, double& value) {
  return unbox(result, value, /*refuse_nan=*/true);
}

}  // namespace py2cpp::runtime
