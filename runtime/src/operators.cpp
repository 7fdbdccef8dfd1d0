// Binary and unary operators on objects: numbers first, then special methods, then the C API.
#include "py2cpp/operators.h"

#include <algorithm>
#include <functional>
#include <string>

#include "digits.h"
#include "lookup.h"
#include "py2cpp/floats.h"
#include "py2cpp/text.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::Name;

/// One operator and its in-place form. Any fast path may be missing.
template <typename IntResult = int64_t>
struct Operator {
  using Result = IntResult;

  const char* symbol;
  Name* method;
  binaryfunc plain;
  binaryfunc in_place;
  bool (*on_ints)(int64_t, int64_t, IntResult&) = nullptr;
  bool (*on_floats)(double, double, double&) = nullptr;
  binaryfunc on_digits = nullptr;
};

PY2CPP_INLINE bool as_double(Object number, double& result) {
  if (is_float(number)) {
    result = PyFloat_AS_DOUBLE(number);
    return true;
  }
  if (!is_compact_int(number)) return false;
  result = static_cast<double>(layout::compact_value(number));
  return true;
}

/// Null, with no exception, unless a fast path takes these numbers.
template <const auto& op>
PY2CPP_INLINE Object on_numbers(Object a, Object b) {
  if (is_int(a) && is_int(b)) {
    int64_t x = 0;
    int64_t y = 0;
    typename std::remove_cvref_t<decltype(op)>::Result result{};
    const bool done = op.on_ints && int_value(a, x) && int_value(b, y) && op.on_ints(x, y, result);
    if (done) return box(result);
    return op.on_digits ? op.on_digits(a, b) : null;
  }
  double x = 0;
  double y = 0;
  double result = 0;
  const bool done =
      op.on_floats && as_double(a, x) && as_double(b, y) && op.on_floats(x, y, result);
  return done ? box(result) : null;
}

/// The method that alone decides `a op b`, if a's class defines it with `def`. The other operand
/// gets no turn if it is of the same class, and would decline if it is a plain number.
PY2CPP_INLINE Object deciding_method(PyTypeObject* type, PyTypeObject* other, Object name) {
  if (!PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE)) return null;
  if (type->tp_as_sequence &&
      (type->tp_as_sequence->sq_concat || type->tp_as_sequence->sq_repeat)) {
    return null;
  }
  if (other != type) {
    if (other != &PyLong_Type && other != &PyFloat_Type) return null;
    const bool could_be_number =
        PyType_HasFeature(type, Py_TPFLAGS_LONG_SUBCLASS) ||
        (type->tp_base != &PyBaseObject_Type && PyType_IsSubtype(type, &PyFloat_Type));
    if (could_be_number) return null;
  }
  Object method = look_up(type, name).found;
  return method && support::is_kind_of(method, PyFunction_Type) ? method : null;
}

Object call_operator(Object method, Object a, Object b, const char* symbol) {
  Object result = support::call_special(method, a, b);
  if (result != Py_NotImplemented) [[likely]]
    return result;
  release(result);
  return PyErr_Format(PyExc_TypeError,
                      "unsupported operand type(s) for %.100s: '%.100s' and '%.100s'", symbol,
                      Py_TYPE(a)->tp_name, Py_TYPE(b)->tp_name);
}

template <const auto& op>
Object apply(Object a, Object b) {
  if (Object result = on_numbers<op>(a, b)) return result;
  if (Object method = deciding_method(Py_TYPE(a), Py_TYPE(b), *op.method))
    return call_operator(method, a, b, op.symbol);
  return op.plain(a, b);
}

template <const auto& op>
Object apply_in_place(Object a, Object b) {
  if (Object result = on_numbers<op>(a, b)) return result;
  return op.in_place(a, b);
}

template <auto operation, typename T>
bool always(T a, T b, T& result) {
  result = operation(a, b);
  return true;
}

Object power(Object a, Object b) { return PyNumber_Power(a, b, Py_None); }
Object power_in_place(Object a, Object b) { return PyNumber_InPlacePower(a, b, Py_None); }

/// A string literal as a template argument.
template <size_t size>
struct Literal {
  constexpr Literal(const char (&literal)[size]) { std::copy_n(literal, size, text); }
  char text[size]{};
};
template <Literal name>
constinit Name dunder{name.text};

constexpr Operator<> addition{"+", &dunder<"__add__">,  PyNumber_Add, PyNumber_InPlaceAdd,
                              add, always<std::plus{}>, digits::sum};
constexpr Operator<> subtraction{
    "-", &dunder<"__sub__">,   PyNumber_Subtract, PyNumber_InPlaceSubtract,
    sub, always<std::minus{}>, digits::difference};
constexpr Operator<> multiplication{
    "*", &dunder<"__mul__">,        PyNumber_Multiply, PyNumber_InPlaceMultiply,
    mul, always<std::multiplies{}>, digits::product};
constexpr Operator<double> division{
    "/",     &dunder<"__truediv__">, PyNumber_TrueDivide, PyNumber_InPlaceTrueDivide, true_div,
    true_div};
constexpr Operator<> floor_division{"//",
                                    &dunder<"__floordiv__">,
                                    PyNumber_FloorDivide,
                                    PyNumber_InPlaceFloorDivide,
                                    floor_div,
                                    floor_div,
                                    digits::quotient};
