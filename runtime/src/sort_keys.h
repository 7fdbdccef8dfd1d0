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

enum class Trend : uint8_t { Rises, Falls, Unranked };
Trend trend_of(Object key, Object next);

/// Judges from a sample. The interpreter's sort is quicker where the keys are mostly in one order
/// already, or begin alike.
bool is_worth_ranking(size_t count, auto key_at) {
  constexpr size_t samples = 16;
  if (count <= 2 * samples) return true;
  size_t seen[3] = {};
  for (size_t sample = 0; sample < samples; ++sample) {
    const size_t index = sample * (count / samples);
    ++seen[static_cast<size_t>(trend_of(key_at(index), key_at(index + 1)))];
  }
  const auto [rises, falls, unranked] = seen;
  return rises > 1 && falls > 1 && unranked <= samples / 2;
}

/// False, having moved nothing, if the keys are not all of one plain kind. `spare` has room for
/// half of the entries.
bool sort_plainly(std::span<SortEntry> entries, SortEntry* spare, bool reverse);

}  // namespace py2cpp::runtime
