// The private layouts that inline fast paths read, for each version of CPython.
// prepare_operations() checks them against the running interpreter.
#pragma once

#include <cstddef>

#include "py2cpp/object.h"

namespace py2cpp::runtime::layout {

template <typename T>
PY2CPP_INLINE T& at(void* base, Py_ssize_t offset) {
  return *reinterpret_cast<T*>(static_cast<char*>(base) + offset);
}

// An int is a sign and a magnitude in base 2**30, least significant digit first.

#if PY_VERSION_HEX < 0x030C0000
PY2CPP_INLINE digit* digits(Object number) {
  return reinterpret_cast<PyLongObject*>(number)->ob_digit;
}
PY2CPP_INLINE Py_ssize_t signed_size(Object number) { return Py_SIZE(number); }
PY2CPP_INLINE void set_signed_size(Object number, Py_ssize_t size) { Py_SET_SIZE(number, size); }
PY2CPP_INLINE bool is_compact(Object number) {
  return static_cast<size_t>(Py_SIZE(number) + 1) <= 2;
}
PY2CPP_INLINE int64_t compact_value(Object number) { return Py_SIZE(number) * digits(number)[0]; }
#else
PY2CPP_INLINE digit* digits(Object number) {
  return reinterpret_cast<PyLongObject*>(number)->long_value.ob_digit;
}
/// The digit count times eight, plus 0 if positive, 1 if zero and 2 if negative.
PY2CPP_INLINE uintptr_t& int_tag(Object number) {
  return reinterpret_cast<PyLongObject*>(number)->long_value.lv_tag;
}
PY2CPP_INLINE Py_ssize_t int_sign(Object number) {
  return 1 - static_cast<Py_ssize_t>(int_tag(number) & 3);
}
PY2CPP_INLINE Py_ssize_t signed_size(Object number) {
  return int_sign(number) * static_cast<Py_ssize_t>(int_tag(number) >> 3);
}
PY2CPP_INLINE void set_signed_size(Object number, Py_ssize_t size) {
  int_tag(number) = size > 0 ? size << 3 : (-size << 3) | (size == 0 ? 1 : 2);
}
PY2CPP_INLINE bool is_compact(Object number) { return int_tag(number) < (2 << 3); }
PY2CPP_INLINE int64_t compact_value(Object number) { return int_sign(number) * digits(number)[0]; }
#endif

/// What the cycle collector keeps just before an object. `next` is zero unless it is tracked.
struct CollectorHeader {
  uintptr_t next;
  uintptr_t previous;
};

PY2CPP_INLINE CollectorHeader& collector_header(Object object) {
  return reinterpret_cast<CollectorHeader*>(object)[-1];
}

// Lists, tuples and modules.

PY2CPP_INLINE Object* list_items(Object list) {
  return reinterpret_cast<PyListObject*>(list)->ob_item;
}
PY2CPP_INLINE Object* tuple_items(Object tuple) {
  return reinterpret_cast<PyTupleObject*>(tuple)->ob_item;
}
PY2CPP_INLINE Object module_dict(Object module) { return at<Object>(module, sizeof(PyObject)); }

// Dicts.

struct DictEntry {
  Object key;
  Object value;
};

struct HashedDictEntry {
  Py_hash_t hash;
  DictEntry entry;
};

/// The header of a dict's table. The hash index follows it, and then the entries.
struct DictKeys {
  enum Kind : uint8_t { General, Strings, Shared };

  Py_ssize_t references;
  uint8_t log2_size;
  uint8_t log2_index_bytes;
  Kind kind;
  uint32_t version;
  Py_ssize_t usable;
  Py_ssize_t count;

  /// The entry that a bucket of the hash index names, in as few bytes as the size allows.
  PY2CPP_INLINE Py_ssize_t index_in(size_t bucket) {
    if (log2_size < 8) return reinterpret_cast<int8_t*>(this + 1)[bucket];
    if (log2_size < 16) return reinterpret_cast<int16_t*>(this + 1)[bucket];
    if (log2_size < 32) return reinterpret_cast<int32_t*>(this + 1)[bucket];
    return reinterpret_cast<int64_t*>(this + 1)[bucket];
  }

