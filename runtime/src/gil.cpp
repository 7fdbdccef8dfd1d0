// Giving up the GIL and taking it back.
#include "py2cpp/gil.h"

#include <ctime>
#include <vector>

#include "py2cpp/flat_lists.h"

namespace py2cpp::runtime {

struct Absence {
  PyThreadState* thread = nullptr;
  double start = 0;
  std::vector<Object> pins;
};

namespace {

/// Taking the GIL back can mean waiting for a whole switch interval, so it is done seldom.
constexpr double longest_absence = 0.1;

double monotonic_seconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// NumPy will not resize an array that has a weak reference, even with refcheck=False.
bool pin(Object array, std::vector<Object>& pins) {
  const bool was_collecting = PyGC_Disable() != 0;
  Object reference = PyWeakref_NewRef(array, null);
  if (was_collecting) PyGC_Enable();
  if (!reference) {
    PyErr_Clear();
    return false;
  }
  pins.push_back(reference);
  return true;
}

void forget(Absence* absence) {
  for (Object reference : absence->pins) release(reference);
  delete absence;
}

}  // namespace

Absence* begin_absence(const Object* arrays, size_t count) {
  const PyThreadState* thread = PyThreadState_Get();
  if (!thread->next && !thread->prev) return nullptr;
  auto* absence = new Absence{.start = monotonic_seconds()};
  if (!std::all_of(arrays, arrays + count, [&](Object each) { return pin(each, absence->pins); })) {
    forget(absence);
    return nullptr;
  }
  rebox_all();
  absence->thread = PyEval_SaveThread();
  return absence;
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
