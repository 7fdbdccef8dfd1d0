// Walks a dict's hash index in the order that the interpreter fills it.
#include "dicts.h"

#include "py2cpp/items.h"

extern "C" PyAPI_FUNC(int)
    _PyDict_SetItem_KnownHash(PyObject* dict, PyObject* key, PyObject* value, Py_hash_t hash);

namespace py2cpp::runtime {
namespace {

using layout::DictKeys;

/// The entries that a hash leads to, in turn.
class Probe {
 public:
  static constexpr Py_ssize_t empty = -1;  ///< Other negative indexes are of deleted entries.

  Probe(DictKeys* keys, Py_hash_t hash) : keys_(keys), bucket_(hash), unused_bits_(hash) {}

  PY2CPP_INLINE Py_ssize_t next() {
    const size_t bucket = bucket_ & ((size_t{1} << keys_->log2_size) - 1);
    unused_bits_ >>= 5;
    bucket_ = bucket * 5 + unused_bits_ + 1;
    return keys_->index_in(bucket);
  }

 private:
  DictKeys* keys_;
  size_t bucket_;
  size_t unused_bits_;
};

/// Where a dict has a key's value.
struct Place {
  Object* value = nullptr;
  bool is_sure = true;

  PY2CPP_INLINE Found read() const { return {value ? *value : null, is_sure}; }
};

constexpr Place unsure_place{nullptr, false};

PY2CPP_INLINE Place find_among_strs(Object dict, Object text, Py_hash_t hash) {
  DictKeys* keys = layout::dict_keys(dict);
  Probe probe(keys, hash);
  for (Py_ssize_t index = probe.next(); index != Probe::empty; index = probe.next()) {
    if (index < 0) continue;
    auto& [key, value] = keys->entries()[index];
    if (key == text || (support::known_hash(key) == hash && same_text(key, text))) {
      return {keys->kind == DictKeys::Shared ? &layout::split_values(dict)[index] : &value};
    }
  }
  return {};
}

PY2CPP_INLINE Place find_among_any(DictKeys* keys, auto wanted, Py_hash_t hash) {
  Probe probe(keys, hash);
  for (Py_ssize_t index = probe.next(); index != Probe::empty; index = probe.next()) {
    if (index < 0 || keys->hashed_entries()[index].hash != hash) continue;
    auto& [key, value] = keys->hashed_entries()[index].entry;
    return is_plainly(key, wanted) ? Place{&value} : unsure_place;
  }
  return {};
}

PY2CPP_INLINE Place find_place(Object dict, Object key, Py_hash_t hash) {
  if (hash == unknown_hash) return unsure_place;
  DictKeys* keys = layout::dict_keys(dict);
  if (keys->kind == DictKeys::General) return find_among_any(keys, key, hash);
  if (is_str(key)) return find_among_strs(dict, key, hash);
  return is_int(key) || is_tuple(key) ? Place{} : unsure_place;
}

/// Whether nothing needs to be told that the value under this key is now that one.
PY2CPP_INLINE bool can_change_unseen(Object dict, Object key, Object value) {
  if (PyType_IS_GC(Py_TYPE(value)) && !layout::collector_header(dict).next) return false;
  // On 3.11, caches of names go by the dict's version.
  return PY_VERSION_HEX < 0x030C0000 ? !PyUnicode_Check(key) : layout::watchers(dict) == 0;
}

PY2CPP_INLINE bool store_at(Object* place, Object dict, Object key, Py_hash_t hash, Object value) {
  if (place && *place && can_change_unseen(dict, key, value)) {
    assign(*place, retain(value));
    return true;
  }
  return (hash == unknown_hash ? PyDict_SetItem(dict, key, value)
                               : _PyDict_SetItem_KnownHash(dict, key, value, hash)) == 0;
}

}  // namespace

Found find_in_dict(Object dict, Object key) {
  return find_place(dict, key, plain_hash(key)).read();
}

Found find_in_dict(Object dict, int64_t key) {
  DictKeys* keys = layout::dict_keys(dict);
  return keys->kind == DictKeys::General ? find_among_any(keys, key, hash_of(key)).read() : Found{};
}

bool store_in_dict(Object dict, Object key, Object value) {
  const Py_hash_t hash = plain_hash(key);
  const bool is_worth_finding = can_change_unseen(dict, key, value);
  return store_at(is_worth_finding ? find_place(dict, key, hash).value : nullptr, dict, key, hash,
                  value);
}

bool store_in_dict(Object dict, Object key, int64_t value) {
  const Py_hash_t hash = plain_hash(key);
  if (is_small_int(value)) return store_in_dict(dict, key, small_ints[value - min_small_int]);
  Object* place = find_place(dict, key, hash).value;
  if (place && *place && layout::watchers(dict) == 0 && overwrite(*place, value)) return true;
  return store_at(place, dict, key, hash, support::Owned(box(value)));
}

}  // namespace py2cpp::runtime
