// Letting go of the GIL during a long loop that touches no object.
#pragma once

#include <algorithm>
#include <utility>

#include "py2cpp/loop.h"

namespace py2cpp::runtime {

/// What a thread has put by while it does without the GIL.
struct Absence;

/// Null, with the GIL still held, if there is no other thread to have it.
[[gnu::cold]] Absence* begin_absence(const Object* arrays, size_t count);
[[gnu::cold]] void end_absence(Absence* absence);
/// Whether it is time to see to signals again.
[[gnu::cold]] bool has_lasted_long(const Absence* absence);

/// Counts the rounds of a nest of loops, so that a short one never gives up the GIL.
class Gil {
 public:
  /// For a loop that is about to start.
  PY2CPP_INLINE void count(const Range& loop) {
    budget_ -= static_cast<int64_t>(std::min<uint64_t>(loop.rounds_left(), rounds_per_look + 1));
  }

  /// For the end of a round. If this is true the GIL is held, and a poll and let_go() follow.
  PY2CPP_INLINE bool is_due() {
    if (--budget_ >= 0) [[likely]]
      return false;
    if (absence_ && !has_lasted_long(absence_)) {
      budget_ = rounds_per_look;
      return false;
    }
    hold();
    return true;
  }

  /// Does so if enough rounds have been counted. The arrays cannot be resized meanwhile.
  PY2CPP_INLINE void let_go(auto... arrays) {
    if (budget_ >= 0 || absence_) [[likely]]
      return;
    const Object all[] = {arrays..., null};
    absence_ = begin_absence(all, sizeof...(arrays));
    budget_ = rounds_per_look;
  }

  PY2CPP_INLINE void hold() {
    if (absence_) [[unlikely]]
      end_absence(std::exchange(absence_, nullptr));
  }

 private:
  static constexpr int64_t rounds_per_look = 1 << 16;

  int64_t budget_ = rounds_per_look;
  Absence* absence_ = nullptr;
};

PY2CPP_INLINE void release(Gil& gil) { gil.hold(); }

}  // namespace py2cpp::runtime
