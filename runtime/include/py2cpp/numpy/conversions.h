// Conversions between numbers, where they are as NumPy makes them and it has nothing to report.
//
// None of these branches. Each notes in a Trouble that its result must not be used.
#pragma once

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "py2cpp/numpy/scalars.h"

namespace py2cpp::runtime::np {

/// Its flags are words, so that Clang can gather them across the lanes of a vector.
struct Trouble {
  uint32_t declined = 0;  ///< It is for NumPy or the interpreter to do.
  uint32_t wrapped = 0;   ///< An integer overflowed, which matters unless that is ignored.
};

template <std::floating_point T>
using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

/// The kind of NaN that raises `invalid` wherever it is used.
template <typename T>
PY2CPP_INLINE bool is_signalling(T value) {
  if constexpr (std::floating_point<T>) {
    constexpr Bits<T> quiet = Bits<T>{1} << (std::numeric_limits<T>::digits - 2);
    return std::isnan(value) && (std::bit_cast<Bits<T>>(value) & quiet) == 0;
  } else if constexpr (std::same_as<T, Mixed<float>>) {
    return is_signalling(value.single);
  } else if constexpr (NumPyNumber<T>) {
    return is_signalling(value_of(value));
  } else {
    return false;
  }
}

/// Whether a double has the same value.
template <typename T>
PY2CPP_INLINE bool is_exact_as_double(T value) {
  constexpr int64_t limit = int64_t{1} << 53;
  if constexpr (std::integral<T> && sizeof(T) == 8) {
    return std::cmp_less_equal(value, limit) && std::cmp_greater_equal(value, -limit);
  } else {
    return true;
  }
}

template <std::integral T, typename From>
PY2CPP_INLINE T convert_to_integer(From value, Trouble& trouble) {
  if constexpr (std::floating_point<From> && std::same_as<T, int64_t>) {
    const bool fits = std::fabs(value) < 0x1p63;
    trouble.declined |= !fits;
    return static_cast<T>(fits ? value : 0);
  } else if constexpr (std::floating_point<From>) {
    using Limits = std::numeric_limits<T>;
    const double wide = value;
    const bool fits =
        wide >= static_cast<double>(Limits::min()) && wide < static_cast<double>(Limits::max()) + 1;
    trouble.declined |= !fits;
    return static_cast<T>(fits ? wide : 0);
  } else {
    trouble.declined |= !std::in_range<T>(+value);
    return static_cast<T>(value);
  }
}

template <std::floating_point T, typename From>
PY2CPP_INLINE T convert_to_float(From value, Trouble& trouble) {
  const auto result = static_cast<T>(value);
  if constexpr (std::same_as<T, float> && std::same_as<From, double>) {
    trouble.declined |= std::isinf(result) && !std::isinf(value);
  } else if constexpr (std::same_as<T, float>) {
    trouble.declined |= !is_exact_as_double(value);  // NumPy may round twice.
  }
  return result;
}

template <typename T, typename From>
PY2CPP_INLINE T convert(From value, Trouble& trouble) {
  if constexpr (std::same_as<T, bool>) {
    return value != 0;
  } else if constexpr (std::integral<T>) {
    return convert_to_integer<T>(value, trouble);
  } else {
    return convert_to_float<T>(value, trouble);
  }
}

/// An operand of arithmetic in a type that its own dtype is promoted to.
template <typename T, typename Number>
PY2CPP_INLINE T promote(Number number, Trouble& trouble) {
  Trouble if_weak;
  const T result = convert<T>(value_of(number), if_weak);
  trouble.declined |= !is_numpy(number) && if_weak.declined;
  if constexpr (std::same_as<Number, Mixed<float>> && std::same_as<T, float>) {
    trouble.declined |= number.origin == Origin::Int && !is_exact_as_double(number.whole);
    return number.single;
  }
  return result;
}

/// What an array of T would hold for the number.
template <typename T, typename Number>
PY2CPP_INLINE T item_for(Number number, Trouble& trouble) {
  if constexpr (std::same_as<Number, Mixed<float>>) {
    if (is_numpy(number)) return item_for<T>(Scalar<float>{number.single}, trouble);
  }
  const auto value = value_of(number);
  if constexpr (!std::same_as<const T, decltype(value)>) {
    trouble.declined |= (std::floating_point<T> || std::same_as<T, bool>) && is_signalling(value);
    trouble.declined |= origin_of(number) == Origin::Int && NumPyNumber<Number> &&
                        std::floating_point<decltype(value)> &&
                        !is_exact_as_double(whole_of(number));
  }
  return convert<T>(value, trouble);
}

/// float(number), and what the functions of `math` take.
PY2CPP_INLINE double to_float(NumPyNumber auto number) {
  return static_cast<double>(value_of(number));
}

/// int(number), and the index that one of an integer dtype stands for.
PY2CPP_INLINE bool to_int(NumPyNumber auto number, int64_t& result) {
  Trouble trouble;
  const auto value = item_for<int64_t>(number, trouble);
  if (trouble.declined) [[unlikely]]
    return miss("number that fits in 64 bits", "another");
  result = value;
  return true;
}

}  // namespace py2cpp::runtime::np
