// The parts of machine arithmetic that are too long, or too delicate, to inline.
#include <bit>

#include "py2cpp/floats.h"

namespace py2cpp::runtime {

int64_t wide_mul_mod(int64_t a, int64_t b, int64_t modulus) {
  const auto remainder = static_cast<int64_t>(__int128_t{a} * b % modulus);
  return rounded_up(remainder, modulus) ? remainder + modulus : remainder;
}

double wide_true_div(int64_t a, int64_t b) {
  // The quotient has at least 63 bits, so its last can stand for everything that was cut off.
  const int shift = 63 + std::countl_zero(magnitude(a));
  const __uint128_t dividend = __uint128_t{magnitude(a)} << shift;
  const __uint128_t quotient = dividend / magnitude(b) | (dividend % magnitude(b) != 0);
  const double size = std::ldexp(static_cast<double>(quotient), -shift);
  return (a < 0) != (b < 0) ? -size : size;
}

namespace libm {
namespace {

/// fmod gives the dividend's sign, where Python gives the divisor's.
bool has_wrong_sign(double remainder, double divisor) {
  return remainder != 0.0 && (remainder < 0.0) != (divisor < 0.0);
}

}  // namespace

double mod(double a, double b) {
  const double remainder = std::fmod(a, b);
  if (remainder == 0.0) return std::copysign(0.0, b);
  return has_wrong_sign(remainder, b) ? remainder + b : remainder;
}

double floor_div(double a, double b) {
  const double remainder = std::fmod(a, b);
  const double nearly_whole = (a - remainder) / b - (has_wrong_sign(remainder, b) ? 1.0 : 0.0);
  if (nearly_whole == 0.0) return std::copysign(0.0, a / b);
  const double below = std::floor(nearly_whole);
  return nearly_whole - below > 0.5 ? below + 1.0 : below;
}

double pow(double a, double b) {
  // Python passes a NaN through untouched, where libm may change its sign.
  if (b == 0.0 || a == 1.0) return 1.0;
  if (std::isnan(a)) return a;
  return std::isnan(b) ? b : std::pow(a, b);
}

double hypot(double a, double b) { return std::hypot(a, b); }
double sin(double a) { return std::sin(a); }
double cos(double a) { return std::cos(a); }
double exp(double a) { return std::exp(a); }
double log(double a) { return std::isnan(a) ? a : std::log(a); }

}  // namespace libm
}  // namespace py2cpp::runtime
