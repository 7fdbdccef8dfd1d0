// The slow paths of NumPy's arrays and scalars.
#include "py2cpp/numpy/arithmetic.h"
#include "py2cpp/numpy/arrays.h"
#include "support.h"

namespace py2cpp::runtime::np {
namespace {

template <typename T>
T outcome_of(Watched kind, T a, T b) {
  switch (kind) {
    case Watched::Add:
      return a + b;
    case Watched::Sub:
      return a - b;
    case Watched::Mul:
      return a * b;
    case Watched::Div:
      return a / b;
    case Watched::Sqrt:
      return std::sqrt(a);
    default:
      return a;  // Rounding leaves alone what is not finite.
  }
}

template <typename T>
Unboxed<T> examine_outcome(Watched kind, Errors errors, T a, T b) {
  const T result = outcome_of(kind, a, b);
  // Which of two NaNs is passed on depends on how NumPy was compiled.
  if (std::isnan(a) && std::isnan(b))
    return {result, std::bit_cast<Bits<T>>(a) == std::bit_cast<Bits<T>>(b)};
  if (std::isnan(a) || std::isnan(b)) return {result, true};
  if (std::isnan(result)) return {result, errors.ignores(Error::Invalid)};
  if (std::isinf(a) || std::isinf(b)) return {result, true};
  return {result, errors.ignores(kind == Watched::Div && b == 0 ? Error::Divide : Error::Overflow)};
}

template <typename T>
T run_loop(const Ufunc& ufunc, T operand) {
  // Far enough apart that NumPy does not take them to overlap, and choose other code.
  T places[64];
  places[0] = operand;
  T& result = places[std::size(places) - 1];
  char* pointers[] = {reinterpret_cast<char*>(places), reinterpret_cast<char*>(&result)};
  const int64_t count = 1;
  const int64_t strides[] = {0, sizeof(T)};
  constexpr int which = type_number<T> - type_number<float>;
  ufunc.loops[which](pointers, &count, strides, ufunc.data[which]);
  return result;
}

Object miss_without_memory(Object made) {
  if (made) return made;
  PyErr_Clear();
  miss("memory", "none");
  return null;
}

}  // namespace

bool may_wrap(Errors errors) { return errors.ignores(Error::Overflow); }

Unboxed<float> examine(Watched kind, Errors errors, float a, float b) {
  return examine_outcome(kind, errors, a, b);
}
Unboxed<double> examine(Watched kind, Errors errors, double a, double b) {
  return examine_outcome(kind, errors, a, b);
}

[[gnu::noinline]] float library_pow(float a, float b) { return std::pow(a, b); }
float apply(const Ufunc& ufunc, float a) { return run_loop(ufunc, a); }
double apply(const Ufunc& ufunc, double a) { return run_loop(ufunc, a); }

Object new_scalar(int type_number) {
  PyTypeObject* type = library.scalar_types[type_number];
  return support::without_fail([=] { return type->tp_alloc(type, 0); });
}

bool expect_layout(Object object, int type_number, int rank) {
  static constexpr const char* ranks[] = {"array of no dimensions", "array of 1 dimension",
                                          "array of 2 dimensions", "array of 3 dimensions",
                                          "array of more dimensions"};
  auto describe = [](int count) { return ranks[std::min<size_t>(count, std::size(ranks) - 1)]; };
  if (!expect_array(object)) return false;
  const ArrayObject& array = as_array(object);
  DtypeObject* wanted = library.dtypes[type_number];
  if (array.rank != rank) return miss(describe(rank), describe(array.rank));
  if (Py_TYPE(&array.dtype->header) != Py_TYPE(&wanted->header))
    return miss(wanted->scalar_type->tp_name, Py_TYPE(&array.dtype->header)->tp_name);
  const char foreign_order = std::endian::native == std::endian::little ? '>' : '<';
  if (array.dtype->byte_order == foreign_order) return miss("native byte order", "the other");
  if (array.dtype->scalar_type != wanted->scalar_type) return miss("plain dtype", "another");
  return (array.flags & ArrayObject::aligned) || miss("aligned array", "unaligned array");
}

Object shape(Object object) {
  if (!expect_array(object)) return null;
  // Making the tuple may start a collection, which may change the array.
  const bool was_collecting = PyGC_Disable() != 0;
  const ArrayObject& array = as_array(object);
  Object extents = PyTuple_New(array.rank);
  if (was_collecting) PyGC_Enable();
  for (int axis = 0; extents && axis < array.rank; ++axis)
    PyTuple_SET_ITEM(extents, axis, box(array.extents[axis]));
  return miss_without_memory(extents);
}

Object row(Object object, int64_t index) {
  if (!expect_array(object)) return null;
  const ArrayObject& array = as_array(object);
  // Views of other dtypes can involve objects.
  const bool is_plain = array.dtype->number >= 0 && array.dtype->number < type_count;
  if (array.rank < 2 || !is_plain) {
    miss("array with rows of numbers", "another");
    return null;
  }
  if (!locate(index, array.extents[0])) {
    out_of_range();
    return null;
  }
  return miss_without_memory(Py_TYPE(object)->tp_as_sequence->sq_item(object, index));
}

}  // namespace py2cpp::runtime::np
