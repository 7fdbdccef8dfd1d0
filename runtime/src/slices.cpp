// Reading and assigning slices, with no slice object where the sequence and the bounds are plain.
#include <algorithm>
#include <optional>

#include "ascii.h"
#include "list_storage.h"
#include "py2cpp/construction.h"
#include "py2cpp/items.h"
#include "py2cpp/slices.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

PY2CPP_INLINE bool is_plain_bound(Object bound) {
  return bound == Py_None || is_compact_int(bound);
}

PY2CPP_INLINE std::optional<Bounds> plain_bounds(Object start, Object stop, Object step) {
  if (!is_plain_bound(start) || !is_plain_bound(stop) || !is_plain_bound(step)) return std::nullopt;
  const int64_t direction = step == Py_None ? 1 : layout::compact_value(step);
  if (direction != 1 && direction != -1) return std::nullopt;
  const auto value = [](Object bound, bool is_high_if_missing) {
    if (bound == Py_None) return is_high_if_missing ? INT64_MAX : INT64_MIN;
    return layout::compact_value(bound);
  };
  return Bounds{value(start, direction < 0), value(stop, direction > 0), direction};
}

PY2CPP_INLINE Object part_of_list(Object list, Bounds bounds) {
  while (true) {
    const int64_t length = Py_SIZE(list);
    const Selection part = bounds.select(length);
    Object copy = list_with_room(part.count);
    if (!copy) return null;
    // On 3.11 an allocation can run finalisers, which can resize a list.
    if (Py_SIZE(list) != length) [[unlikely]] {
      release(copy);
      continue;
    }
    const Object* from = layout::list_items(list);
    Object* to = layout::list_items(copy);
    for (int64_t index = 0; index < part.count; ++index)
      to[index] = retain(from[part.start + index * part.step]);
    Py_SET_SIZE(copy, part.count);
    return copy;
  }
}

Object part_of_text(Object text, Selection part) {
  if (!ascii::is(text)) return PyUnicode_Substring(text, part.start, part.start + part.count);
  return ascii::piece_of(text, ascii::view(text).substr(part.start, part.count));
}

/// Null, with no exception, if it takes a slice object.
Object part_of(Object sequence, Bounds bounds) {
  if (is_list(sequence)) return part_of_list(sequence, bounds);
  if (bounds.step < 0) return null;
  if (is_str(sequence)) return part_of_text(sequence, bounds.select(str_length(sequence)));
  if (!is_tuple(sequence) && !is_bytes(sequence)) return null;
  const Selection part = bounds.select(Py_SIZE(sequence));
  if (is_tuple(sequence)) return PyTuple_GetSlice(sequence, part.start, part.start + part.count);
  if (part.count == Py_SIZE(sequence)) return retain(sequence);
  return PyBytes_FromStringAndSize(PyBytes_AS_STRING(sequence) + part.start, part.count);
}

/// As in the interpreter, the old items die only when all are replaced, and the last goes first.
bool replace_few(Object* places, std::span<const Object> items) {
  Object old[32];
  if (items.size() > std::size(old)) return false;
  for (size_t index = 0; index < items.size(); ++index) {
    old[index] = std::exchange(places[index], retain(items[index]));
  }
  for (size_t index = items.size(); index-- > 0;) release(old[index]);
  return true;
}

bool assign_by_slice_object(Object container, Object start, Object stop, Object step,
                            Object value) {
  const support::Owned slice(make_slice(start, stop, step));
  return slice && PyObject_SetItem(container, slice, value) == 0;
}

[[gnu::noinline]] bool copy_through_list(const ListPart& target, const ListPart& source,
                                         int direction) {
  const support::Owned part(part_of_list(source.list, source.bounds));
  if (!part) return false;
  if (direction < 0) std::ranges::reverse(items_of(part));
  return set_list_slice(target.list, target.bounds.start, target.bounds.stop, part);
}

}  // namespace

Object get_slice(Object container, Object start, Object stop, Object step) {
  const std::optional<Bounds> bounds = plain_bounds(start, stop, step);
  if (Object part = bounds ? part_of(container, *bounds) : null) return part;
  const support::Owned slice(PyErr_Occurred() ? null : make_slice(start, stop, step));
  return slice ? get_item(container, slice) : null;
}

bool set_slice(Object container, Object start, Object stop, Object step, Object value) {
  if (is_list(container) && step == Py_None) {
    if (const std::optional<Bounds> bounds = plain_bounds(start, stop, step)) {
      return set_list_slice(container, bounds->start, bounds->stop, value);
    }
  }
  return assign_by_slice_object(container, start, stop, step, value);
}

Object list_slice(Object list, int64_t start, int64_t stop, int64_t step) {
  return miss_if_null(part_of_list(list, {start, stop, step}));
}

Object str_slice(Object text, int64_t start, int64_t stop) {
  return miss_if_null(part_of_text(text, Bounds{start, stop}.select(str_length(text))));
}

bool set_list_slice(Object list, int64_t start, int64_t stop, Object value) {
  if (!is_list(value) && !is_tuple(value)) {
    return assign_by_slice_object(list, support::Owned(box(start)), support::Owned(box(stop)),
                                  Py_None, value);
  }
  const Selection part = Bounds{start, stop}.select(Py_SIZE(list));
  return (part.count == Py_SIZE(value) &&
          replace_few(layout::list_items(list) + part.start, items_of(value))) ||
         PyList_SetSlice(list, part.start, part.start + part.count, value) == 0;
}

bool copy_items_between(const ListPart& target, const ListPart& source, int direction) {
  const Selection to = target.select();
  const Selection from = direction < 0 ? source.select().reversed() : source.select();
  const std::span places(layout::list_items(target.list) + to.start, to.count);
  if (target.list == source.list || from.count != to.count ||
      !std::ranges::all_of(places, [](Object old) { return is_inert(old); })) {
    return copy_through_list(target, source, direction);
  }
  const Object* items = layout::list_items(source.list);
  for (int64_t index = 0; index < to.count; ++index)
    assign(places[index], retain(items[from.start + index * from.step]));
  return true;
}

}  // namespace py2cpp::runtime
