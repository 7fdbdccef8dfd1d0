// Flat lists that one thread uses without the GIL.
//
// Such a list is hidden from rebox_all() and from the collector. It has another type meanwhile, so
// that a thread which finds it in the frame cannot misread it.
#pragma once

#include <optional>

#include "py2cpp/flat_lists.h"

namespace py2cpp::runtime {

struct Flattened {
  Object list;
  Object* boxes;  ///< Null if the values are in the list's own array.
  Py_ssize_t capacity;
};

using DetachedList = Flattened;

/// Flattens the list first. Nothing if its items are not of that flavour.
std::optional<DetachedList> detach(Object list, Flavour flavour);
/// It stays flat.
void reattach(const DetachedList& detached);

}  // namespace py2cpp::runtime
