// Arithmetic on ints that fit in 64 bits, and on their low 64 bits.
// A checked operation misses where Python would raise, or give a result that does not fit.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

PY2CPP_INLINE bool overflowed() { return miss("int of 64 bits", "larger int"); }
PY2CPP_INLINE bool divided_by_zero() { return miss("divisor", "zero"); }
PY2CPP_INLINE bool negative_shift() { return miss("shift count", "negative int"); }

// A miss leaves `result` alone: it may be an operand that the exit hands to the interpreter.

PY2CPP_INLINE bool add(int64_t a, int64_t b, int64_t& result) {
  int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) [[unlikely]]
    return overflowed();
  result = sum;
  return true;
}

PY2CPP_INLINE bool sub(int64_t a, int64_t b, int64_t& result) {
  int64_t difference = 0;
  if (__builtin_sub_overflow(a, b, &difference)) [[unlikely]]
    return overflowed();
  result = difference;
  return true;
}

PY2CPP_INLINE bool mul(int64_t a, int64_t b, int64_t& result) {
  int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) [[unlikely]]
    return overflowed();
  result = product;
  return true;
}

PY2CPP_INLINE bool neg(int64_t a, int64_t& result) { return sub(0, a, result); }

PY2CPP_INLINE bool abs(int64_t a, int64_t& result) {
  if (a == INT64_MIN) [[unlikely]]
    return overflowed();
  result = a < 0 ? -a : a;
  return true;
}

PY2CPP_INLINE bool is_known_power_of_two(int64_t a) {
  return __builtin_constant_p(a) && a > 0 && (a & (a - 1)) == 0;
}

/// Whether C++, which rounds toward zero, gave a quotient one above Python's.
PY2CPP_INLINE bool rounded_up(int64_t remainder, int64_t divisor) {
  return divisor > 0 ? remainder < 0 : remainder > 0;
}

PY2CPP_INLINE bool floor_div(int64_t a, int64_t b, int64_t& result) {
  if (b == 0) [[unlikely]]
    return divided_by_zero();
  if (b == -1) [[unlikely]]
    return neg(a, result);
  result = is_known_power_of_two(b) ? a >> __builtin_ctzll(b) : a / b - rounded_up(a % b, b);
  return true;
}

PY2CPP_INLINE bool mod(int64_t a, int64_t b, int64_t& result) {
  if (b == 0) [[unlikely]]
    return divided_by_zero();
  if (is_known_power_of_two(b)) {
    result = a & (b - 1);
    return true;
  }
  const int64_t remainder = b == -1 ? 0 : a % b;
  result = rounded_up(remainder, b) ? remainder + b : remainder;
  return true;
}

[[gnu::const]] int64_t wide_mul_mod(int64_t a, int64_t b, int64_t modulus);

/// a * b % modulus, however large the product.
PY2CPP_INLINE bool mul_mod(int64_t a, int64_t b, int64_t modulus, int64_t& result) {
  if (modulus == 0) [[unlikely]]
    return divided_by_zero();
  int64_t product = 0;
  if (!__builtin_mul_overflow(a, b, &product)) [[likely]]
    return mod(product, modulus, result);
  result = wide_mul_mod(a, b, modulus);
  return true;
}

PY2CPP_INLINE bool is_exact_as_double(int64_t a) {
  constexpr int64_t limit = int64_t{1} << 53;
  return a >= -limit && a <= limit;
}

/// Rounds once, where converting the operands first would round three times.
[[gnu::const]] double wide_true_div(int64_t a, int64_t b);

PY2CPP_INLINE bool true_div(int64_t a, int64_t b, double& result) {
  if (b == 0) [[unlikely]]
    return divided_by_zero();
  if (is_exact_as_double(a) && is_exact_as_double(b)) [[likely]] {
    result = static_cast<double>(a) / static_cast<double>(b);
  } else {
    result = wide_true_div(a, b);
  }
  return true;
}

