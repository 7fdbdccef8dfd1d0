// Hashing and comparing the keys of dicts and sets, where that runs no code.
#pragma once

#include "py2cpp/characters.h"
#include "support.h"

namespace py2cpp::runtime {

inline constexpr Py_hash_t unknown_hash = -1;

PY2CPP_INLINE Py_hash_t hash_of(int64_t value) {
  constexpr int64_t modulus = (int64_t{1} << 61) - 1;
  if (value >= modulus || value <= -modulus) [[unlikely]]
    value %= modulus;
  return value == -1 ? -2 : value;
}

Py_hash_t work_out_hash(Object key);

/// The hash of an int, str, bytes, float, tuple of those, or object that is only equal to itself.
PY2CPP_INLINE Py_hash_t plain_hash(Object key) {
  if (PyUnicode_CheckExact(key)) {
    if (const Py_hash_t hash = support::known_hash(key); hash != unknown_hash) return hash;
  } else if (is_compact_int(key)) {
    return hash_of(layout::compact_value(key));
  }
  return work_out_hash(key);
}

/// Of two keys with one hash. They hardly ever differ, so that case is left to the interpreter.
bool are_plainly_equal(Object a, Object b);

PY2CPP_INLINE bool is_plainly(Object stored, Object key) {
  if (stored == key) return true;
  return is_str(key) && is_str(stored) ? same_text(stored, key) : are_plainly_equal(stored, key);
}

PY2CPP_INLINE bool is_plainly(Object stored, int64_t key) {
  int64_t value = 0;
  return is_int(stored) && int_value(stored, value) && value == key;
}

}  // namespace py2cpp::runtime
