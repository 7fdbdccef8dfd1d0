// References to Python objects, and how a failed guard says what it saw.
//
// Ownership is explicit in generated code: an Object is a plain pointer, and a null one stands for
// a raised exception or a failed guard.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <concepts>
#include <cstdint>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    __FINITE_MATH_ONLY__
#error "-ffast-math and its parts would change Python's floats; compile this file without them"
#endif

// With no lines of their own, these count as part of the Python line that uses them.
#define PY2CPP_INLINE [[gnu::always_inline, gnu::nodebug]] inline

namespace py2cpp::runtime {

using Object = PyObject*;

inline constexpr Object null = nullptr;

PY2CPP_INLINE Object retain(Object object) { return Py_NewRef(object); }
PY2CPP_INLINE Object retain_if_bound(Object object) { return Py_XNewRef(object); }

/// Frees an object that has no references left.
void dispose(Object object);

/// Gives up a reference, and says whether it was the last.
PY2CPP_INLINE bool drop_reference(Object object) {
#if PY_VERSION_HEX >= 0x030C0000
  if (_Py_IsImmortal(object)) return false;
#endif
  return --object->ob_refcnt == 0;
}

PY2CPP_INLINE void release(Object object) {
  if (drop_reference(object)) dispose(object);
}
PY2CPP_INLINE void release_if_bound(Object object) {
  if (object) release(object);
}

/// Stores an owned value, and only then releases what was there.
PY2CPP_INLINE void assign(Object& place, Object value) {
  Object old = place;
  place = value;
  release_if_bound(old);
}

/// Releases from left to right. Each kind of value that holds a reference has its own overload.
template <typename First, typename Second, typename... Rest>
PY2CPP_INLINE void release(First&& first, Second&& second, Rest&&... rest) {
  release(first);
  release(second);
  (release(rest), ...);
}

/// Why the latest guard failed, for the exit that follows it to count.
struct Miss {
  const char* expected;
  const char* found;
};
inline constinit Miss latest_miss{};

/// Always false, so that a guard can end with `return miss(...)`.
PY2CPP_INLINE bool miss(const char* expected, const char* found) {
  latest_miss = {expected, found};
  return false;
}

PY2CPP_INLINE bool miss(const char* expected, Object found) {
  return miss(expected, Py_TYPE(found)->tp_name);
}

}  // namespace py2cpp::runtime
