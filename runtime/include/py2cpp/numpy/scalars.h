// NumPy's scalars as machine values, and their boxes.
#pragma once

#include "py2cpp/numpy/library.h"
#include "py2cpp/values.h"

namespace py2cpp::runtime {

/// The value of an np.float64, an np.uint8 or their like.
template <typename T>
struct Scalar {
  using Item = T;
  T value;
};

/// Wide enough to leave a Mixed no padding, which would be copied through memory.
enum class Origin : uint32_t { NumPy, Int, Float };

/// Either that or one of Python's own numbers, as a variable is that starts at `0` or `0.0` and has
/// items added to it. Beside an integer dtype that is an int, and beside np.bool a bool.
template <typename T>
struct Mixed {
  using Item = T;
  int64_t whole;  ///< The number, if it is an integer or a bool.
  double real;    ///< The number, if T is a float; but not NumPy's float32.
  float single;   ///< The number as a float32, if T is that.
  Origin origin;
};

template <typename T>
concept NumPyNumber =
    std::same_as<T, Scalar<typename T::Item>> || std::same_as<T, Mixed<typename T::Item>>;

namespace np {

using bool_ = Scalar<bool>;
using int8 = Scalar<int8_t>;
using int16 = Scalar<int16_t>;
using int32 = Scalar<int32_t>;
using int64 = Scalar<int64_t>;
using uint8 = Scalar<uint8_t>;
using uint16 = Scalar<uint16_t>;
using uint32 = Scalar<uint32_t>;
using uint64 = Scalar<uint64_t>;
using float32 = Scalar<float>;
using float64 = Scalar<double>;

template <typename Number>
using OrPython = Mixed<typename Number::Item>;

/// A scalar object whose value is yet to be set.
[[gnu::returns_nonnull]] Object new_scalar(int type_number);

// These two take any number, NumPy's or Python's.

template <typename Number>
PY2CPP_INLINE auto value_of(Number number) {
  if constexpr (!NumPyNumber<Number>) {
    return number;
  } else if constexpr (requires { number.value; }) {
    return number.value;
  } else if constexpr (std::same_as<Number, Mixed<double>>) {
    return number.real;
  } else if constexpr (std::same_as<Number, Mixed<float>>) {
    return number.origin == Origin::NumPy ? number.single : number.real;
  } else {
    return number.whole;
  }
}

template <typename Number>
PY2CPP_INLINE Origin origin_of(Number number) {
  if constexpr (!NumPyNumber<Number>) {
    return std::floating_point<Number> ? Origin::Float : Origin::Int;
  } else if constexpr (requires { number.origin; }) {
    return number.origin;
  } else {
    return Origin::NumPy;
  }
}

PY2CPP_INLINE bool is_numpy(auto number) { return origin_of(number) == Origin::NumPy; }

template <typename Number, typename T>
PY2CPP_INLINE void mix(Number number, Mixed<T>& result) {
  const auto value = value_of(number);
  result = {.origin = origin_of(number)};
  if constexpr (std::integral<decltype(value)>) result.whole = value;
  if constexpr (std::same_as<T, float>) result.single = static_cast<float>(value);
  if constexpr (std::floating_point<T> && !std::same_as<Number, float32>)
    result.real = static_cast<double>(value);
}

template <typename Dtype>
PY2CPP_INLINE OrPython<Dtype> mixed(auto number) {
  OrPython<Dtype> result{};
  mix(number, result);
  return result;
}

/// The value of a number whose origin is Int.
template <typename Number>
PY2CPP_INLINE int64_t whole_of(Number number) {
  if constexpr (std::integral<decltype(value_of(number))>) {
    return static_cast<int64_t>(value_of(number));
  } else if constexpr (requires { number.whole; }) {
    return number.whole;
  } else {
    return 0;
  }
}

PY2CPP_INLINE bool truth(NumPyNumber auto number) { return value_of(number) != 0; }

}  // namespace np

template <typename T>
[[gnu::noinline, gnu::returns_nonnull]] Object box(Scalar<T> number) {
  if constexpr (std::same_as<T, bool>) return retain(np::library.truths[number.value]);
  Object object = np::new_scalar(np::type_number<T>);
  reinterpret_cast<np::ScalarObject<T>*>(object)->value = number.value;
  return object;
}

template <typename T>
[[gnu::noinline, gnu::returns_nonnull]] Object box_mixed(int64_t whole, double real, float single,
                                                         Origin origin) {
  if (origin == Origin::Float) return box(real);
  if (origin == Origin::Int) return std::same_as<T, bool> ? box(whole != 0) : box(whole);
  if constexpr (std::same_as<T, float>) return box(np::float32{single});
  return box(Scalar<T>{std::floating_point<T> ? static_cast<T>(real) : static_cast<T>(whole)});
}

/// Passes the parts, so that the whole can stay in registers.
template <typename T>
PY2CPP_INLINE Object box(Mixed<T> number) {
  return box_mixed<T>(number.whole, number.real, number.single, number.origin);
}

PY2CPP_INLINE Object owned_object(NumPyNumber auto number) { return box(number); }

template <NumPyNumber Number>
PY2CPP_INLINE Packed<ValueKind::Owned> pack(Number number) {
  return {word_of(box(number))};
}

template <typename T>
PY2CPP_INLINE bool unbox(Object object, Scalar<T>& result) {
  PyTypeObject* const& type = np::library.scalar_types[np::type_number<T>];
  if (!Py_IS_TYPE(object, type)) [[unlikely]] {
    if (!np::expect_library()) return false;
    if (!Py_IS_TYPE(object, type)) return miss(type->tp_name, object);
  }
  result = {reinterpret_cast<np::ScalarObject<T>*>(object)->value};
  return true;
}

template <typename T>
PY2CPP_INLINE bool unbox(Object object, Mixed<T>& result) {
  auto take = [&](auto number) {
    const bool fits = unbox(object, number);
    if (fits) np::mix(number, result);
    return fits;
  };
  if constexpr (std::same_as<T, bool>) {
    if (PyBool_Check(object)) return take(false);
  } else if (is_int(object)) {
    return take(int64_t{});
  }
  if constexpr (std::floating_point<T>) {
    if (is_float(object)) return take(0.0);
  }
  return take(Scalar<T>{});
}

namespace np {

PY2CPP_INLINE bool expect_not_nan(NumPyNumber auto number) {
  return runtime::expect_not_nan(value_of(number));
}

template <NumPyNumber Number>
PY2CPP_INLINE bool unbox_non_nan(Object object, Number& result) {
  Number number{};
  if (!unbox(object, number) || !expect_not_nan(number)) [[unlikely]]
    return false;
  result = number;
  return true;
}

}  // namespace np
}  // namespace py2cpp::runtime
