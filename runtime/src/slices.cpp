// Reading and assigning slices, with no slice object where the sequence and the bounds are plain.
#include <algorithm>
#include <optional>

#include "ascii.h"
#include "list_storage.h"
#include "py2cpp/items.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

/// The items that a slice picks from a sequence.
struct Selection {
  int64_t start;
  int64_t count;
  int64_t step;
};

PY2CPP_INLINE bool is_plain_bound(Object bound) {
  return bound == Py_None || is_compact_int(bound);
}

/// Only the steps 1 and -1 are dealt with, which need no division.
PY2CPP_INLINE std::optional<Selection> select(int64_t length, Object start, Object stop,
                                              Object step) {
  if (!is_plain_bound(start) || !is_plain_bound(stop) || !is_plain_bound(step)) return std::nullopt;
  const int64_t direction = step == Py_None ? 1 : layout::compact_value(step);
  if (direction != 1 && direction != -1) return std::nullopt;
  const int64_t lowest = direction > 0 ? 0 : -1;
  const auto place = [&](Object bound, bool is_high_if_missing) {
    if (bound == Py_None) return lowest + (is_high_if_missing ? length : 0);
    const int64_t index = layout::compact_value(bound);
    return std::clamp(index < 0 ? index + length : index, lowest, lowest + length);
  };
  const int64_t first = place(start, direction < 0);
  const int64_t count = (place(stop, direction > 0) - first) * direction;
  return Selection{first, std::max<int64_t>(count, 0), direction};
}

Object part_of_list(Object list, Object start, Object stop, Object step) {
  const int64_t length = Py_SIZE(list);
  const std::optional<Selection> part = select(length, start, stop, step);
  Object copy = part ? list_with_room(part->count) : null;
  if (!copy) return null;
  // On 3.11 an allocation can run finalisers, which can resize a list.
  if (Py_SIZE(list) != length) [[unlikely]] {
    release(copy);
    return null;
  }
  const Object* from = layout::list_items(list);
  Object* to = layout::list_items(copy);
  for (int64_t index = 0; index < part->count; ++index) {
    to[index] = retain(from[part->start + index * part->step]);
  }
  Py_SET_SIZE(copy, part->count);
  return copy;
}

Object part_of_text(Object text, Selection part) {
  if (!ascii::is(text)) return PyUnicode_Substring(text, part.start, part.start + part.count);
  return ascii::piece_of(text, ascii::view(text).substr(part.start, part.count));
}

/// Null, with no exception, if it takes a slice object.
Object part_of(Object sequence, Object start, Object stop, Object step) {
  if (is_list(sequence)) return part_of_list(sequence, start, stop, step);
  const bool is_text = is_str(sequence);
  if (!is_text && !is_tuple(sequence) && !is_bytes(sequence)) return null;
  const auto part = select(is_text ? str_length(sequence) : Py_SIZE(sequence), start, stop, step);
  if (!part || part->step < 0) return null;
  if (is_text) return part_of_text(sequence, *part);
  if (is_tuple(sequence)) return PyTuple_GetSlice(sequence, part->start, part->start + part->count);
  if (part->count == Py_SIZE(sequence)) return retain(sequence);
  return PyBytes_FromStringAndSize(PyBytes_AS_STRING(sequence) + part->start, part->count);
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

}  // namespace

Object get_slice(Object container, Object start, Object stop, Object step) {
  if (Object part = part_of(container, start, stop, step)) return part;
  const support::Owned slice(PyErr_Occurred() ? null : make_slice(start, stop, step));
  return slice ? get_item(container, slice) : null;
}

bool set_slice(Object container, Object start, Object stop, Object step, Object value) {
  if (is_list(container) && (is_list(value) || is_tuple(value)) && step == Py_None) {
    if (const auto part = select(Py_SIZE(container), start, stop, step)) {
      return (part->count == Py_SIZE(value) &&
              replace_few(layout::list_items(container) + part->start, items_of(value))) ||
             PyList_SetSlice(container, part->start, part->start + part->count, value) == 0;
    }
  }
  const support::Owned slice(make_slice(start, stop, step));
  return slice && PyObject_SetItem(container, slice, value) == 0;
}

}  // namespace py2cpp::runtime
