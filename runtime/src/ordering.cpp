// The order of everything but two small ints.
#include "ordering.h"

#include <algorithm>

namespace py2cpp::runtime {
namespace {

constexpr int deepest_order = 4;

bool orders_as_tuple(Object object) {
  return Py_TYPE(object)->tp_richcompare == PyTuple_Type.tp_richcompare && PyTuple_Check(object);
}

Order order_of_tuples(Object a, Object b, int depth) {
  for (Py_ssize_t index = 0; index < std::min(Py_SIZE(a), Py_SIZE(b)); ++index) {
    Object first = layout::tuple_items(a)[index];
    Object second = layout::tuple_items(b)[index];
    if (first == second) continue;
    const Order order = are_compact_ints(first, second) ? order_of(first, second)
                                                        : order_at_depth(first, second, depth + 1);
    if (order != Order::Equal) return order;
  }
  return order_of_values(Py_SIZE(a), Py_SIZE(b));
}

Order order_of_ints(Object a, Object b) {
  const Py_ssize_t size = layout::signed_size(a);
  if (size != layout::signed_size(b)) return order_of_values(size, layout::signed_size(b));
  for (Py_ssize_t index = std::abs(size); index-- > 0;) {
    const digit first = layout::digits(a)[index];
    const digit second = layout::digits(b)[index];
    if (first != second) return (first < second) == (size > 0) ? Order::Less : Order::Greater;
  }
  return Order::Equal;
}

/// A NaN for what is no float or small int.
double exact_double(Object number) {
  if (is_float(number)) return PyFloat_AS_DOUBLE(number);
  return is_compact_int(number) ? static_cast<double>(layout::compact_value(number)) : NAN;
}

}  // namespace

Order order_at_depth(Object a, Object b, int depth) {
  if (orders_as_tuple(a)) {
    return orders_as_tuple(b) && depth < deepest_order ? order_of_tuples(a, b, depth)
                                                       : Order::Unknown;
  }
  if (is_str(a) && is_str(b)) return order_of_values(compare_text(a, b), 0);
  if (is_int(a) && is_int(b)) return order_of_ints(a, b);
  const double x = exact_double(a);
  const double y = exact_double(b);
  return __builtin_isunordered(x, y) ? Order::Unknown : order_of_values(x, y);
}

}  // namespace py2cpp::runtime
