// Exact arithmetic between words and ints, and the low bits of results that are larger than either.
#pragma once

#include <utility>

#include "py2cpp/values.h"

namespace py2cpp::runtime {

PY2CPP_INLINE bool to_int(uint64_t a, int64_t& result) {
  if (a > INT64_MAX) [[unlikely]]
    return overflowed();
  result = static_cast<int64_t>(a);
  return true;
}

// Each operand of these is an int64_t or a uint64_t.

PY2CPP_INLINE bool word_lt(auto a, auto b) { return std::cmp_less(a, b); }
PY2CPP_INLINE bool word_le(auto a, auto b) { return std::cmp_less_equal(a, b); }
PY2CPP_INLINE bool word_eq(auto a, auto b) { return std::cmp_equal(a, b); }
PY2CPP_INLINE bool word_ne(auto a, auto b) { return std::cmp_not_equal(a, b); }
PY2CPP_INLINE bool word_gt(auto a, auto b) { return std::cmp_greater(a, b); }
PY2CPP_INLINE bool word_ge(auto a, auto b) { return std::cmp_greater_equal(a, b); }

PY2CPP_INLINE bool keep_word(bool is_lost, const uint64_t& value, uint64_t& result) {
  if (is_lost) [[unlikely]]
    return miss("unsigned int of 64 bits", "another int");
  result = value;
  return true;
}

PY2CPP_INLINE bool word_add(auto a, auto b, uint64_t& result) {
  uint64_t sum = 0;
  return keep_word(__builtin_add_overflow(a, b, &sum), sum, result);
}

PY2CPP_INLINE bool word_sub(auto a, auto b, uint64_t& result) {
  uint64_t difference = 0;
  return keep_word(__builtin_sub_overflow(a, b, &difference), difference, result);
}

PY2CPP_INLINE bool word_mul(auto a, auto b, uint64_t& result) {
  uint64_t product = 0;
  return keep_word(__builtin_mul_overflow(a, b, &product), product, result);
}

PY2CPP_INLINE bool word_lshift(auto a, auto count, uint64_t& result) {
  if (low_bits(count) > 63) [[unlikely]]
    return miss("shift count below 64", "another");
  return word_mul(a, uint64_t{1} << count, result);
}

PY2CPP_INLINE bool expect_natural_division(auto a, auto b) {
  return (word_ge(a, 0) && word_gt(b, 0)) || miss("division of positive ints", "another");
}

PY2CPP_INLINE bool word_floor_div(auto a, auto b, uint64_t& result) {
  if (!expect_natural_division(a, b)) [[unlikely]]
    return false;
  result = low_bits(a) / low_bits(b);
  return true;
}

PY2CPP_INLINE bool word_remainder(auto a, auto b, uint64_t& result) {
  if (!expect_natural_division(a, b)) [[unlikely]]
    return false;
  result = low_bits(a) % low_bits(b);
  return true;
}

/// Of `a * b >> count`.
template <typename A, typename B>
PY2CPP_INLINE uint64_t product_bits(A a, B b, uint64_t count) {
  using Wide =
      std::conditional_t<std::is_signed_v<A> || std::is_signed_v<B>, __int128_t, __uint128_t>;
  const Wide product = Wide{a} * Wide{b};
  return static_cast<uint64_t>(count < 128 ? product >> count : product >> 127 >> 1);
}

// Ints that compiled code does without, unless it exits.

PY2CPP_INLINE bool shift_count(int64_t count, uint64_t& result) {
  constexpr uint64_t longest = 1 << 16;
  if (low_bits(count) > longest) [[unlikely]]
    return miss("small shift count", "another");
  result = low_bits(count);
  return true;
}

/// These miss if memory runs out.
Object big_shift_left(Object a, uint64_t count);
Object big_shift_right(Object a, uint64_t count);

/// Applies one of int's own operators. What a signal handler raises meanwhile is raised later.
[[gnu::cold]] Object compute_without_fail(binaryfunc operation, Object a, Object b);
[[gnu::cold]] Object evaluate_formula(const char* formula, Values operands);

/// In the formula, `v` pushes the next operand. Each of `asmnoxlr` replaces two values with the
/// result of +, -, *, &, |, ^, << or >>.
template <typename... Types>
PY2CPP_INLINE Object remake_int(const char* formula, Types... operands) {
  return evaluate_formula(formula, Pack<Types...>(operands...).values());
}

}  // namespace py2cpp::runtime
