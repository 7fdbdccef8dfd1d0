// Arithmetic on floats, bit for bit as CPython does it.
// An operation misses, and leaves `result` alone, where Python would raise or give another type.
#pragma once

#include <cmath>

#include "py2cpp/integers.h"

namespace py2cpp::runtime {

/// Out of line, so that the C++ compiler cannot replace a call by one that rounds differently.
namespace libm {
[[gnu::const]] double floor_div(double a, double b);
[[gnu::const]] double mod(double a, double b);
[[gnu::const]] double pow(double a, double b);
[[gnu::const]] double hypot(double a, double b);
[[gnu::const]] double sin(double a);
[[gnu::const]] double cos(double a);
[[gnu::const]] double exp(double a);
[[gnu::const]] double log(double a);
}  // namespace libm

PY2CPP_INLINE bool outside_domain() { return miss("float in the function's domain", "another"); }

PY2CPP_INLINE bool true_div(double a, double b, double& result) {
  if (b == 0.0) [[unlikely]]
    return divided_by_zero();
  result = a / b;
  return true;
}

PY2CPP_INLINE bool floor_div(double a, double b, double& result) {
  if (b == 0.0) [[unlikely]]
    return divided_by_zero();
  result = libm::floor_div(a, b);
  return true;
}

PY2CPP_INLINE bool mod(double a, double b, double& result) {
  if (b == 0.0) [[unlikely]]
    return divided_by_zero();
  result = libm::mod(a, b);
  return true;
}

PY2CPP_INLINE bool pow(double a, double b, double& result) {
  const double power = libm::pow(a, b);
  if (!std::isfinite(power) && std::isfinite(a) && std::isfinite(b)) [[unlikely]] {
    return outside_domain();
  }
  result = power;
  return true;
}

PY2CPP_INLINE double min(double a, double b) { return b < a ? b : a; }
PY2CPP_INLINE double max(double a, double b) { return b > a ? b : a; }

PY2CPP_INLINE bool truncate(double a, int64_t& result) {
  if (!(std::fabs(a) < 0x1p63)) [[unlikely]]
    return overflowed();
  result = static_cast<int64_t>(a);
  return true;
}

/// Halves go to the even neighbour.
PY2CPP_INLINE bool round(double a, int64_t& result) {
  if (!(std::fabs(a) < 0x1p63)) [[unlikely]]
    return overflowed();
  result = std::llrint(a);
  return true;
}

PY2CPP_INLINE bool floor(double a, int64_t& result) {
  if (!truncate(a, result)) return false;
  result -= a < static_cast<double>(result);
  return true;
}

PY2CPP_INLINE bool ceil(double a, int64_t& result) {
  if (!truncate(a, result)) return false;
  result += a > static_cast<double>(result);
  return true;
}

PY2CPP_INLINE bool sqrt(double a, double& result) {
  if (a < 0.0) [[unlikely]]
    return outside_domain();
  result = std::sqrt(a);
  return true;
}

PY2CPP_INLINE bool sin(double a, double& result) {
  if (std::isinf(a)) [[unlikely]]
    return outside_domain();
  result = libm::sin(a);
  return true;
}

PY2CPP_INLINE bool cos(double a, double& result) {
  if (std::isinf(a)) [[unlikely]]
    return outside_domain();
  result = libm::cos(a);
  return true;
}

PY2CPP_INLINE bool exp(double a, double& result) {
  const double power = libm::exp(a);
  if (std::isinf(power) && std::isfinite(a)) [[unlikely]]
    return outside_domain();
  result = power;
  return true;
}

PY2CPP_INLINE bool log(double a, double& result) {
  if (a <= 0.0) [[unlikely]]
    return outside_domain();
  result = libm::log(a);
  return true;
}

}  // namespace py2cpp::runtime
