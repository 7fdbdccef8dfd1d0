// The hashes and equality of keys that are not small ints or strs.
#include "keys.h"

#include <bit>

#include "py2cpp/containers.h"

namespace py2cpp::runtime {
namespace {

/// Deeper tuples are left to the interpreter, which counts its recursion.
constexpr int deepest_key = 3;

Py_hash_t hash_at_depth(Object key, int depth);

/// xxHash, with one lane for each item.
Py_hash_t tuple_hash(Object tuple, int depth) {
  constexpr uint64_t primes[] = {11400714785074694791U, 14029467366897019727U, 2870177450012600261};
  uint64_t hash = primes[2];
  for (Object item : items_of(tuple)) {
    const Py_hash_t lane = is_compact_int(item) ? hash_of(layout::compact_value(item))
                                                : hash_at_depth(item, depth + 1);
    if (lane == unknown_hash) return unknown_hash;
    hash = std::rotl(hash + lane * primes[1], 31) * primes[0];
  }
  return static_cast<Py_hash_t>(hash + (Py_SIZE(tuple) ^ primes[2] ^ 3527539));
}

Py_hash_t hash_at_depth(Object key, int depth) {
  const hashfunc hash = Py_TYPE(key)->tp_hash;
  if (hash == PyTuple_Type.tp_hash && PyTuple_Check(key)) {
    return depth < deepest_key ? tuple_hash(key, depth) : unknown_hash;
  }
  const bool is_plain = is_inert(key) || hash == PyBaseObject_Type.tp_hash;
  return is_plain ? hash(key) : unknown_hash;
}

bool compares_as_tuple(Object object) {
  return Py_TYPE(object)->tp_richcompare == PyTuple_Type.tp_richcompare && PyTuple_Check(object);
}

PY2CPP_INLINE bool are_equal_ints(Object a, Object b) {
  return is_compact_int(a) && is_compact_int(b) &&
         layout::compact_value(a) == layout::compact_value(b);
}

bool equal_at_depth(Object a, Object b, int depth) {
  if (compares_as_tuple(a) && compares_as_tuple(b)) {
    if (Py_SIZE(a) != Py_SIZE(b) || depth == deepest_key) return false;
    const Object* other = layout::tuple_items(b);
    for (Object item : items_of(a)) {
      if (item != *other && !are_equal_ints(item, *other) &&
          !equal_at_depth(item, *other, depth + 1)) {
        return false;
      }
      ++other;
    }
    return true;
  }
  if (!Py_IS_TYPE(a, Py_TYPE(b))) return false;
  if (is_str(a) && is_str(b)) return same_text(a, b);
  if (is_bytes(a)) {
    return Py_SIZE(a) == Py_SIZE(b) &&
           std::memcmp(PyBytes_AS_STRING(a), PyBytes_AS_STRING(b), Py_SIZE(a)) == 0;
  }
  if (is_float(a)) return PyFloat_AS_DOUBLE(a) == PyFloat_AS_DOUBLE(b);
  int64_t value = 0;
  return is_int(a) && int_value(a, value) && is_plainly(b, value);
}

}  // namespace

Py_hash_t work_out_hash(Object key) {
  return is_str(key) ? PyUnicode_Type.tp_hash(key) : hash_at_depth(key, 0);
}

bool are_plainly_equal(Object a, Object b) {
  return are_equal_ints(a, b) || equal_at_depth(a, b, 0);
}

}  // namespace py2cpp::runtime
