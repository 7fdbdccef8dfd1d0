// Changes a set's table just as the interpreter would, since the order of iteration depends on it.
#include "sets.h"

#include "py2cpp/containers.h"

extern "C" {
PyAPI_DATA(PyObject*) _PySet_Dummy;
}

namespace py2cpp::runtime {
namespace {

PY2CPP_INLINE bool add_by_hash(Object set, Object item, auto wanted, Py_hash_t hash) {
  setentry* vacated = nullptr;
  setentry* entry = search_set(set, wanted, hash, [&](setentry* each) { vacated = each; });
  if (!entry) return false;
  if (entry->key) return true;
  auto& table = *reinterpret_cast<PySetObject*>(set);
  if (!vacated) {
    if ((table.fill + 1) * 5 >= table.mask * 3) return false;
    ++table.fill;
  }
  ++table.used;
  *(vacated ? vacated : entry) = {retain(item), hash};
  return true;
}

}  // namespace

bool try_adding(Object set, Object item) {
  if (is_compact_int(item)) {
    const int64_t value = layout::compact_value(item);
    return add_by_hash(set, item, value, hash_of(value));
  }
  const Py_hash_t hash = plain_hash(item);
  return hash != unknown_hash && add_by_hash(set, item, item, hash);
}

bool add_to_set(Object set, Object item) {
  return try_adding(set, item) || PySet_Add(set, item) == 0;
}

void remove_entry(Object set, setentry* entry) {
  --reinterpret_cast<PySetObject*>(set)->used;
  release(std::exchange(*entry, {_PySet_Dummy, unknown_hash}).key);
}

bool sets_are_as_expected() {
  using support::Owned;
  const Owned ours(PySet_New(null));
  const Owned theirs(PySet_New(null));
  if (!ours || !theirs) return false;
  // These collide, leave gaps, fill some, and make the table grow.
  for (const int64_t step :
       {8, 16, 24, -8, -16, 32, 40, 64, 96, 128, 160, -64, -128, 192, 31, 63}) {
    const Owned item(box(std::abs(step)));
    const bool done = step > 0 ? add_to_set(ours, item) && PySet_Add(theirs, item) == 0
                               : PySet_Discard(ours, item) > 0 && PySet_Discard(theirs, item) > 0;
    if (!done) return false;
  }
  const Owned our_order(PySequence_Tuple(ours));
  const Owned their_order(PySequence_Tuple(theirs));
  return our_order && their_order && plain_hash(our_order) == PyObject_Hash(their_order);
}

}  // namespace py2cpp::runtime
