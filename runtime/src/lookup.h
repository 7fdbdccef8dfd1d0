// What a name means for the instances of a type, in one table for all sites.
#pragma once

#include "py2cpp/attributes.h"

namespace py2cpp::runtime {

/// Stays true for as long as the type keeps its version and its number of shared keys.
struct Lookup {
  /// Which __getattribute__ the type has.
  enum class Reader : uint8_t { Object, Type, Module, Custom };

  /// What `found` does.
  enum class Role : uint8_t {
    // An attribute of the instance comes before these.
    Absent,
    Value,
    Method,
    Descriptor,
    // These come first.
    Slot,
    TupleField,
    DataDescriptor,
    WriteOnly,
  };

  Object name = null;
  Object found = null;  ///< In the type or its bases; borrowed.
  uint32_t version = no_version;
  int32_t index = -1;     ///< Of a slot's word, a tuple's item, or the name among the shared keys.
  int8_t key_count = -1;  ///< Negative unless the type has shared keys.
  Reader reader = Reader::Custom;
  Role role = Role::Absent;
  bool has_fallback = false;  ///< The type has a __getattr__.
  bool has_dict = false;      ///< Instances can have attributes of their own.
  bool is_writable = false;   ///< Assignment stores the value and does nothing else.
  bool is_stable = true;      ///< False if the class of `found` could change its role.

  bool instance_comes_first() const { return role <= Role::Descriptor; }
};

/// Each extension of a package has a table of its own.
inline constexpr size_t lookup_table_size = 512;
extern Lookup lookup_table[lookup_table_size];

PY2CPP_INLINE Lookup& table_entry(uint32_t version, Object name) {
  const size_t hash = size_t{version} * 37 ^ reinterpret_cast<uintptr_t>(name) >> 4;
  return lookup_table[hash % lookup_table_size];
}

/// Leaves the table alone, so the name need not live for ever.
Lookup describe_name(PyTypeObject* type, Object name);

const Lookup& resolve(PyTypeObject* type, Object name);

/// Whether the instance itself may have something under the name. Runs no code.
bool may_have_own(Object object, const Lookup& lookup);

/// Runs no code. The result is overwritten by later lookups.
PY2CPP_INLINE const Lookup& look_up(PyTypeObject* type, Object name) {
  const Lookup& entry = table_entry(type->tp_version_tag, name);
  if (entry.version == type->tp_version_tag && entry.name == name && entry.is_stable &&
      (entry.key_count < 0 || entry.key_count == layout::shared_keys(type)->count)) [[likely]] {
    return entry;
  }
  return resolve(type, name);
}

}  // namespace py2cpp::runtime
