// Operations on NumPy's scalars. The compiler has worked out the dtype of each result.
//
// One misses where NumPy would warn or raise, and leaves `result` alone. Infinities and NaNs that
// only pass through are no error, and neither is one that np.errstate ignores.
#pragma once

#include "py2cpp/numpy/operators.h"

namespace py2cpp::runtime::np {

PY2CPP_INLINE bool left_to_numpy() { return miss("ordinary numbers", "a case for NumPy"); }

template <typename Operator, typename T>
concept IsWatched = std::floating_point<T> && requires { Operator::watched; };

/// Out of line, so that it is asked only after an overflow.
[[gnu::cold, gnu::const]] bool may_wrap(Errors errors);

/// On x86-64 std::isfinite() would need two integer registers, which loops over arrays are short
/// of.
PY2CPP_INLINE bool is_finite(auto value) {
  return !std::isnan(value - value);  // NOLINT(misc-redundant-expression)
}

/// Works out again a result that is not finite. It fits if there is nothing to report.
[[gnu::cold, gnu::const]] Unboxed<float> examine(Watched kind, Errors errors, float a, float b);
[[gnu::cold, gnu::const]] Unboxed<double> examine(Watched kind, Errors errors, double a, double b);

/// The dtype that one of Python's numbers and a T give.
template <typename T>
using WithInt = std::conditional_t<std::same_as<T, bool>, int64_t, T>;
template <typename T>
using WithFloat = std::conditional_t<std::floating_point<T>, T, double>;

/// Whether the result is still a T, given which of Python's numbers `weak` has turned out to be.
template <typename Operator, typename T, typename Weak, typename Other>
PY2CPP_INLINE bool is_as_predicted(Weak weak, Other other) {
  if constexpr (NumPyNumber<Weak> && NumPyNumber<Other>) {
    using Item = typename Other::Item;
    using FromInt =
        std::conditional_t<std::same_as<Operator, true_div>, WithFloat<Item>, WithInt<Item>>;
    if (is_numpy(weak) || !is_numpy(other)) return true;
    return origin_of(weak) == Origin::Int ? std::same_as<FromInt, T>
                                          : std::same_as<WithFloat<Item>, T>;
  } else {
    return true;
  }
}

template <typename Operator, typename T>
PY2CPP_INLINE T evaluate(Trouble& trouble, auto a, auto b) {
  trouble.declined |= !is_as_predicted<Operator, T>(a, b) || !is_as_predicted<Operator, T>(b, a);
  const T left = promote<T>(a, trouble);
  return Operator::of(trouble, left, promote<T>(b, trouble));
}

/// A function takes Python's numbers for float64 or int64, which may not be the predicted dtype.
template <typename Operator, typename T, typename Number>
PY2CPP_INLINE T evaluate(Trouble& trouble, Number a) {
  if constexpr (std::same_as<Operator, isnan>) {
    return value_of(a) != value_of(a);
  } else {
    constexpr bool keeps_int = std::same_as<Operator, absolute> || std::same_as<Operator, ceil> ||
                               std::same_as<Operator, floor>;
    const bool is_alike = origin_of(a) == Origin::Int && keeps_int ? std::same_as<T, int64_t>
                                                                   : std::same_as<T, double>;
    trouble.declined |= !is_numpy(a) && !is_alike;
    return Operator::of(trouble, promote<T>(a, trouble));
  }
}

/// For operands none of which is NumPy's.
template <typename Operator, typename T, typename... Numbers>
[[gnu::noinline]] Unboxed<Mixed<T>> evaluate_in_python(Numbers... numbers) {
  Mixed<T> result{};
  auto attempt = [&](auto outcome, auto... values) {
    if constexpr (requires { Operator::in_python(values..., outcome); }) {
      if (!Operator::in_python(values..., outcome) || std::isnan(outcome)) return false;
      mix(outcome, result);
      return true;
    }
    return false;
  };
  bool fits = false;
  if (((origin_of(numbers) == Origin::Int) && ...)) {
    using Outcome = std::conditional_t<std::same_as<Operator, true_div>, double, int64_t>;
    fits = ((whole_of(numbers) >= 0 || !std::same_as<Numbers, uint64_t>) && ...) &&
           attempt(Outcome{}, whole_of(numbers)...);
  } else if constexpr (std::floating_point<T>) {
    fits = attempt(0.0, static_cast<double>(value_of(numbers))...);
  }
  return {result, fits};
}

template <typename Operator, typename T>
PY2CPP_INLINE bool compute(Errors errors, Scalar<T>& result, auto... numbers) {
  Trouble trouble;
  T value = evaluate<Operator, T>(trouble, numbers...);
  if (trouble.declined || (trouble.wrapped && !may_wrap(errors))) [[unlikely]]
    return left_to_numpy();
  if constexpr (IsWatched<Operator, T>) {
    if (!is_finite(value)) [[unlikely]] {
      const T operands[] = {static_cast<T>(value_of(numbers))...};
      const auto [again, is_silent] =
          examine(Operator::watched, errors, operands[0], operands[sizeof...(numbers) - 1]);
      if (!is_silent || (is_signalling(numbers) || ...)) return left_to_numpy();
      value = again;
    }
  }
  result = {value};
  return true;
}

template <typename Operator, typename T>
PY2CPP_INLINE bool compute(Errors errors, Mixed<T>& result, auto... numbers) {
  if (!(is_numpy(numbers) || ...)) [[unlikely]] {
    const auto [value, fits] = evaluate_in_python<Operator, T>(numbers...);
    if (fits) result = value;
    return fits || miss("ordinary numbers", "a case for the interpreter");
  }
  Scalar<T> value{};
  if (!compute<Operator>(errors, value, numbers...)) [[unlikely]]
    return false;
  mix(value, result);
  return true;
}

/// As a double, after any rounding that its being compared with `other` calls for.
template <typename Number, typename Other>
PY2CPP_INLINE double comparand(Number number, Other other, Trouble& trouble) {
  const auto value = static_cast<double>(value_of(number));
  if (is_numpy(number)) return value;
  // Python compares its own ints with floats exactly, and NumPy may round twice for a float32.
  const bool is_rounded_alike =
      is_numpy(other) && (std::same_as<Other, float64> || std::same_as<Other, Mixed<double>>);
  trouble.declined |=
      !is_rounded_alike && origin_of(number) == Origin::Int && !(std::fabs(value) < 0x1p53);
  if constexpr (std::same_as<Other, Scalar<float>> || std::same_as<Other, Mixed<float>>) {
    if (is_numpy(other)) return convert<float>(value, trouble);
  }
  return value;
}

template <typename Comparison, typename Result, typename A, typename B>
PY2CPP_INLINE Result compared(Trouble& trouble, A a, B b) {
  bool holds = false;
  if constexpr (std::integral<decltype(value_of(a))> && std::integral<decltype(value_of(b))>) {
    using Wide = std::conditional_t<std::same_as<decltype(value_of(a)), uint64_t> ||
                                        std::same_as<decltype(value_of(b)), uint64_t>,
                                    __int128, int64_t>;
    holds = Comparison::of(Wide{value_of(a)}, Wide{value_of(b)});
  } else {
    const double left = comparand(a, b, trouble);
    holds = Comparison::of(left, comparand(b, a, trouble));
  }
  if constexpr (std::same_as<Result, bool_>) {
    return {holds};
  } else {
    return {.whole = holds, .origin = is_numpy(a) || is_numpy(b) ? Origin::NumPy : Origin::Int};
  }
}

template <typename Comparison, typename Result>
PY2CPP_INLINE bool compare(auto a, auto b, Result& result) {
  Trouble trouble;
  const auto outcome = compared<Comparison, Result>(trouble, a, b);
  if (trouble.declined) [[unlikely]]
    return left_to_numpy();
  result = outcome;
  return true;
}

// NOLINTBEGIN(readability-identifier-naming): the IR spells these names.

/// What storing the number in an array of T stores.
struct as_item {
  template <typename T>
  PY2CPP_INLINE static T of(Trouble& trouble, auto number) {
    return item_for<T>(number, trouble);
  }
};

/// What np.uint8(number) and its like give: NumPy's own integers wrap in silence.
struct as_scalar {
  template <typename T, typename Number>
  PY2CPP_INLINE static T of(Trouble& trouble, Number number) {
    if constexpr (std::integral<T> && std::integral<decltype(value_of(number))>) {
      if (is_numpy(number)) return static_cast<T>(value_of(number));
    }
    return item_for<T>(number, trouble);
  }
};

// NOLINTEND(readability-identifier-naming)

template <typename Way, typename T>
PY2CPP_INLINE bool cast(auto number, Scalar<T>& result) {
  Trouble trouble;
  const T value = Way::template of<T>(trouble, number);
  if (trouble.declined) [[unlikely]]
    return left_to_numpy();
  result = {value};
  return true;
}

}  // namespace py2cpp::runtime::np