constexpr Operator<> remainder{
    "%", &dunder<"__mod__">, PyNumber_Remainder, PyNumber_InPlaceRemainder, mod, mod};
constexpr Operator<> exponentiation{
    "** or pow()", &dunder<"__pow__">, power, power_in_place, pow, pow};
constexpr Operator<> matrix_product{"@", &dunder<"__matmul__">, PyNumber_MatrixMultiply,
                                    PyNumber_InPlaceMatrixMultiply};
constexpr Operator<> left_shift{"<<", &dunder<"__lshift__">, PyNumber_Lshift,
                                PyNumber_InPlaceLshift, lshift};
constexpr Operator<> right_shift{">>", &dunder<"__rshift__">, PyNumber_Rshift,
                                 PyNumber_InPlaceRshift, rshift};
constexpr Operator<> conjunction{"&", &dunder<"__and__">, PyNumber_And, PyNumber_InPlaceAnd,
                                 always<std::bit_and{}>};
constexpr Operator<> disjunction{"|", &dunder<"__or__">, PyNumber_Or, PyNumber_InPlaceOr,
                                 always<std::bit_or{}>};
constexpr Operator<> exclusion{"^", &dunder<"__xor__">, PyNumber_Xor, PyNumber_InPlaceXor,
                               always<std::bit_xor{}>};

}  // namespace

Object OperatorCache::learn(PyTypeObject* left, PyTypeObject* right) {
  const auto intern = [](const std::string& text) {
    return support::without_fail([&] { return PyUnicode_InternFromString(text.c_str()); });
  };
  if (!method_name_) {
    method_name_ = intern(std::string("__") + stem_ + "__");
    in_place_name_ = is_in_place_ ? intern(std::string("__i") + stem_ + "__") : null;
  }
  Object method = deciding_method(left, right, method_name_);
  if (!method || (in_place_name_ && type_lookup(left, in_place_name_))) {
    miss("operator that one method decides", left->tp_name);
    return null;
  }
  version_ = left->tp_version_tag != 0 ? left->tp_version_tag : no_version;
  right_ = right;
  return method_ = method;
}

Object add(Object a, Object b) {
  if (!is_str(a) || !is_str(b)) return apply<addition>(a, b);
  // Adding nothing gives the other operand itself.
  const bool is_trivial = PyUnicode_GET_LENGTH(a) == 0 || PyUnicode_GET_LENGTH(b) == 0;
  return is_trivial ? PyUnicode_Concat(a, b) : concat(a, b);
}
Object sub(Object a, Object b) { return apply<subtraction>(a, b); }
Object mul(Object a, Object b) { return apply<multiplication>(a, b); }
Object true_div(Object a, Object b) { return apply<division>(a, b); }
Object floor_div(Object a, Object b) { return apply<floor_division>(a, b); }
Object mod(Object a, Object b) { return is_str(a) ? interpolate(a, b) : apply<remainder>(a, b); }
Object pow(Object a, Object b) { return apply<exponentiation>(a, b); }
Object matmul(Object a, Object b) { return apply<matrix_product>(a, b); }
Object lshift(Object a, Object b) { return apply<left_shift>(a, b); }
Object rshift(Object a, Object b) { return apply<right_shift>(a, b); }
Object bit_and(Object a, Object b) { return apply<conjunction>(a, b); }
Object bit_or(Object a, Object b) { return apply<disjunction>(a, b); }
Object bit_xor(Object a, Object b) { return apply<exclusion>(a, b); }

Object inplace_add(Object a, Object b) { return apply_in_place<addition>(a, b); }
Object inplace_sub(Object a, Object b) { return apply_in_place<subtraction>(a, b); }
Object inplace_mul(Object a, Object b) { return apply_in_place<multiplication>(a, b); }
Object inplace_true_div(Object a, Object b) { return apply_in_place<division>(a, b); }
Object inplace_floor_div(Object a, Object b) { return apply_in_place<floor_division>(a, b); }
Object inplace_mod(Object a, Object b) { return apply_in_place<remainder>(a, b); }
Object inplace_pow(Object a, Object b) { return apply_in_place<exponentiation>(a, b); }
Object inplace_matmul(Object a, Object b) { return apply_in_place<matrix_product>(a, b); }
Object inplace_lshift(Object a, Object b) { return apply_in_place<left_shift>(a, b); }
Object inplace_rshift(Object a, Object b) { return apply_in_place<right_shift>(a, b); }
Object inplace_bit_and(Object a, Object b) { return apply_in_place<conjunction>(a, b); }
Object inplace_bit_or(Object a, Object b) { return apply_in_place<disjunction>(a, b); }
Object inplace_bit_xor(Object a, Object b) { return apply_in_place<exclusion>(a, b); }

Object append_text(Object text, Object suffix) {
  PyUnicode_Append(&text, suffix);
  return text;
}

Object neg(Object a) {
  if (is_compact_int(a)) return box(-layout::compact_value(a));
  return is_float(a) ? box(-PyFloat_AS_DOUBLE(a)) : PyNumber_Negative(a);
}
Object pos(Object a) { return PyNumber_Positive(a); }
Object invert(Object a) { return PyNumber_Invert(a); }

}  // namespace py2cpp::runtime
