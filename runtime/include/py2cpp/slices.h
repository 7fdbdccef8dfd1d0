// Reading and assigning slices.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

inline Object make_slice(Object start, Object stop, Object step = null) { return PySlice_New(start, stop, step); }

// Of anything. A missing bound is None.
Object get_slice(Object container, Object start, Object stop, Object step);
bool set_slice(Object container, Object start, Object stop, Object step, Object value);

// Of exact lists and strs. A missing bound is the least or the greatest int64_t.

/// The step is 1 or -1. These two miss if memory runs out.
Object list_slice(Object list, int64_t start, int64_t stop, int64_t step);
Object str_slice(Object text, int64_t start, int64_t stop);
bool set_list_slice(Object list, int64_t start, int64_t stop, Object value);

struct ListPart {
  Object list;
  int64_t start;
  int64_t stop;
  int64_t step = 1;
};

/// `target = source[::direction]`, with no list in between where that can be done without.
bool copy_slice(const ListPart& target, const ListPart& source, int direction);

}  // namespace py2cpp::runtime
