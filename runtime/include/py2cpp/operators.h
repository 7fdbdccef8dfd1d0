// Operators, comparisons and tests on objects of any type.
#pragma once

#include "py2cpp/attributes.h"

namespace py2cpp::runtime {

Object add(Object a, Object b);
Object sub(Object a, Object b);
Object mul(Object a, Object b);
Object true_div(Object a, Object b);
Object floor_div(Object a, Object b);
Object mod(Object a, Object b);
Object pow(Object a, Object b);
Object matmul(Object a, Object b);
Object lshift(Object a, Object b);
Object rshift(Object a, Object b);
Object bit_and(Object a, Object b);
Object bit_or(Object a, Object b);
Object bit_xor(Object a, Object b);

Object inplace_add(Object a, Object b);
Object inplace_sub(Object a, Object b);
Object inplace_mul(Object a, Object b);
Object inplace_true_div(Object a, Object b);
Object inplace_floor_div(Object a, Object b);
Object inplace_mod(Object a, Object b);
Object inplace_pow(Object a, Object b);
Object inplace_matmul(Object a, Object b);
Object inplace_lshift(Object a, Object b);
Object inplace_rshift(Object a, Object b);
Object inplace_bit_and(Object a, Object b);
Object inplace_bit_or(Object a, Object b);
Object inplace_bit_xor(Object a, Object b);

Object lt(Object a, Object b);
Object le(Object a, Object b);
Object eq(Object a, Object b);
Object ne(Object a, Object b);
Object gt(Object a, Object b);
Object ge(Object a, Object b);

Object neg(Object a);
Object pos(Object a);
Object invert(Object a);

PY2CPP_INLINE Object class_of(Object object) { return reinterpret_cast<Object>(Py_TYPE(object)); }
PY2CPP_INLINE Object class_of(int64_t /*value*/) { return reinterpret_cast<Object>(&PyLong_Type); }
PY2CPP_INLINE Object class_of(double /*value*/) { return reinterpret_cast<Object>(&PyFloat_Type); }

/// Finds the function that alone decides an operator, such as __add__ for the stem "add".
class OperatorCache {
 public:
  constexpr explicit OperatorCache(const char* stem, bool is_in_place = false)
      : stem_(stem), is_in_place_(is_in_place) {}

  /// Takes the operands' classes. The function is borrowed.
  PY2CPP_INLINE Object peek(Object left_class, Object right_class) {
    auto* left = reinterpret_cast<PyTypeObject*>(left_class);
    auto* right = reinterpret_cast<PyTypeObject*>(right_class);
    return left->tp_version_tag == version_ && right == right_ ? method_ : learn(left, right);
  }

 private:
  [[gnu::cold]] Object learn(PyTypeObject* left, PyTypeObject* right);

  const char* stem_;
  bool is_in_place_;
  uint32_t version_ = no_version;
  PyTypeObject* right_ = nullptr;
  Object method_ = null;
  Object method_name_ = null;
  Object in_place_name_ = null;
};

/// Takes over the str `text`, and grows it in place if nothing else has it.
Object append_text(Object text, Object suffix);

/// `local + b`, where the result is about to replace the local.
template <typename Variable>
PY2CPP_INLINE Object add_replacing(Variable&& local, Object b) {
  Object a = local;
  return is_str(a) && is_str(b) && a != b ? append_text(local.take(), b) : add(a, b);
}

template <typename Variable>
PY2CPP_INLINE Object inplace_add_replacing(Variable&& local, Object b) {
  Object a = local;
  return is_str(a) && is_str(b) && a != b ? append_text(local.take(), b) : inplace_add(a, b);
}

/// Tests that can raise, as the C API has them: 1, 0, or -1 with an exception.
namespace test {
int truth(Object object);
/// Gives -1, with no exception, if the answer could come from unknown code.
int plain_truth(Object object);
int is_in(Object item, Object container);
int is_in(int64_t item, Object container);
int is_instance(Object object, Object type);
}  // namespace test

PY2CPP_INLINE bool answer(int outcome, bool& result) {
  result = outcome > 0;
  return outcome >= 0;
}

PY2CPP_INLINE bool truth(Object object, bool& result) {
  return answer(object == Py_True ? 1 : object == Py_False ? 0 : test::truth(object), result);
}

PY2CPP_INLINE bool peek_truth(Object object, bool& result) {
  const int outcome = object == Py_True                         ? 1
                      : object == Py_False || object == Py_None ? 0
                                                                : test::plain_truth(object);
  if (outcome < 0) [[unlikely]]
    return miss("object with no __bool__ or __len__ of its own", object);
  return answer(outcome, result);
}

PY2CPP_INLINE bool is_in(auto item, Object container, bool& result) {
  return answer(test::is_in(item, container), result);
}

PY2CPP_INLINE bool is_instance(Object object, Object type, bool& result) {
  const bool is_exact = reinterpret_cast<Object>(Py_TYPE(object)) == type;
  return answer(is_exact ? 1 : test::is_instance(object, type), result);
}

}  // namespace py2cpp::runtime
