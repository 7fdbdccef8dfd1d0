// Making lists, and changing how many items they have room for.
#pragma once

#include "py2cpp/containers.h"

namespace py2cpp::runtime {

/// An empty list with room for this many items, or null with an exception.
Object list_with_room(Py_ssize_t count);

/// Frees a list that is untracked and whose items have been released.
void recycle_list(Object list);

/// Opens the pools of lists.
void allow_list_pools(int size);

}  // namespace py2cpp::runtime