  /// Unless the kind is General.
  PY2CPP_INLINE DictEntry* entries() {
    return &at<DictEntry>(this + 1, Py_ssize_t{1} << log2_index_bytes);
  }
  /// If the kind is General.
  PY2CPP_INLINE HashedDictEntry* hashed_entries() {
    return reinterpret_cast<HashedDictEntry*>(entries());
  }
};

/// Of a dict whose keys are Shared. From 3.13 a word of bookkeeping comes first.
PY2CPP_INLINE Object* split_values(Object dict) {
  auto* words = reinterpret_cast<Object*>(reinterpret_cast<PyDictObject*>(dict)->ma_values);
  return words + (PY_VERSION_HEX < 0x030D0000 ? 0 : 1);
}

PY2CPP_INLINE DictKeys* dict_keys(Object dict) {
  return reinterpret_cast<DictKeys*>(reinterpret_cast<PyDictObject*>(dict)->ma_keys);
}

/// One bit for each watcher. From 3.12 they share the word that was the dict's version.
PY2CPP_INLINE uint8_t watchers(Object dict) {
  constexpr Py_ssize_t offset = offsetof(PyDictObject, ma_used) + sizeof(Py_ssize_t);
  return PY_VERSION_HEX < 0x030C0000 ? 0 : at<uint8_t>(dict, offset);
}

/// The attribute names that the instances of a class share. Names are only ever added.
PY2CPP_INLINE DictKeys* shared_keys(PyTypeObject* type) {
  return reinterpret_cast<DictKeys*>(reinterpret_cast<PyHeapTypeObject*>(type)->ht_cached_keys);
}

// An instance keeps its attributes in an array that is parallel to its class's shared keys, until
// something makes it move them to a dict. These functions need a class that has_values().
//
//   values          the array, or null if the attributes have moved
//   private_values  the same, but also null if a dict is a view of the array
//   managed_dict    the dict, or null; this needs only Py_TPFLAGS_MANAGED_DICT
//   note_insertion  records the order in which attributes were first set
//   forget_insertions  undoes that
//   free_values     frees the array, unless it is part of the instance

inline constexpr Py_ssize_t managed_dict_offset = -3 * Py_ssize_t{sizeof(Object)};

#if PY_VERSION_HEX < 0x030D0000
inline bool has_values(PyTypeObject* type) {
  return PyType_HasFeature(type, Py_TPFLAGS_MANAGED_DICT) &&
         PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) && shared_keys(type);
}
#if PY_VERSION_HEX < 0x030C0000
PY2CPP_INLINE Object* values(Object instance) {
  return at<Object*>(instance, managed_dict_offset - Py_ssize_t{sizeof(Object)});
}
PY2CPP_INLINE Object managed_dict(Object instance) {
  return at<Object>(instance, managed_dict_offset);
}
#else
// One word holds either the dict or, if it is odd, the address just before the array.
PY2CPP_INLINE Object* values(Object instance) {
  char* word = at<char*>(instance, managed_dict_offset);
  return reinterpret_cast<uintptr_t>(word) & 1 ? &at<Object>(word, 1) : nullptr;
}
PY2CPP_INLINE Object managed_dict(Object instance) {
  return values(instance) ? null : at<Object>(instance, managed_dict_offset);
}
#endif
PY2CPP_INLINE Object* private_values(Object instance) { return values(instance); }
PY2CPP_INLINE void note_insertion(Object* values, Py_ssize_t index) {
  const int count = ++at<uint8_t>(values, -2);
  at<uint8_t>(values, -2 - count) = static_cast<uint8_t>(index);
}
PY2CPP_INLINE void forget_insertions(Object* values) { at<uint8_t>(values, -2) = 0; }
PY2CPP_INLINE void free_values(Object* values) {
  PyMem_Free(&at<char>(values, -at<uint8_t>(values, -1)));
}
#else
struct alignas(Object) ValuesHeader {
  uint8_t capacity;
  uint8_t size;
  uint8_t embedded;
  uint8_t valid;
};

inline bool has_values(PyTypeObject* type) {
  return PyType_HasFeature(type, Py_TPFLAGS_INLINE_VALUES);
}
PY2CPP_INLINE Object* values(Object instance) {
  const Py_ssize_t offset =
      PY_VERSION_HEX < 0x030E0000 ? Py_ssize_t{sizeof(PyObject)} : Py_TYPE(instance)->tp_basicsize;
  auto& header = at<ValuesHeader>(instance, offset);
  return header.valid ? &at<Object>(&header, sizeof header) : nullptr;
}
PY2CPP_INLINE Object managed_dict(Object instance) {
  return at<Object>(instance, managed_dict_offset);
}
PY2CPP_INLINE Object* private_values(Object instance) {
  return managed_dict(instance) ? nullptr : values(instance);
}
PY2CPP_INLINE ValuesHeader& header_of(Object* values) {
  return reinterpret_cast<ValuesHeader*>(values)[-1];
}
PY2CPP_INLINE void note_insertion(Object* values, Py_ssize_t index) {
  ValuesHeader& header = header_of(values);
  at<uint8_t>(values + header.capacity, header.size++) = static_cast<uint8_t>(index);
}
PY2CPP_INLINE void forget_insertions(Object* values) { header_of(values).size = 0; }
PY2CPP_INLINE void free_values(Object* /*values*/) {}
#endif

// From 3.15, a module's dict can hold a placeholder for an import that has not happened yet.

#if PY_VERSION_HEX < 0x030F0000
PY2CPP_INLINE bool is_lazy_import(Object /*value*/) { return false; }
#else
extern "C" {
PyAPI_DATA(PyTypeObject) PyLazyImport_Type;
}
PY2CPP_INLINE bool is_lazy_import(Object value) { return Py_IS_TYPE(value, &PyLazyImport_Type); }
#endif

}  // namespace py2cpp::runtime::layout
