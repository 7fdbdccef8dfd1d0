// heapq's push and pop. They make the same comparisons as the originals, in the same order.
#include "ordering.h"
#include "py2cpp/containers.h"
#include "shortcuts.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::Owned;

[[gnu::noinline]] int ask_if_less(Object heap, Object a, Object b) {
  const Py_ssize_t size = Py_SIZE(heap);
  const int is_less = PyObject_RichCompareBool(Owned(retain(a)), Owned(retain(b)), Py_LT);
  if (is_less < 0 || Py_SIZE(heap) == size) return is_less;
  PyErr_SetString(PyExc_RuntimeError, "list changed size during iteration");
  return -1;
}

/// Negative if it raised.
PY2CPP_INLINE int comes_before(Object heap, Object a, Object b) {
  const Order order = order_of_records(a, b);
  return order == Order::Unknown ? ask_if_less(heap, a, b) : order == Order::Less;
}

PY2CPP_INLINE Object& heap_item(Object heap, Py_ssize_t index) {
  return layout::list_items(heap)[index];
}

bool rise(Object heap, Py_ssize_t place) {
  while (place > 0) {
    const Py_ssize_t parent = (place - 1) / 2;
    const int is_less = comes_before(heap, heap_item(heap, place), heap_item(heap, parent));
    if (is_less <= 0) return is_less == 0;
    std::swap(heap_item(heap, place), heap_item(heap, parent));
    place = parent;
  }
  return true;
}

/// Sends the root down to a leaf, and lets it rise from there.
bool settle_root(Object heap) {
  const Py_ssize_t size = Py_SIZE(heap);
  Py_ssize_t place = 0;
  for (Py_ssize_t child = 1; child < size; child = 2 * place + 1) {
    if (child + 1 < size) {
      const int is_less = comes_before(heap, heap_item(heap, child), heap_item(heap, child + 1));
      if (is_less < 0) return false;
      child += 1 - is_less;
    }
    std::swap(heap_item(heap, place), heap_item(heap, child));
    place = child;
  }
  return rise(heap, place);
}

Object heap_push(Object /*module*/, Object heap, Object item) {
  if (!is_list(heap)) return declined;
  return none_if(append(heap, retain(item)) && rise(heap, Py_SIZE(heap) - 1));
}

Object heap_pop(Object /*module*/, Object heap) {
  if (!is_list(heap) || Py_SIZE(heap) == 0) return declined;
  Object last = pop(heap);
  if (Py_SIZE(heap) == 0) return last;
  Owned least(std::exchange(heap_item(heap, 0), last));
  return settle_root(heap) ? least.take() : null;
}

}  // namespace

ShortcutRows heap_shortcuts() {
  static constexpr ShortcutRow rows[] = {shortcut<heap_push>("_heapq", "heappush"),
                                         shortcut<heap_pop>("_heapq", "heappop")};
  return rows;
}

}  // namespace py2cpp::runtime
