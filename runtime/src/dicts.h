// Searches a dict for a str or a small int, without running code.
#pragma once

#include "py2cpp/text.h"
#include "support.h"

namespace py2cpp::runtime {

/// The outcome of a search.
struct Found {
  Object value = null;  ///< Borrowed. Null if the key is absent.
  bool is_sure = true;  ///< False if only a full search, which may run code, can tell.
};

inline constexpr Found unsure{null, false};

/// The hash of a str or a small int, or -1 if it would have to be worked out.
PY2CPP_INLINE Py_hash_t ready_hash(Object key) {
  if (PyUnicode_CheckExact(key)) return support::known_hash(key);
  return is_compact_int(key) ? layout::compact_value(key) : -1;
}

Found find_by_hash(Object dict, Object key, Py_hash_t hash);

PY2CPP_INLINE Found find_in_dict(Object dict, Object key) {
  const Py_hash_t hash = ready_hash(key);
  return hash == -1 ? unsure : find_by_hash(dict, key, hash);
}

}  // namespace py2cpp::runtime
