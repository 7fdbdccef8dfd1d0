// Giving up the GIL and taking it back, and keeping other threads from the objects in use.
#include "py2cpp/gil.h"

#include <ctime>
#include <string_view>
#include <vector>

#include "detached_lists.h"
#include "py2cpp/buffers.h"

namespace py2cpp::runtime {

struct Absence {
  PyThreadState* thread = nullptr;
  double start = 0;
  std::vector<Object> pins;
  std::vector<DetachedList> lists;
};

namespace {

/// Taking the GIL back can mean waiting for a whole switch interval, so it is done seldom.
constexpr double longest_absence = 0.1;
/// So many rounds pay for converting one item of a list, there and back.
constexpr int64_t rounds_per_conversion = 6;

double monotonic_seconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

struct Claim {
  Object object;
  char letter;

  bool is_for_list() const { return flavour().has_value(); }

  std::optional<Flavour> flavour() const {
    constexpr Flavour flavours[] = {Flavour::Ints, Flavour::Words, Flavour::Floats, Flavour::Bools};
    const size_t place = std::string_view("iwfb").find(letter);
    return place < std::size(flavours) ? std::optional(flavours[place]) : std::nullopt;
  }

  /// Whether no other thread can rightly change how many items it has.
  bool is_secure() const {
    if (is_for_list()) return is_list(object) && Py_REFCNT(object) == 1;
    return letter == 'a' || is_bytes(object) || PyMemoryView_Check(object) ||
           (letter == 'p' && Py_REFCNT(object) == 1);
  }

  int64_t cost() const {
    return is_for_list() && !is_flat(object) ? Py_SIZE(object) * rounds_per_conversion : 0;
  }
};

/// NumPy will not resize an array that has a weak reference, even with refcheck=False.
bool pin(Claim claim, std::vector<Object>& pins) {
  const bool was_collecting = PyGC_Disable() != 0;
  Object holder = claim.letter == 'a' ? PyWeakref_NewRef(claim.object, null)
                                      : PyMemoryView_FromObject(claim.object);
  if (was_collecting) PyGC_Enable();
  if (!holder) {
    PyErr_Clear();
    return false;
  }
  pins.push_back(holder);
  return true;
}

bool take(Claim claim, Absence& absence) {
  const std::optional<Flavour> flavour = claim.flavour();
  if (!flavour) return pin(claim, absence.pins);
  const std::optional<DetachedList> list = detach(claim.object, *flavour);
  if (list) absence.lists.push_back(*list);
  return list.has_value();
}

void forget(Absence* absence) {
  for (const DetachedList& list : absence->lists) reattach(list);
  for (Object holder : absence->pins) release(holder);
  delete absence;
}

}  // namespace

Departure begin_absence(const char* letters, const Object* objects, int64_t rounds) {
  const PyThreadState* thread = PyThreadState_Get();
  if (!thread->next && !thread->prev) return {};
  std::vector<Claim> claims;
  for (const char letter : std::string_view(letters)) claims.push_back({*objects++, letter});
  if (!std::ranges::all_of(claims, &Claim::is_secure)) return {};
  int64_t cost = 0;
  for (const Claim claim : claims) cost += claim.cost();
  if (cost > rounds) return {.rounds = rounds};

  auto* absence = new Absence{.start = monotonic_seconds()};
  if (!std::ranges::all_of(claims, [&](Claim each) { return take(each, *absence); })) {
    forget(absence);
    return {};
  }
  rebox_all();
  absence->thread = PyEval_SaveThread();
  return {absence, rounds};
}

void end_absence(Absence* absence) {
  // Another thread's guards may fail meanwhile.
  const Miss reason = latest_miss;
  PyEval_RestoreThread(absence->thread);
  latest_miss = reason;
  forget(absence);
}

bool has_lasted_long(const Absence* absence) {
  return monotonic_seconds() - absence->start > longest_absence;
}

}  // namespace py2cpp::runtime
