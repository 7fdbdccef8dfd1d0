// Putting numbers, strs and tuples of those in order, without running code.
#pragma once

#include "py2cpp/characters.h"

namespace py2cpp::runtime {

/// Unknown stands for anything that could run code, raise, or involve a NaN.
enum class Order : int8_t { Less = -1, Equal, Greater, Unknown };

PY2CPP_INLINE Order order_of_values(auto a, auto b) {
  return static_cast<Order>((a > b) - (a < b));
}

Order order_at_depth(Object a, Object b, int depth);

PY2CPP_INLINE bool are_compact_ints(Object a, Object b) {
  return is_compact_int(a) && is_compact_int(b);
}

PY2CPP_INLINE Order order_of(Object a, Object b) {
  if (are_compact_ints(a, b)) {
    return order_of_values(layout::compact_value(a), layout::compact_value(b));
  }
  return order_at_depth(a, b, 0);
}

/// The same, for where tuples are likely. Most are told apart by their first items.
PY2CPP_INLINE Order order_of_records(Object a, Object b) {
  if (!is_tuple(a) || !is_tuple(b) || Py_SIZE(a) == 0 || Py_SIZE(b) == 0) return order_of(a, b);
  Object first = layout::tuple_items(a)[0];
  Object second = layout::tuple_items(b)[0];
  if (are_compact_ints(first, second)) {
    const int64_t x = layout::compact_value(first);
    const int64_t y = layout::compact_value(second);
    if (x != y) return x < y ? Order::Less : Order::Greater;
  }
  return order_at_depth(a, b, 0);
}

}  // namespace py2cpp::runtime
