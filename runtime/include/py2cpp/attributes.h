// Attributes and methods, reached through caches that are keyed by the version of the type.
#pragma once

#include <utility>

#include "py2cpp/box.h"
#include "py2cpp/method.h"

namespace py2cpp::runtime {

/// No type has this version. Zero will not do: it is what types without a version have.
inline constexpr uint32_t no_version = UINT32_MAX;

/// What one function last learned about one name. A miss refills it from a table that all share.
struct Attribute {
  constexpr explicit Attribute(Object& name) : name(name) {}

  Object& name;

  // A field: entry `index` of the instance's values, or word `index` of the instance itself.
  uint32_t read_version = no_version;
  uint32_t write_version = no_version;
  uint32_t index = 0;
  bool in_values = false;

  // A method of the class, which no instance hides while the class has `key_count` shared keys.
  int8_t key_count = -1;  ///< Negative if instances have no attributes of their own.
  uint32_t method_version = no_version;
  uint32_t module_entry = UINT32_MAX;  ///< Where a module's dict had the name.
  Object method = null;

  // An attribute read from a class itself.
  uint32_t metaclass_version = no_version;
  uint32_t class_version = no_version;
  Object class_value = null;

  // A field of a named tuple, and a property.
  uint32_t item_version = no_version;
  uint32_t item_index = 0;
  uint32_t property_version = no_version;
  Object property = null;
};

/// The same for a method of a class that has subclasses: one for each of several classes.
class Overridden {
 public:
  constexpr explicit Overridden(Object& name)
      : Overridden(name, std::make_index_sequence<ways>()) {}

  PY2CPP_INLINE Attribute& of(Object object) {
    return caches_[Py_TYPE(object)->tp_version_tag % ways];
  }

 private:
  static constexpr size_t ways = 16;

  template <size_t... Ways>
  constexpr Overridden(Object& name, std::index_sequence<Ways...> /*ways*/)
      : caches_{(void(Ways), Attribute(name))...} {}

  Attribute caches_[ways];
};

/// What the type or one of its bases defines under an interned name that never dies. Borrowed.
Object type_lookup(PyTypeObject* type, Object name);

/// What object.__new__(type) gives.
Object new_instance(PyTypeObject* type);

// The paths that fill the cache.
namespace uncached {
Object get_attr(Object object, Attribute& attribute);
bool set_attr(Object object, Attribute& attribute, Object value);
Method load_method(Object object, Attribute& attribute);
Object peek_method(Object object, Attribute& attribute);
[[gnu::cold]] Object peek_class_method(Object type, Attribute& attribute);
/// Nothing that it writes is read by inline code, which can therefore keep what it has loaded.
[[gnu::cold, gnu::pure]] Object peek_field(Object object, Attribute& attribute);
[[gnu::cold]] Object peek_module_attr(Object module, Attribute& attribute);
bool init_field(Object object, Attribute& attribute, Object value);
/// Like init_field, but takes over the reference, even if it misses.
bool update_field(Object object, Attribute& attribute, Object number);
}  // namespace uncached

PY2CPP_INLINE uint32_t type_version(Object object) { return Py_TYPE(object)->tp_version_tag; }

/// The field's value, or null if it is unset or the cache does not apply.
PY2CPP_INLINE Object cached_field(Object object, const Attribute& attribute) {
  if (type_version(object) != attribute.read_version) [[unlikely]]
    return null;
  Object* fields = attribute.in_values ? layout::values(object) : reinterpret_cast<Object*>(object);
  return fields ? fields[attribute.index] : null;
}

/// The array that the field can be written in, or null if the cache does not apply.
PY2CPP_INLINE Object* writable_fields(Object object, const Attribute& attribute) {
  if (type_version(object) != attribute.write_version) [[unlikely]]
    return nullptr;
  return attribute.in_values ? layout::private_values(object) : reinterpret_cast<Object*>(object);
}

/// Gives an unset field its value, which is owned.
PY2CPP_INLINE void fill_field(Object* fields, const Attribute& attribute, Object value) {
  const uint32_t index = attribute.index;
  fields[index] = value;
  if (attribute.in_values) layout::note_insertion(fields, index);
}

PY2CPP_INLINE Object get_attr(Object object, Attribute& attribute) {
  if (Object value = cached_field(object, attribute)) [[likely]]
    return retain(value);
  return uncached::get_attr(object, attribute);
}

bool set_attr(Object object, Attribute& attribute, Object value);

inline bool delete_attr(Object object, Object name) {
  return PyObject_SetAttr(object, name, null) == 0;
}

PY2CPP_INLINE bool has_cached_method(Object object, const Attribute& attribute) {
  return type_version(object) == attribute.method_version &&
         (attribute.key_count < 0 ||
          (layout::values(object) &&
           layout::shared_keys(Py_TYPE(object))->count == attribute.key_count));
}

PY2CPP_INLINE Method load_method(Object object, Attribute& attribute) {
  if (has_cached_method(object, attribute)) [[likely]]
    return {retain(attribute.method), true};
  return uncached::load_method(object, attribute);
}

PY2CPP_INLINE Method load_method(Object object, Overridden& method) {
  return load_method(object, method.of(object));
}

/// The function of a method that wants its receiver, borrowed.
PY2CPP_INLINE Object peek_method(Object object, Attribute& attribute) {
  if (has_cached_method(object, attribute)) [[likely]]
    return attribute.method;
  return uncached::peek_method(object, attribute);
}

/// The same for an instance of the class that has yet to be made, and has no field of the name.
PY2CPP_INLINE Object peek_class_method(Object type, Attribute& attribute) {
  if (reinterpret_cast<PyTypeObject*>(type)->tp_version_tag == attribute.method_version) [[likely]]
    return attribute.method;
  return uncached::peek_class_method(type, attribute);
}

/// Stores an object in a field that is unset or holds something inert.
PY2CPP_INLINE bool init_field(Object object, Attribute& attribute, Object value) {
  Object* fields = writable_fields(object, attribute);
  if (!fields || fields[attribute.index]) [[unlikely]] {
    return uncached::init_field(object, attribute, value);
  }
  fill_field(fields, attribute, retain(value));
  return true;
}

/// Likewise for a machine value.
template <Machine T>
PY2CPP_INLINE bool init_field(Object object, Attribute& attribute, T value) {
  Object* fields = writable_fields(object, attribute);
  if (!fields || fields[attribute.index]) [[unlikely]] {
    return uncached::update_field(object, attribute, box(value));
  }
  fill_field(fields, attribute, box(value));
  return true;
}

/// The module's attribute, or null if it is no longer in the entry that the cache remembers.
PY2CPP_INLINE Object cached_module_attr(Object module, const Attribute& attribute) {
  if (!PyModule_CheckExact(module)) return null;
  layout::DictKeys* keys = layout::dict_keys(layout::module_dict(module));
  if (keys->kind != layout::DictKeys::Strings || attribute.module_entry >= keys->count) return null;
  const auto [key, value] = keys->entries()[attribute.module_entry];
  return key == attribute.name && !layout::is_lazy_import(value) ? value : null;
}

PY2CPP_INLINE Object peek_module_attr(Object module, Attribute& attribute) {
  if (Object value = cached_module_attr(module, attribute)) [[likely]]
    return value;
  return uncached::peek_module_attr(module, attribute);
}

/// super().name and super(type, self).name, where `super` is whatever that name is bound to.
Object implicit_super(Object super, Object type, Object self, Object name);
Object explicit_super(Object super, Object type, Object self, Object name);

}  // namespace py2cpp::runtime
