// Searches and updates sets whose items are plain, without running code.
#pragma once

#include "keys.h"

namespace py2cpp::runtime {

/// An entry of a set's table: the item's own, or else the empty one that ends the search.
/// Null if only a full search, which may run code, can tell.
PY2CPP_INLINE setentry* search_set(Object set, auto item, Py_hash_t hash, auto pass_vacated) {
  constexpr size_t run_length = 10;
  const auto& table = *reinterpret_cast<PySetObject*>(set);
  const size_t mask = table.mask;
  for (size_t start = hash & mask, unused_bits = hash;;) {
    setentry* entry = table.table + start;
    for (const setentry* end = entry + (start + run_length - 1 <= mask ? run_length : 1);
         entry != end; ++entry) {
      if (!entry->key) return entry;
      if (entry->hash == hash) return is_plainly(entry->key, item) ? entry : nullptr;
      if (entry->hash == unknown_hash) pass_vacated(entry);
    }
    unused_bits >>= 5;
    start = (start * 5 + 1 + unused_bits) & mask;
  }
}

PY2CPP_INLINE setentry* find_in_set(Object set, int64_t item) {
  return search_set(set, item, hash_of(item), [](setentry*) {});
}

PY2CPP_INLINE setentry* find_in_set(Object set, Object item) {
  if (is_compact_int(item)) return find_in_set(set, layout::compact_value(item));
  const Py_hash_t hash = plain_hash(item);
  return hash == unknown_hash ? nullptr : search_set(set, item, hash, [](setentry*) {});
}

/// False if the set has to grow, or a comparison could run code.
bool try_adding(Object set, Object item);

void remove_entry(Object set, setentry* entry);

/// Whether the interpreter puts a set's items, and hashes tuples, as this file does.
bool sets_are_as_expected();

}  // namespace py2cpp::runtime
