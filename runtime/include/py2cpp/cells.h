// Variables that may be unbound: locals, and the cells that closures share.
#pragma once

#include "py2cpp/box.h"

namespace py2cpp::runtime {

/// Raises UnboundLocalError, or NameError for a free variable.
[[gnu::cold]] void raise_unbound(PyCodeObject* code, int slot);

PY2CPP_INLINE bool is_bound(auto& frame, Object value, int slot) {
  if (value) [[likely]]
    return true;
  raise_unbound(reinterpret_cast<PyCodeObject*>(frame.code()), slot);
  return false;
}

PY2CPP_INLINE Object& cell_contents(Object cell) {
  return reinterpret_cast<PyCellObject*>(cell)->ob_ref;
}

inline Object make_cell(Object value) { return PyCell_New(value); }

PY2CPP_INLINE Object load_cell(auto& frame, Object cell, int slot) {
  Object value = cell_contents(cell);
  return is_bound(frame, value, slot) ? value : null;
}

/// Takes over the value.
PY2CPP_INLINE void store_cell(Object cell, Object value) { assign(cell_contents(cell), value); }

bool delete_cell(auto& frame, Object cell, int slot) {
  if (!is_bound(frame, cell_contents(cell), slot)) return false;
  store_cell(cell, null);
  return true;
}

PY2CPP_INLINE Object peek_cell(Object cell) {
  Object value = cell_contents(cell);
  if (!value) [[unlikely]]
    miss("bound variable", "empty cell");
  return value;
}

/// Stores a machine value in a cell that is empty or holds something inert.
template <typename T>
PY2CPP_INLINE bool update_cell(Object cell, T value) {
  Object& place = cell_contents(cell);
  if (place) [[likely]]
    return update(place, value);
  place = box(value);
  return true;
}

}  // namespace py2cpp::runtime
