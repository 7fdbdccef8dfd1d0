// The methods of list, dict, set and bytearray.
#include "dicts.h"
#include "py2cpp/buffers.h"
#include "sets.h"
#include "shortcuts.h"

namespace py2cpp::runtime {
namespace {

Object append_item(Object list, Object item) { return none_if(append(list, retain(item))); }

/// Where a key could run code, the original also has its own words for what goes wrong.
Object get_or_default(Object dict, Object key, Object fallback) {
  const auto [value, is_sure] = find_in_dict(dict, key);
  return is_sure ? retain(value ? value : fallback) : declined;
}

Object get_or_none(Object dict, Object key) { return get_or_default(dict, key, Py_None); }

Object set_default(Object dict, Object key, Object /*fallback*/) {
  Object value = find_in_dict(dict, key).value;
  return value ? retain(value) : declined;
}

Object add_member(Object set, Object item) {
  return try_adding(set, item) ? retain(Py_None) : declined;
}

template <bool MustBeThere>
Object remove_member(Object set, Object item) {
  setentry* entry = find_in_set(set, item);
  if (!entry || (MustBeThere && !entry->key)) return declined;
  if (entry->key) remove_entry(set, entry);
  return retain(Py_None);
}

/// There has to be room for the terminator too.
Object append_to_bytearray(Object array, Object value) {
  const PyByteArrayObject& bytes = as_bytearray(array);
  const Py_ssize_t size = Py_SIZE(array);
  if (!is_compact_int(value) || !is_byte(layout::compact_value(value)) || bytes.ob_exports > 0 ||
      size == 0 || bytes.ob_start - bytes.ob_bytes + size + 2 > bytes.ob_alloc) {
    return declined;
  }
  bytes.ob_start[size] = static_cast<char>(layout::compact_value(value));
  bytes.ob_start[size + 1] = '\0';
  Py_SET_SIZE(array, size + 1);
  return retain(Py_None);
}

}  // namespace

ShortcutRows container_shortcuts() {
  static constexpr ShortcutRow rows[] = {
      shortcut<append_item>("list", "append"),
      shortcut<pop>("list", "pop"),
      shortcut<get_or_none>("dict", "get"),
      shortcut<get_or_default>("dict", "get"),
      shortcut<set_default>("dict", "setdefault"),
      shortcut<add_member>("set", "add"),
      shortcut<remove_member<true>>("set", "remove"),
      shortcut<remove_member<false>>("set", "discard"),
      shortcut<append_to_bytearray>("bytearray", "append"),
  };
  return rows;
}

}  // namespace py2cpp::runtime
