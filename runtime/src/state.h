// Turning the values of compiled code into the state that the interpreter would have.
#pragma once

#include <utility>

#include "py2cpp/generator.h"

namespace py2cpp::runtime {

inline size_t count_of(Values values) {
  size_t count = 0;
  while (values.kinds[count] != ValueKind::End) ++count;
  return count;
}

/// Gives an owned object, or null, for each value. A method gives its callable.
void unpack_values(Values values, Object* objects);

/// Reads a site's destinations, one value's at a time.
class Destinations {
 public:
  explicit Destinations(const Site& site) : text_(site.destinations), at_end_(!*text_) {}

  bool at_end() const { return at_end_; }

  /// Calls `visit` with each slot of the next value, and whether that slot is the last.
  template <typename Visit>
  void for_next_value(Visit visit) {
    for (bool last = false; !last; ++text_) {
      int slot = 0;
      for (; *text_ >= '0'; ++text_) slot = slot * 10 + (*text_ - '0');
      last = *text_ != ',';
      at_end_ = !*text_;
      visit(slot, last);
    }
  }

 private:
  const char* text_;
  bool at_end_;
};

/// Stores owned objects, one for each of the site's values, and releases what they replace.
PY2CPP_INLINE void place_objects(Slot* slots, const Site& site, const Object* objects) {
  for (Destinations destinations(site); !destinations.at_end(); ++objects) {
    destinations.for_next_value([&](int slot, bool last) {
      const Slot value = slot_owning(last ? *objects : retain_if_bound(*objects));
      release_if_bound(std::exchange(slots[slot], value).object());
    });
  }
}

/// Uses up the values to fill in a frame that owns its contents and has an empty stack.
void write_state(InterpreterFrame& frame, const Site& site, Values values);

}  // namespace py2cpp::runtime
