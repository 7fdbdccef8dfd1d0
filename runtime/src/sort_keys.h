// Sorting by keys that have a total order which runs no code. Every stable sort gives the same
// result for those, so it need not be the interpreter's.
#pragma once

#include <span>

#include "py2cpp/object.h"

namespace py2cpp::runtime {

struct SortEntry {
  uint64_t rank;  ///< A lower one means a lower key. Equal ones mean nothing.
  Object key;
  Object item;
};

/// False, having moved nothing, if the keys are not all of one plain kind. `spare` has room for
/// half of the entries.
bool sort_plainly(std::span<SortEntry> entries, SortEntry* spare, bool reverse);

}  // namespace py2cpp::runtime
