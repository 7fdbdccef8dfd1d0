// Complex numbers as machine values, bit for bit as CPython computes them.
//
// Both parts are always finite. Anything else is left to the interpreter, whose rules for it change
// from version to version.
#pragma once

#include "py2cpp/floats.h"
#include "py2cpp/values.h"

namespace py2cpp::runtime {

struct Complex {
  double real;
  double imag;
};

[[gnu::returns_nonnull]] Object box(Complex number);
PY2CPP_INLINE Object owned_object(Complex number) { return box(number); }
PY2CPP_INLINE Packed<ValueKind::Owned> pack(Complex number) { return {word_of(box(number))}; }

PY2CPP_INLINE bool make_complex(double real, double imag, Complex& result) {
  if (std::isnan((real - real) + (imag - imag))) [[unlikely]]
    return miss("finite complex number", "another");
  result = {real, imag};
  return true;
}

PY2CPP_INLINE bool accept(Complex number, Complex& result) {
  return make_complex(number.real, number.imag, result);
}

PY2CPP_INLINE bool unbox(Object object, Complex& result) {
  if (!PyComplex_CheckExact(object)) [[unlikely]]
    return miss("complex", object);
  const auto [real, imag] = reinterpret_cast<PyComplexObject*>(object)->cval;
  return make_complex(real, imag, result);
}

/// The interpreter's own code, whose compiler may have fused its multiplications and additions.
[[gnu::const]] Complex library_product(Complex a, Complex b);
[[gnu::const]] Complex library_quotient(Complex a, Complex b);

PY2CPP_INLINE Complex product(Complex a, Complex b) {
#ifdef __x86_64__
  return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
#else
  return library_product(a, b);
#endif
}

PY2CPP_INLINE bool add(Complex a, Complex b, Complex& result) {
  return make_complex(a.real + b.real, a.imag + b.imag, result);
}
PY2CPP_INLINE bool sub(Complex a, Complex b, Complex& result) {
  return make_complex(a.real - b.real, a.imag - b.imag, result);
}
PY2CPP_INLINE bool mul(Complex a, Complex b, Complex& result) {
  return accept(product(a, b), result);
}
PY2CPP_INLINE bool true_div(Complex a, Complex b, Complex& result) {
  if (b.real == 0 && b.imag == 0) [[unlikely]]
    return divided_by_zero();
  return accept(library_quotient(a, b), result);
}

/// Before 3.14 a real operand is given an imaginary part of zero, which shows in the signs of
/// zeros.
inline constexpr bool widens_reals = PY_VERSION_HEX < 0x030E0000;

PY2CPP_INLINE bool add(Complex a, double b, Complex& result) {
  return add(a, {b, widens_reals ? 0.0 : -0.0}, result);
}
PY2CPP_INLINE bool sub(Complex a, double b, Complex& result) { return sub(a, {b, 0.0}, result); }
PY2CPP_INLINE bool sub(double a, Complex b, Complex& result) {
  return sub({a, widens_reals ? 0.0 : -0.0}, b, result);
}
PY2CPP_INLINE bool mul(Complex a, double b, Complex& result) {
  return widens_reals ? mul(a, {b, 0.0}, result) : make_complex(a.real * b, a.imag * b, result);
}
PY2CPP_INLINE bool true_div(Complex a, double b, Complex& result) {
  if (widens_reals || b == 0) return true_div(a, {b, 0.0}, result);
  return make_complex(a.real / b, a.imag / b, result);
}

/// By repeated squaring, as CPython takes small whole powers.
PY2CPP_INLINE bool pow(Complex base, int64_t exponent, Complex& result) {
  if (exponent < 1 || exponent > 100) [[unlikely]]
    return miss("exponent from 1 to 100", "another");
  Complex power = {1, 0};
  for (; exponent != 0; exponent >>= 1, base = product(base, base)) {
    if (exponent & 1) power = product(power, base);
  }
  return accept(power, result);
}

PY2CPP_INLINE Complex negated(Complex a) { return {-a.real, -a.imag}; }

PY2CPP_INLINE bool abs(Complex a, double& result) {
  const double length = libm::hypot(a.real, a.imag);
  if (std::isinf(length)) [[unlikely]]
    return outside_domain();
  result = length;
  return true;
}

}  // namespace py2cpp::runtime
