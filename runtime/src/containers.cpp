// Building containers, and taking them apart.
#include "py2cpp/containers.h"

#include <algorithm>

#include "collector.h"
#include "list_storage.h"
#include "pools.h"
#include "snippet.h"
#include "support.h"

extern "C" PyAPI_FUNC(int) _PySet_Update(PyObject* set, PyObject* iterable);

namespace py2cpp::runtime {
namespace {

using support::Owned;
using support::run_snippet;

[[gnu::cold]] Object release_all(Objects items) {
  for (Object item : items) release(item);
  return null;
}

/// A plain loop: there are too few items for memmove to pay.
void move_into(Object* places, Objects items) {
#pragma GCC unroll 1
  for (Object item : items) *places++ = item;
}

/// Not tracked by the collector, and with no item set; or null.
PY2CPP_INLINE Object pooled_tuple(Py_ssize_t size) {
  Object tuple = size <= pools::max_tuple_size ? pools::tuples[size].take(&PyTuple_Type) : null;
#if PY_VERSION_HEX >= 0x030E0000
  if (tuple) reinterpret_cast<PyTupleObject*>(tuple)->ob_hash = -1;
#endif
  return tuple;
}

/// A tuple of numbers and text can be in no cycle, so the collector need not see it.
Object refill(Object tuple, Objects items) {
  unsigned long flags = 0;
  Object* place = layout::tuple_items(tuple);
#pragma GCC unroll 1
  for (Object item : items) {
    *place++ = item;
    flags |= Py_TYPE(item)->tp_flags;
  }
  if (flags & Py_TPFLAGS_HAVE_GC) collector::track(tuple);
  return tuple;
}

/// A tuple with null items, for unpacked values. It dies too soon to need tracking.
Object blank_tuple(Py_ssize_t size) {
  Object tuple = pooled_tuple(size);
  if (!tuple) return PyTuple_New(size);
  std::fill_n(layout::tuple_items(tuple), size, null);
  return tuple;
}

Object take_exactly(Object iterable, int count) {
  Owned values(blank_tuple(count));
  const Owned iterator(values ? PyObject_GetIter(iterable) : null);
  if (!iterator) return null;
  for (int index = 0; index < count; ++index) {
    Object item = layout::tuple_items(values)[index] = PyIter_Next(iterator);
    if (item) continue;
    if (PyErr_Occurred()) return null;
    return PyErr_Format(PyExc_ValueError, "not enough values to unpack (expected %d, got %d)",
                        count, index);
  }
  if (Owned(PyIter_Next(iterator)) != null) {
    return PyErr_Format(PyExc_ValueError, "too many values to unpack (expected %d)", count);
  }
  return PyErr_Occurred() ? null : values.take();
}

bool succeeded(Object result) { return Owned(result) != null; }

/// Whether iterating gives just the items that are stored, as it does for a named tuple.
bool is_plain_sequence(Object object) {
  return is_list(object) ||
         (PyTuple_Check(object) && Py_TYPE(object)->tp_iter == PyTuple_Type.tp_iter);
}

void copy_items(Object* places, Object sequence, Py_ssize_t first, Py_ssize_t count) {
  Object* items = PySequence_Fast_ITEMS(sequence) + first;
  for (Py_ssize_t index = 0; index < count; ++index) places[index] = retain(items[index]);
}

/// The interpreter pushes the first target's value last.
Object in_target_order(Object values) {
  if (values)
    std::reverse(layout::tuple_items(values), layout::tuple_items(values) + Py_SIZE(values));
  return values;
}

/// Whether the keywords can be merged with no code run, and with no complaint.
bool are_new_keywords(Object keywords, Object mapping) {
  if (!is_dict(mapping) || !support::has_only_str_keys(mapping)) return false;
  if (PyDict_GET_SIZE(keywords) == 0) return true;
  if (!support::has_only_str_keys(keywords)) return false;
  Py_ssize_t position = 0;
  for (Object key = null; PyDict_Next(mapping, &position, &key, nullptr);) {
    if (PyDict_Contains(keywords, key)) return false;
  }
  return true;
}

}  // namespace

Object tuple_of(Objects items) {
  if (Object tuple = pooled_tuple(std::ssize(items))) return refill(tuple, items);
  Object tuple = PyTuple_New(std::ssize(items));
  if (!tuple) return release_all(items);
  move_into(layout::tuple_items(tuple), items);
  return tuple;
}

Object list_of(Objects items) {
  Object list = list_with_room(std::ssize(items));
  if (!list) return release_all(items);
  move_into(layout::list_items(list), items);
  Py_SET_SIZE(list, std::ssize(items));
  return list;
}

Object set_of(Objects items) {
  Owned set(PySet_New(null));
  const auto add = [&](Object item) { return add_to_set(set, item); };
  return set && std::ranges::all_of(items, add) ? set.take() : null;
}

Object dict_of(Objects keys_and_values) {
  Owned dict(PyDict_New());
  for (const Object* pair = keys_and_values.begin(); dict && pair != keys_and_values.end();
       pair += 2) {
    if (PyDict_SetItem(dict, pair[0], pair[1]) < 0) return null;
  }
  return dict.take();
}

Object keyed_dict_of(Objects values_then_keys) {
  const Object* values = values_then_keys.begin();
  Object keys = values[values_then_keys.size() - 1];
  Owned dict(PyDict_New());
  for (Py_ssize_t index = 0; dict && index < Py_SIZE(keys); ++index) {
    if (PyDict_SetItem(dict, layout::tuple_items(keys)[index], values[index]) < 0) return null;
  }
  return dict.take();
}

bool extend_display(Object list, Object iterable) {
  if (Py_TYPE(iterable)->tp_iter) {
    return succeeded(PyList_Type.tp_as_sequence->sq_inplace_concat(list, iterable));
  }
  return succeeded(run_snippet({{LIST_EXTEND, 1}}, {list, iterable}));
}

bool update_set(Object set, Object iterable) { return _PySet_Update(set, iterable) == 0; }

bool update_dict(Object dict, Object mapping) {
  if (is_dict(mapping)) return PyDict_Update(dict, mapping) == 0;
  return succeeded(run_snippet({{DICT_UPDATE, 1}}, {dict, mapping}));
}

bool merge_keywords(Object keywords, Object mapping, Object callee) {
  if (are_new_keywords(keywords, mapping)) return PyDict_Update(keywords, mapping) == 0;
  // How far down the stack the interpreter looks for the callee depends on its version.
  return succeeded(run_snippet({{DICT_MERGE, 1}, {BUILD_TUPLE, 4}},
                               {callee, callee, callee, keywords, mapping}));
}

Object unpack_iterable(Object iterable, int count) {
  if (is_plain_sequence(iterable) && Py_SIZE(iterable) == count) {
    Owned values(blank_tuple(count));
    if (!values) return null;
    // On 3.11 an allocation can run finalisers, which can resize a list.
    if (Py_SIZE(iterable) == count) {
      copy_items(layout::tuple_items(values), iterable, 0, count);
      return values.take();
    }
  }
  // The interpreter has more to say about the lengths of some types, and about non-iterables.
  const bool fits =
      is_dict(iterable) ? PyDict_GET_SIZE(iterable) == count : !is_plain_sequence(iterable);
  if (fits && Py_TYPE(iterable)->tp_iter) return take_exactly(iterable, count);
  return in_target_order(
      run_snippet({{UNPACK_SEQUENCE, count}, {CACHE}, {BUILD_TUPLE, count}}, {iterable}));
}

Object unpack_starred(Object iterable, int counts) {
  const int before = counts & UINT8_MAX;
  const int after = counts >> 8;
  const int count = before + 1 + after;
  if (is_plain_sequence(iterable) && Py_SIZE(iterable) >= before + after) {
    const Py_ssize_t size = Py_SIZE(iterable);
    Owned values(blank_tuple(count));
    Owned rest(values ? PyList_New(size - before - after) : null);
    if (!rest) return null;
    if (Py_SIZE(iterable) == size) {
      Object* places = layout::tuple_items(values);
      copy_items(places, iterable, 0, before);
      copy_items(layout::list_items(rest), iterable, before, size - before - after);
      copy_items(places + before + 1, iterable, size - after, after);
      places[before] = rest.take();
      return values.take();
    }
  }
  return in_target_order(run_snippet({{UNPACK_EX, counts}, {BUILD_TUPLE, count}}, {iterable}));
}

}  // namespace py2cpp::runtime
