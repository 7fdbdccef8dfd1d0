// Reading and assigning slices.
#pragma once

#include <algorithm>
#include "py2cpp/layout.h"
#include "py2cpp/object.h"

namespace py2cpp::runtime {

inline Object make_slice(Object start, Object stop, Object step = null) {
  return PySlice_New(start, stop, step);
}

/// The items that a slice picks from a sequence.
struct Selection {
  PY2CPP_INLINE Selection reversed() const { return {start + (count - 1) * step, count, -step}; }
  bool operator==(const Selection&) const = default;

  int64_t start;
  int64_t count;
  int64_t step;
};

/// Only the steps 1 and -1 are dealt with, which need no division.
struct Bounds {
  PY2CPP_INLINE Selection select(int64_t length) const {
    if (length < 0) __builtin_unreachable();
    const int64_t lowest = step > 0 ? 0 : -1;
    const auto place = [&](int64_t index) {
      if (index == INT64_MIN) return lowest;
      if (index >= 0 && index < length) [[likely]]
        return index;

      return std::clamp(index < 0 ? index + length : index, lowest, lowest + length);
    };
    const int64_t first = place(start);
    return {first, std::max<int64_t>((place(stop) - first) * step, 0), step};
  }

  int64_t start;
  int64_t stop;
  int64_t step = 1;
};

// Of anything. A missing bound is None.
Object get_slice(Object container, Object start, Object stop, Object step);
bool set_slice(Object container, Object start, Object stop, Object step, Object value);

// Of exact lists and strs. A missing bound is the least or the greatest int64_t.

/// The step is 1 or -1. These two miss if memory runs out.
Object list_slice(Object list, int64_t start, int64_t stop, int64_t step);
Object str_slice(Object text, int64_t start, int64_t stop);
bool set_list_slice(Object list, int64_t start, int64_t stop, Object value);

struct ListPart {
  PY2CPP_INLINE Selection select() const { return bounds.select(Py_SIZE(list)); }

  Object list;
  Bounds bounds;
};

bool copy_items_between(const ListPart& target, const ListPart& source, int direction);

/// `target = source[::direction]`, with no list in between where that can be done without.
PY2CPP_INLINE bool copy_slice(ListPart target, ListPart source, int direction) {
  if (target.list == source.list && source.bounds.step * direction < 0) {
    const Selection to = target.select();
    if (source.select() == (direction < 0 ? to : to.reversed())) {
      Object* low = layout::list_items(target.list) + to.start;
      for (Object* high = low + to.count; high - low > 1;) std::swap(*low++, *--high);
      return true;
    }
  }
  return copy_items_between(ListPart(target), ListPart(source), direction);
}

}  // namespace py2cpp::runtime
