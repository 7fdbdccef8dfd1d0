// Walks a dict's hash index in the order that the interpreter fills it.
#include "dicts.h"

#include "py2cpp/items.h"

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

Found find_among_strs(Object dict, Object text, Py_hash_t hash) {
  DictKeys* keys = layout::dict_keys(dict);
  Probe probe(keys, hash);
  for (Py_ssize_t index = probe.next(); index != Probe::empty; index = probe.next()) {
    if (index < 0) continue;
    const auto [key, value] = keys->entries()[index];
    if (key == text || (support::known_hash(key) == hash && same_text(key, text))) {
      return {keys->kind == DictKeys::Shared ? layout::split_values(dict)[index] : value};
    }
  }
  return {};
}

Found find_among_any(DictKeys* keys, Object wanted, Py_hash_t hash) {
  Probe probe(keys, hash);
  for (Py_ssize_t index = probe.next(); index != Probe::empty; index = probe.next()) {
    if (index < 0 || keys->hashed_entries()[index].hash != hash) continue;
    const auto [key, value] = keys->hashed_entries()[index].entry;
    const bool same =
        key == wanted ||
        (is_compact_int(key) && is_int(wanted) && layout::compact_value(key) == hash) ||
        (is_str(key) && is_str(wanted) && same_text(key, wanted));
    return same ? Found{value} : unsure;
  }
  return {};
}

}  // namespace

Found find_by_hash(Object dict, Object key, Py_hash_t hash) {
  DictKeys* keys = layout::dict_keys(dict);
  if (keys->kind == DictKeys::General) return find_among_any(keys, key, hash);
  return is_int(key) ? Found{} : find_among_strs(dict, key, hash);
}

Object dict_get(Object dict, Object key, Object fallback) {
  Found found = find_in_dict(dict, key);
  if (!found.is_sure) {
    found.value = PyDict_GetItemWithError(dict, key);
    if (!found.value && PyErr_Occurred()) return null;
  }
  return retain(found.value ? found.value : fallback);
}

}  // namespace py2cpp::runtime
