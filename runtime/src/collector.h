// Showing objects to the cycle collector and hiding them again, without a call where that is safe.
#pragma once

#include "py2cpp/layout.h"

namespace py2cpp::runtime::collector {

/// From 3.14 the collector also counts what it tracks.
inline constexpr bool is_only_a_list = PY_VERSION_HEX < 0x030E0000;

/// The head of the ring of young objects.
inline constinit layout::CollectorHeader* young = nullptr;

inline constexpr uintptr_t flag_bits = 3;

PY2CPP_INLINE layout::CollectorHeader& link_at(uintptr_t word) {
  return *reinterpret_cast<layout::CollectorHeader*>(word & ~flag_bits);
}

/// Of an object that is new, or was untracked here.
PY2CPP_INLINE void track(Object object) {
  if (!is_only_a_list) return PyObject_GC_Track(object);
  layout::CollectorHeader& header = layout::collector_header(object);
  header = {reinterpret_cast<uintptr_t>(young), young->previous};
  young->previous = link_at(young->previous).next = reinterpret_cast<uintptr_t>(&header);
}

/// Also forgets that the object was finalised, so that its memory can be used for another.
PY2CPP_INLINE void untrack(Object object) {
  layout::CollectorHeader& header = layout::collector_header(object);
  if (header.next && !is_only_a_list) {
    PyObject_GC_UnTrack(object);
  } else if (header.next) {
    link_at(header.previous).next = header.next;
    uintptr_t& back = link_at(header.next).previous;
    back = (back & flag_bits) | (header.previous & ~flag_bits);
  }
  header = {};
}

/// To be called before an instance is allocated. Compiled code makes them many times faster than
/// the interpreter, for which the collector's thresholds were chosen.
inline void space_out_collections() {
  constexpr unsigned one_in = 8;
  struct Generation {
    layout::CollectorHeader head;
    int threshold;
    int count;
  };
  static constinit unsigned times_due = 0;
  Generation& generation = *reinterpret_cast<Generation*>(young);
  if (times_due == one_in) {
    // From 3.12 the collection starts later, and only if the count is still high.
    if (generation.count < generation.threshold / 2) times_due = 0;
  } else if (generation.count >= generation.threshold && ++times_due < one_in) {
    generation.count = 0;
  }
}

/// Finds the ring, by way of an object that has just joined it.
inline void prepare(Object newest) { young = &link_at(layout::collector_header(newest).next); }

}  // namespace py2cpp::runtime::collector
