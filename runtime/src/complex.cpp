// Boxes complex numbers, and has the interpreter multiply and divide them.
#include "py2cpp/complex.h"

#include "support.h"

namespace py2cpp::runtime {

Object box(Complex number) {
  return support::without_fail([=] { return PyComplex_FromDoubles(number.real, number.imag); });
}

Complex library_product(Complex a, Complex b) {
  const auto [real, imag] = _Py_c_prod({a.real, a.imag}, {b.real, b.imag});
  return {real, imag};
}

Complex library_quotient(Complex a, Complex b) {
  const auto [real, imag] = _Py_c_quot({a.real, a.imag}, {b.real, b.imag});
  return {real, imag};
}

}  // namespace py2cpp::runtime
