// Arithmetic on exact ints of any size, which never raises.
#include <algorithm>
#include <span>

#include "py2cpp/integers.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using Digits = std::span<const digit>;

/// Above this many digits in both factors, the interpreter's Karatsuba method is the faster.
constexpr size_t schoolbook_limit = 70;

const PyNumberMethods& int_methods() { return *PyLong_Type.tp_as_number; }

Digits digits_of(Object number) {
  return {layout::digits(number), magnitude(layout::signed_size(number))};
}

int raise_again(void* exception) {
  auto* error = static_cast<Object>(exception);
  PyErr_Restore(retain(PyExceptionInstance_Class(error)), error, PyException_GetTraceback(error));
  return -1;
}

/// A long multiplication runs signal handlers. What one raises must survive the exit.
void postpone_exception() {
  Object type = null;
  Object value = null;
  Object traceback = null;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  if (traceback) PyException_SetTraceback(value, traceback);
  Py_AddPendingCall(raise_again, value);
  release(type);
  release_if_bound(traceback);
}

[[gnu::cold]] Object give_up() {
  if (PyErr_ExceptionMatches(PyExc_MemoryError) || PyErr_ExceptionMatches(PyExc_OverflowError)) {
    PyErr_Clear();
  } else if (PyErr_Occurred()) {
    postpone_exception();
  }
  miss("int that fits in memory", "larger int");
  return null;
}

Object checked(Object result) { return result ? result : give_up(); }

/// An int whose size and digits are not set yet, or null.
Object allocate_int(Py_ssize_t digit_count) {
  void* memory = PyObject_Malloc(sizeof(PyVarObject) + sizeof(digit) * digit_count);
  return memory ? PyObject_Init(static_cast<Object>(memory), &PyLong_Type) : null;
}

/// Writes `factor * scale`, plus the old contents if `accumulate`, to one more digit than it has.
template <bool accumulate>
void multiply_row(digit* row, Digits factor, uint64_t scale) {
  uint64_t carry = 0;
  for (const digit place : factor) {
    carry += place * scale + (accumulate ? *row : 0);
    *row++ = carry & PyLong_MASK;
    carry >>= PyLong_SHIFT;
  }
  *row = static_cast<digit>(carry);
}

/// Neither is zero, and the product is no small int.
Object schoolbook_product(Digits longer, Digits shorter, bool negative) {
  auto size = static_cast<Py_ssize_t>(longer.size() + shorter.size());
  Object product = allocate_int(size);
  if (!product) return null;
  digit* digits = layout::digits(product);
  multiply_row<false>(digits, longer, shorter[0]);
  for (size_t row = 1; row < shorter.size(); ++row) {
    multiply_row<true>(digits + row, longer, shorter[row]);
  }
  if (digits[size - 1] == 0) --size;
  layout::set_signed_size(product, negative ? -size : size);
  return product;
}

}  // namespace

Object big_add(Object a, Object b) { return checked(int_methods().nb_add(a, b)); }
Object big_sub(Object a, Object b) { return checked(int_methods().nb_subtract(a, b)); }
Object big_and(Object a, Object b) { return checked(int_methods().nb_and(a, b)); }
Object big_or(Object a, Object b) { return checked(int_methods().nb_or(a, b)); }
Object big_xor(Object a, Object b) { return checked(int_methods().nb_xor(a, b)); }

Object big_mul(Object a, Object b) {
  if (layout::is_compact(a) && layout::is_compact(b)) {
    return box(layout::compact_value(a) * layout::compact_value(b));
  }
  Digits longer = digits_of(a);
  Digits shorter = digits_of(b);
  if (longer.size() < shorter.size()) std::swap(longer, shorter);
  if (shorter.empty()) return box(int64_t{0});
  if (shorter.size() > schoolbook_limit) return checked(int_methods().nb_multiply(a, b));
  const bool negative = (layout::signed_size(a) < 0) != (layout::signed_size(b) < 0);
  return checked(schoolbook_product(longer, shorter, negative));
}

Object big_lshift(Object a, int64_t count) {
  if (count >= 0) return checked(int_methods().nb_lshift(a, support::Owned(box(count))));
  negative_shift();
  return null;
}

uint64_t low_bits(Object big) {
  const Digits digits = digits_of(big);
  uint64_t bits = 0;
  for (size_t index = std::min<size_t>(digits.size(), 3); index-- > 0;) {
    bits = bits << PyLong_SHIFT | digits[index];
  }
  return layout::signed_size(big) < 0 ? 0 - bits : bits;
}

}  // namespace py2cpp::runtime
