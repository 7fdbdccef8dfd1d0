// sum, min and max, where no item needs any code run.
#include "ordering.h"
#include "shortcuts.h"

namespace py2cpp::runtime {
namespace {

Object sum_of_bytes(Object bytes) {
  int64_t total = 0;
  for (const char byte : std::span(PyBytes_AS_STRING(bytes), Py_SIZE(bytes))) {
    total += static_cast<uint8_t>(byte);
  }
  return box(total);
}

/// Floats are left to the original, since each version rounds them in its own way.
Object sum_items(Object /*module*/, Object items) {
  if (is_bytes(items)) return sum_of_bytes(items);
  if (!is_list(items) && !is_tuple(items)) return declined;
  int64_t total = 0;
  for (Object item : items_of(items)) {
    int64_t value = 0;
    if (!is_int(item) || !int_value(item, value) || __builtin_add_overflow(total, value, &total)) {
      return declined;
    }
  }
  return box(total);
}

template <Order Better>
Object extreme_among(std::span<const Object> items) {
  if (items.empty()) return declined;
  Object best = items.front();
  for (Object item : items.subspan(1)) {
    const Order order = order_of(item, best);
    if (order == Order::Unknown) return declined;
    if (order == Better) best = item;
  }
  return retain(best);
}

template <Order Better>
Object extreme_item(Object /*module*/, Object items) {
  return is_list(items) || is_tuple(items) ? extreme_among<Better>(items_of(items)) : declined;
}

template <Order Better>
Object extreme_of_two(Object /*module*/, Object first, Object second) {
  const Object both[] = {first, second};
  return extreme_among<Better>(both);
}

}  // namespace

ShortcutRows reduction_shortcuts() {
  static constexpr ShortcutRow rows[] = {
      shortcut<sum_items>("builtins", "sum"),
      shortcut<extreme_item<Order::Less>>("builtins", "min"),
      shortcut<extreme_item<Order::Greater>>("builtins", "max"),
      shortcut<extreme_of_two<Order::Less>>("builtins", "min"),
      shortcut<extreme_of_two<Order::Greater>>("builtins", "max"),
  };
  return rows;
}

}  // namespace py2cpp::runtime