inline bool pow(int64_t base, int64_t exponent, int64_t& result) {
  if (exponent < 0) [[unlikely]]
    return miss("exponent", "negative int");
  int64_t power = 1;
  while (true) {
    if ((exponent & 1) && !mul(power, base, power)) return false;
    exponent >>= 1;
    if (exponent == 0) break;
    if (!mul(base, base, base)) return false;
  }
  result = power;
  return true;
}

PY2CPP_INLINE bool lshift(int64_t a, int64_t count, int64_t& result) {
  if (count < 0) [[unlikely]]
    return negative_shift();
  const int64_t shifted = a << (count & 63);
  if (count > 63 ? a != 0 : shifted >> count != a) [[unlikely]]
    return overflowed();
  result = shifted;
  return true;
}

PY2CPP_INLINE bool rshift(int64_t a, int64_t count, int64_t& result) {
  if (count < 0) [[unlikely]]
    return negative_shift();
  result = a >> (count > 63 ? 63 : count);
  return true;
}

PY2CPP_INLINE int64_t min(int64_t a, int64_t b) { return b < a ? b : a; }
PY2CPP_INLINE int64_t max(int64_t a, int64_t b) { return b > a ? b : a; }
PY2CPP_INLINE int64_t min(int64_t a, int64_t b, int64_t c) { return min(min(a, b), c); }
PY2CPP_INLINE int64_t max(int64_t a, int64_t b, int64_t c) { return max(max(a, b), c); }

// Words: ints from 0 to 2**64 - 1.

PY2CPP_INLINE uint64_t low_bits(int64_t a) { return static_cast<uint64_t>(a); }
PY2CPP_INLINE uint64_t low_bits(uint64_t a) { return a; }
PY2CPP_INLINE uint64_t low_bits(std::same_as<bool> auto a) { return a; }
[[gnu::pure]] uint64_t low_bits(Object big);

PY2CPP_INLINE bool to_word(int64_t a, uint64_t& result) {
  if (a < 0) [[unlikely]]
    return miss("unsigned int", "negative int");
  result = low_bits(a);
  return true;
}

PY2CPP_INLINE uint64_t wrapping_add(uint64_t a, uint64_t b) { return a + b; }
PY2CPP_INLINE uint64_t wrapping_sub(uint64_t a, uint64_t b) { return a - b; }
PY2CPP_INLINE uint64_t wrapping_mul(uint64_t a, uint64_t b) { return a * b; }
PY2CPP_INLINE uint64_t wrapping_bit_and(uint64_t a, uint64_t b) { return a & b; }
PY2CPP_INLINE uint64_t wrapping_bit_or(uint64_t a, uint64_t b) { return a | b; }
PY2CPP_INLINE uint64_t wrapping_bit_xor(uint64_t a, uint64_t b) { return a ^ b; }
PY2CPP_INLINE uint64_t wrapping_lshift(uint64_t a, uint64_t count) {
  return count > 63 ? 0 : a << count;
}

PY2CPP_INLINE uint64_t magnitude(int64_t a) { return a < 0 ? 0 - low_bits(a) : low_bits(a); }

/// No sum of a few such ints and lengths overflows.
PY2CPP_INLINE bool is_modest(int64_t a) { return magnitude(a) < uint64_t{1} << 60; }

PY2CPP_INLINE bool word_rshift(uint64_t a, int64_t count, uint64_t& result) {
  if (count < 0) [[unlikely]]
    return negative_shift();
  result = count > 63 ? 0 : a >> count;
  return true;
}

PY2CPP_INLINE bool word_mod(uint64_t a, int64_t b, int64_t& result) {
  if (b == 0) [[unlikely]]
    return divided_by_zero();
  const auto remainder = static_cast<int64_t>(a % magnitude(b));
  result = rounded_up(remainder, b) ? remainder + b : remainder;
  return true;
}

// Exact ints of any size. These miss if memory runs out.

Object big_add(Object a, Object b);
Object big_sub(Object a, Object b);
Object big_mul(Object a, Object b);
Object big_and(Object a, Object b);
Object big_or(Object a, Object b);
Object big_xor(Object a, Object b);
Object big_lshift(Object a, int64_t count);

}  // namespace py2cpp::runtime
