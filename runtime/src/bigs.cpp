// Arithmetic on exact ints of any size, which never raises.
#include <algorithm>
#include <functional>

#include "digits.h"
#include "py2cpp/flat_lists.h"
#include "py2cpp/words.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

const PyNumberMethods& int_methods() { return *PyLong_Type.tp_as_number; }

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

template <typename Quick>
PY2CPP_INLINE Object calculate(Object a, Object b, Quick on_small, binaryfunc on_digits,
                               binaryfunc otherwise) {
  if (layout::is_compact(a) && layout::is_compact(b)) {
    return box(int64_t{on_small(layout::compact_value(a), layout::compact_value(b))});
  }
  Object result = on_digits(a, b);
  return result ? result : checked(otherwise(a, b));
}

}  // namespace

Object big_add(Object a, Object b) {
  return calculate(a, b, std::plus(), digits::sum, int_methods().nb_add);
}
Object big_sub(Object a, Object b) {
  return calculate(a, b, std::minus(), digits::difference, int_methods().nb_subtract);
}
Object big_mul(Object a, Object b) {
  return calculate(a, b, std::multiplies(), digits::product, int_methods().nb_multiply);
}
Object big_and(Object a, Object b) { return checked(int_methods().nb_and(a, b)); }
Object big_or(Object a, Object b) { return checked(int_methods().nb_or(a, b)); }
Object big_xor(Object a, Object b) { return checked(int_methods().nb_xor(a, b)); }

Object big_lshift(Object a, int64_t count) {
  if (count >= 0) return checked(int_methods().nb_lshift(a, support::Owned(box(count))));
  negative_shift();
  return null;
}

Object big_shift_left(Object a, uint64_t count) {
  return checked(int_methods().nb_lshift(a, support::Owned(box(count))));
}

Object big_shift_right(Object a, uint64_t count) {
  return checked(int_methods().nb_rshift(a, support::Owned(box(count))));
}

Object compute_without_fail(binaryfunc operation, Object a, Object b) {
  rebox_all();
  return support::without_fail([&] {
    Object result = operation(a, b);
    for (; !result && !PyErr_ExceptionMatches(PyExc_MemoryError); result = operation(a, b))
      postpone_exception();
    return result;
  });
}

uint64_t low_bits(Object big) {
  const uint64_t size = magnitude(layout::signed_size(big));
  uint64_t bits = 0;
  for (size_t index = std::min<size_t>(size, 3); index-- > 0;) {
    bits = bits << PyLong_SHIFT | layout::digits(big)[index];
  }
  return layout::signed_size(big) < 0 ? 0 - bits : bits;
}

}  // namespace py2cpp::runtime
