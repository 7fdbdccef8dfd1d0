// The tests behind `match` and `except`.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

PY2CPP_INLINE bool matches_sequence(Object subject) {
  return PyType_HasFeature(Py_TYPE(subject), Py_TPFLAGS_SEQUENCE);
}
PY2CPP_INLINE bool matches_mapping(Object subject) {
  return PyType_HasFeature(Py_TYPE(subject), Py_TPFLAGS_MAPPING);
}

// These give a tuple of the values for the sub-patterns, or None if the subject does not match.
Object match_keys(Object subject, Object keys);
Object match_class(Object subject, Object type, Object keywords, int positional_count);

bool exception_matches(Object exception, Object types, bool& result);

/// What leaves an `except*` statement, given what it caught and what its clauses raised; or None.
Object merge_groups(Object original, Object raised);

}  // namespace py2cpp::runtime
