// Building containers, and taking them apart.
#pragma once

#include <initializer_list>
#include <span>

#include "py2cpp/box.h"

namespace py2cpp::runtime {

using Objects = std::initializer_list<Object>;

/// Of a list or a tuple.
PY2CPP_INLINE std::span<Object> items_of(Object sequence) {
  return {PySequence_Fast_ITEMS(sequence), static_cast<size_t>(Py_SIZE(sequence))};
}

// These two take over their items.
Object tuple_of(Objects items);
Object list_of(Objects items);

Object set_of(Objects items);
Object dict_of(Objects keys_and_values);
Object keyed_dict_of(Objects values_then_keys);

PY2CPP_INLINE Object make_tuple(const auto&... items) { return tuple_of({items...}); }
PY2CPP_INLINE Object make_list(const auto&... items) { return list_of({items...}); }
PY2CPP_INLINE Object make_set(const auto&... items) { return set_of({items...}); }
PY2CPP_INLINE Object make_dict(const auto&... items) { return dict_of({items...}); }
PY2CPP_INLINE Object make_keyed_dict(const auto&... items) { return keyed_dict_of({items...}); }

bool grow_and_append(Object list, Object item);

/// Takes over the item.
PY2CPP_INLINE bool append(Object list, Object item) {
  const Py_ssize_t size = Py_SIZE(list);
  if (size >= reinterpret_cast<PyListObject*>(list)->allocated) return grow_and_append(list, item);
  layout::list_items(list)[size] = item;
  Py_SET_SIZE(list, size + 1);
  return true;
}

Object pop_slowly(Object list);

/// Takes the last item from a list, or raises.
PY2CPP_INLINE Object pop(Object list) {
  constexpr Py_ssize_t slack = 16;
  const Py_ssize_t size = Py_SIZE(list) - 1;
  // As unsigned, the capacity of a flat list is huge.
  const size_t capacity = reinterpret_cast<PyListObject*>(list)->allocated;
  if (size < 0 || capacity > static_cast<size_t>(2 * size + slack)) [[unlikely]]
    return pop_slowly(list);
  Py_SET_SIZE(list, size);
  return layout::list_items(list)[size];
}

bool add_to_set(Object set, Object item);

// `*` and `**` in displays and calls.
bool extend_display(Object list, Object iterable);
bool update_set(Object set, Object iterable);
bool update_dict(Object dict, Object mapping);
bool merge_keywords(Object keywords, Object mapping, Object callee);

Object unpack_iterable(Object iterable, int count);

PY2CPP_INLINE bool expect_record(Object object, Py_ssize_t count) {
  const bool iterates_as_tuple =
      is_tuple(object) ||
      (PyTuple_Check(object) && Py_TYPE(object)->tp_iter == PyTuple_Type.tp_iter);
  return (iterates_as_tuple && Py_SIZE(object) == count) || miss("tuple of that length", object);
}

/// A tuple of exactly `count` values.
PY2CPP_INLINE Object unpack(Object iterable, int count) {
  if (is_tuple(iterable) && Py_SIZE(iterable) == count) [[likely]]
    return retain(iterable);
  return unpack_iterable(iterable, count);
}

/// `counts` is the number of targets before the star, plus 256 times the number after it.
Object unpack_starred(Object iterable, int counts);

}  // namespace py2cpp::runtime
