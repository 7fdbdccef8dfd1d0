// Letting go of the GIL during a long loop that touches no object.
#pragma once

#include <algorithm>
#include <utility>

#include "py2cpp/loop.h"

namespace py2cpp::runtime {

/// What a thread has put by while it does without the GIL.
struct Absence;

struct Departure {
  Absence* absence = nullptr;  ///< Null if the GIL is still held.
  int64_t rounds = 0;          ///< What is left of those that pay for flattening lists.
};

/// Keeps the GIL if no other thread could have it, or if one could resize a list or a buffer.
/// Each object has a letter: `a` for an array of NumPy's, `s` for a buffer, `p` for a buffer in a
/// variable of the function's own, and `i`, `w`, `f` or `b` for a list in one, by its flavour.
[[gnu::cold]] Departure begin_absence(const char* letters, const Object* objects, int64_t rounds);
[[gnu::cold]] void end_absence(Absence* absence);
/// Whether it is time to see to signals again.
[[gnu::cold]] bool has_lasted_long(const Absence* absence);

/// Counts the rounds of a nest of loops, so that a short one never gives up the GIL.
class Gil {
 public:
  /// For a loop that is about to start.
  PY2CPP_INLINE void count(const auto& loop) {
    budget_ -= static_cast<int64_t>(std::min<uint64_t>(loop.rounds_left(), INT32_MAX));
  }

  /// How far a loop whose step is one may go before it asks is_due().
  PY2CPP_INLINE static int64_t strip_stop(const Range& loop) {
    return loop.start() < loop.stop() ? loop.strip(rounds_per_look).stop() : loop.stop();
  }

  /// For the end of a round. If this is true the GIL is held, and a poll and let_go() follow.
  PY2CPP_INLINE bool is_due() {
    if (--budget_ >= 0) [[likely]]
      return false;
    if (departure_.absence && !has_lasted_long(departure_.absence)) {
      budget_ = rounds_per_look;
      return false;
    }
    hold();
    return true;
  }

  /// Does so if enough rounds have been counted. The objects cannot be resized meanwhile.
  PY2CPP_INLINE void let_go(const char* letters, auto... objects) {
    if (budget_ >= 0 || departure_.absence) [[likely]]
      return;
    depart(letters, objects...);
    budget_ = rounds_per_look;
  }

  /// The same in mid-round, before a long inner loop. The round still ends with a pause.
  PY2CPP_INLINE void let_go_early(const char* letters, auto... objects) {
    if (budget_ < -rounds_per_look && !departure_.absence) [[unlikely]]
      depart(letters, objects...);
  }

  PY2CPP_INLINE void hold() {
    if (departure_.absence) [[unlikely]]
      end_absence(std::exchange(departure_.absence, nullptr));
  }

 private:
  PY2CPP_INLINE void depart(const char* letters, auto... objects) {
    const Object all[] = {objects..., null};
    departure_ = begin_absence(letters, all, departure_.rounds + rounds_per_look - budget_);
  }

  static constexpr int64_t rounds_per_look = 1 << 16;

  int64_t budget_ = rounds_per_look;
  Departure departure_;
};

PY2CPP_INLINE void release(Gil& gil) { gil.hold(); }

}  // namespace py2cpp::runtime
