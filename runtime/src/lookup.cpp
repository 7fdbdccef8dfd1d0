// Works out what a name means for the instances of a type.
#include "lookup.h"

#include <structmember.h>

#include <string_view>

#include "py2cpp/text.h"
#include "support.h"

namespace py2cpp::runtime {

constinit Lookup lookup_table[lookup_table_size];

namespace {

using Reader = Lookup::Reader;
using Role = Lookup::Role;

Reader reader_of(getattrofunc function) {
  if (function == PyBaseObject_Type.tp_getattro) return Reader::Object;
  if (function == PyType_Type.tp_getattro) return Reader::Type;
  return function == PyModule_Type.tp_getattro ? Reader::Module : Reader::Custom;
}

void find_reader(PyTypeObject* type, Lookup& lookup) {
  static support::Name getattribute("__getattribute__");
  static support::Name getattr("__getattr__");
  lookup.reader = reader_of(type->tp_getattro);
  if (lookup.reader != Reader::Custom || !_PyType_Lookup(type, getattr)) return;
  // A class with a __getattr__ tries the __getattribute__ that it inherits first.
  Object first = _PyType_Lookup(type, getattribute);
  if (!first || !Py_IS_TYPE(first, &PyWrapperDescr_Type)) return;
  if (!PyType_IsSubtype(type, PyDescr_TYPE(first))) return;
  void* wrapped = reinterpret_cast<PyWrapperDescrObject*>(first)->d_wrapped;
  lookup.reader = reader_of(reinterpret_cast<getattrofunc>(wrapped));
  lookup.has_fallback = true;
}

const PyMemberDef& member_of(Object descriptor) {
  return *reinterpret_cast<PyMemberDescrObject*>(descriptor)->d_member;
}

/// Under its own name: compiled code takes fields of different names to be different.
bool is_slot(PyTypeObject* type, Object name, Object found) {
  return Py_IS_TYPE(found, &PyMemberDescr_Type) && same_text(PyDescr_NAME(found), name) &&
         member_of(found).type == T_OBJECT_EX && (member_of(found).flags & ~READONLY) == 0 &&
         PyType_IsSubtype(type, PyDescr_TYPE(found));
}

bool is_immutable(PyTypeObject* type) { return PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE); }

bool is_tuple_field(PyTypeObject* type, Object found) {
  return PyType_HasFeature(type, Py_TPFLAGS_TUPLE_SUBCLASS) && is_immutable(Py_TYPE(found)) &&
         std::string_view(Py_TYPE(found)->tp_name).ends_with("collections._tuplegetter");
}

Role role_of(PyTypeObject* type, Object name, Object found) {
  if (!found) return Role::Absent;
  PyTypeObject* kind = Py_TYPE(found);
  if (!kind->tp_descr_get) return kind->tp_descr_set ? Role::WriteOnly : Role::Value;
  if (PyType_HasFeature(kind, Py_TPFLAGS_METHOD_DESCRIPTOR)) return Role::Method;
  if (!kind->tp_descr_set) return Role::Descriptor;
  if (is_slot(type, name, found)) return Role::Slot;
  return is_tuple_field(type, found) ? Role::TupleField : Role::DataDescriptor;
}

/// Shared keys are not always interned: setattr() on a subclass of str, or a store into
/// an instance's dict, can add one that is only equal to the name.
int32_t shared_index(layout::DictKeys* keys, Object name) {
  for (int32_t index = 0; index < keys->count; ++index) {
    if (same_text(keys->entries()[index].key, name)) return index;
  }
  return -1;
}

void find_storage(PyTypeObject* type, Lookup& lookup) {
  const bool plain_writer = type->tp_setattro == PyBaseObject_Type.tp_setattro;
  lookup.has_dict = type->tp_dictoffset != 0 || PyType_HasFeature(type, Py_TPFLAGS_MANAGED_DICT);
  if (lookup.role == Role::Slot) {
    lookup.index = static_cast<int32_t>(member_of(lookup.found).offset / sizeof(Object));
    lookup.is_writable = plain_writer && member_of(lookup.found).flags == 0;
  } else if (lookup.role == Role::TupleField) {
    const Py_ssize_t index = layout::at<Py_ssize_t>(lookup.found, sizeof(PyObject));
    lookup.index = index < INT32_MAX ? static_cast<int32_t>(index) : -1;
  } else if (lookup.instance_comes_first()) {
    lookup.is_writable = plain_writer && lookup.has_dict;
    if (!layout::has_values(type)) return;
    lookup.key_count = static_cast<int8_t>(layout::shared_keys(type)->count);
    lookup.index = shared_index(layout::shared_keys(type), lookup.name);
  }
}

}  // namespace

Lookup describe_name(PyTypeObject* type, Object name) {
  // This also gives the type a version, if it can have one.
  Lookup lookup{.name = name, .found = _PyType_Lookup(type, name)};
  find_reader(type, lookup);
  if (type->tp_version_tag != 0) lookup.version = type->tp_version_tag;
  lookup.role = role_of(type, name, lookup.found);
  lookup.is_stable =
      !lookup.found || (is_immutable(Py_TYPE(lookup.found)) && !PyModule_Check(lookup.found));
  find_storage(type, lookup);
  return lookup;
}

const Lookup& resolve(PyTypeObject* type, Object name) {
  Lookup& entry = table_entry(type->tp_version_tag, name);
  if (entry.version == type->tp_version_tag && entry.name == name && !entry.is_stable &&
      entry.key_count == (entry.key_count < 0 ? -1 : layout::shared_keys(type)->count) &&
      entry.role == role_of(type, name, entry.found)) {
    return entry;
  }
  const Lookup lookup = describe_name(type, name);
  return table_entry(type->tp_version_tag, name) = lookup;
}

Object type_lookup(PyTypeObject* type, Object name) { return look_up(type, name).found; }

Method method_of(PyTypeObject* type, Object name) {
  return {retain(type_lookup(type, name)), true};
}

}  // namespace py2cpp::runtime
