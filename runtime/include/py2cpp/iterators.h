// Stepping the interpreter's own iterators in place, with no call and no pair made.
//
// `step` misses unless the iterator is of its kind. It leaves an iterator that has run out as it
// is, for `finish`. The other functions give the parts of the latest item, borrowed.
#pragma once

#include "py2cpp/containers.h"

namespace py2cpp::runtime::iterators {

/// How enumerate objects begin, and the iterators of list, tuple, str and bytes.
struct Position {
  PyObject header;
  Py_ssize_t index;
  Object source;
};

PY2CPP_INLINE Position& position_of(Object iterator) {
  return *reinterpret_cast<Position*>(iterator);
}

/// Over a list or a tuple.
namespace sequence {
PY2CPP_INLINE bool suits(Object iterator) {
  return Py_IS_TYPE(iterator, &PyListIter_Type) || Py_IS_TYPE(iterator, &PyTupleIter_Type);
}
PY2CPP_INLINE bool has_more(Object iterator) {
  const Position& at = position_of(iterator);
  return at.source && static_cast<size_t>(at.index) < static_cast<size_t>(Py_SIZE(at.source));
}
PY2CPP_INLINE bool step(Object iterator, bool& more) {
  if (!suits(iterator)) [[unlikely]]
    return miss("list or tuple", iterator);
  more = has_more(iterator);
  if (more) ++position_of(iterator).index;
  return true;
}
PY2CPP_INLINE Object item(Object iterator) {
  const Position& at = position_of(iterator);
  const bool is_of_list = Py_IS_TYPE(iterator, &PyListIter_Type);
  return (is_of_list ? layout::list_items(at.source)
                     : layout::tuple_items(at.source))[at.index - 1];
}
}  // namespace sequence

namespace reversed {
PY2CPP_INLINE bool step(Object iterator, bool& more) {
  if (!Py_IS_TYPE(iterator, &PyListRevIter_Type)) [[unlikely]]
    return miss("reversed list", iterator);
  more = sequence::has_more(iterator);
  if (more) --position_of(iterator).index;
  return true;
}
PY2CPP_INLINE Object item(Object iterator) {
  return layout::list_items(position_of(iterator).source)[position_of(iterator).index + 1];
}
}  // namespace reversed

namespace range {
struct Layout {
  PyObject header;
#if PY_VERSION_HEX < 0x030C0000
  int64_t index;
#endif
  uint64_t start;
  uint64_t step;
  int64_t length;
};

PY2CPP_INLINE bool step(Object iterator, bool& more) {
  if (!Py_IS_TYPE(iterator, &PyRangeIter_Type)) [[unlikely]]
    return miss("range of 64 bits", iterator);
  auto& state = *reinterpret_cast<Layout*>(iterator);
#if PY_VERSION_HEX < 0x030C0000
  more = state.index < state.length;
  if (more) ++state.index;
#else
  more = state.length > 0;
  if (more) {
    state.start += state.step;
    --state.length;
  }
#endif
  return true;
}
PY2CPP_INLINE int64_t number(Object iterator) {
  const auto& state = *reinterpret_cast<Layout*>(iterator);
#if PY_VERSION_HEX < 0x030C0000
  return static_cast<int64_t>(state.start + (state.index - 1) * state.step);
#else
  return static_cast<int64_t>(state.start - state.step);
#endif
}
}  // namespace range

/// Of a list or a tuple.
namespace enumerate {
PY2CPP_INLINE bool step(Object iterator, bool& more) {
  if (!Py_IS_TYPE(iterator, &PyEnum_Type) || position_of(iterator).index == PY_SSIZE_T_MAX)
      [[unlikely]] {
    return miss("enumerate", iterator);
  }
  if (!sequence::step(position_of(iterator).source, more)) return false;
  if (more) ++position_of(iterator).index;
  return true;
}
PY2CPP_INLINE int64_t number(Object iterator) { return position_of(iterator).index - 1; }
PY2CPP_INLINE Object item(Object iterator) { return sequence::item(position_of(iterator).source); }
}  // namespace enumerate

/// Of two lists or tuples.
namespace zip {
struct Layout {
  PyObject header;
  Py_ssize_t count;
  Object iterators;
  Object latest;
  int is_strict;
};

PY2CPP_INLINE Object side(Object iterator, int index) {
  return layout::tuple_items(reinterpret_cast<Layout*>(iterator)->iterators)[index];
}
PY2CPP_INLINE bool step(Object iterator, bool& more) {
  const auto* state = reinterpret_cast<Layout*>(iterator);
  if (!Py_IS_TYPE(iterator, &PyZip_Type) || state->count != 2 || state->is_strict) [[unlikely]]
    return miss("zip of two", iterator);
  Object left = side(iterator, 0);
  Object right = side(iterator, 1);
  if (!sequence::suits(left) || !sequence::suits(right) || left == right) [[unlikely]]
    return miss("zip of lists or tuples", "another");
  more = sequence::has_more(left) && sequence::has_more(right);
  if (more) {
    ++position_of(left).index;
    ++position_of(right).index;
  }
  return true;
}
PY2CPP_INLINE Object key(Object iterator) { return sequence::item(side(iterator, 0)); }
PY2CPP_INLINE Object item(Object iterator) { return sequence::item(side(iterator, 1)); }
}  // namespace zip

/// Of a dict that has its own keys.
namespace items {
struct Layout {
  PyObject header;
  Object dict;
  Py_ssize_t size;
  Py_ssize_t index;
  Object latest;
  Py_ssize_t remaining;
};

bool step(Object iterator, bool& more);
[[gnu::pure]] Object key(Object iterator);
[[gnu::pure]] Object item(Object iterator);
}  // namespace items

/// Lets the iterator find that it has run out, and drop what it went over.
PY2CPP_INLINE void finish(Object iterator) { Py_TYPE(iterator)->tp_iternext(iterator); }

/// Whether the interpreter's iterators are laid out as this file says.
bool are_as_expected();

}  // namespace py2cpp::runtime::iterators
