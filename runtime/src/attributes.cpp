// Reads and writes attributes when a site's cache does not apply, and refills it.
#include "py2cpp/attributes.h"

#include <optional>

#include "dicts.h"
#include "lookup.h"
#include "py2cpp/items.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using Reader = Lookup::Reader;
using Role = Lookup::Role;
using support::Owned;

/// Null if there is no such value; nothing if finding out could run code.
using Peeked = std::optional<Object>;

void remember_field(Attribute& attribute, const Lookup& lookup) {
  const bool in_values = lookup.instance_comes_first();
  if (lookup.index < 0 || !lookup.is_stable || (!in_values && lookup.role != Role::Slot)) return;
  attribute.read_version = lookup.reader == Reader::Object ? lookup.version : no_version;
  attribute.write_version = lookup.is_writable ? lookup.version : no_version;
  attribute.index = lookup.index;
  attribute.in_values = in_values;
}

void remember_method(Attribute& attribute, const Lookup& lookup) {
  if (lookup.index >= 0 || !lookup.is_stable || (lookup.has_dict && lookup.key_count < 0)) return;
  attribute.method_version = lookup.version;
  attribute.key_count = lookup.key_count;
  attribute.method = lookup.found;
}

Object& slot_of(Object object, const Lookup& lookup) {
  return reinterpret_cast<Object*>(object)[lookup.index];
}

Object dict_of_instance(Object object) {
  PyTypeObject* type = Py_TYPE(object);
  if (PyType_HasFeature(type, Py_TPFLAGS_MANAGED_DICT)) return layout::managed_dict(object);
  if (type->tp_dictoffset > 0) return layout::at<Object>(object, type->tp_dictoffset);
  return *_PyObject_GetDictPtr(object);
}

Peeked peek_dict(Object dict, Object name) {
  if (!dict) return null;
  const auto [value, is_sure] = find_in_dict(dict, name);
  return is_sure ? Peeked(value) : std::nullopt;
}

/// What the instance itself has under the name.
PY2CPP_INLINE Peeked own_attribute(Object object, const Lookup& lookup) {
  if (!lookup.has_dict) return null;
  if (Object* values = lookup.key_count >= 0 ? layout::values(object) : nullptr) {
    return lookup.index >= 0 ? values[lookup.index] : null;
  }
  return peek_dict(dict_of_instance(object), lookup.name);
}

Object stored_in_instance(Object object, const Lookup& lookup) {
  if (lookup.role == Role::Slot) return slot_of(object, lookup);
  if (lookup.role == Role::TupleField) {
    const bool in_range = lookup.index >= 0 && lookup.index < Py_SIZE(object);
    return in_range ? layout::tuple_items(object)[lookup.index] : null;
  }
  if (!lookup.instance_comes_first()) return null;
  const Peeked own = own_attribute(object, lookup);
  if (own == null && lookup.role == Role::Value) return lookup.found;
  return own.value_or(null);
}

/// The attribute of a class, if it is the one that the site read last.
PY2CPP_INLINE Object cached_class_attr(Object type, const Attribute& attribute) {
  if (type_version(type) != attribute.metaclass_version ||
      support::as_type(type)->tp_version_tag != attribute.class_version) {
    return null;
  }
  // A value's own class can gain a __get__ at any time.
  Object value = attribute.class_value;
  return !Py_TYPE(value)->tp_descr_get || support::is_kind_of(value, PyFunction_Type) ? value
                                                                                      : null;
}

/// Takes the version by value, since the lookup that it came from may be overwritten.
Object stored_in_class(Object type, Attribute& attribute, uint32_t metaclass_version) {
  const Lookup& lookup = look_up(support::as_type(type), attribute.name);
  const bool is_function = lookup.found && support::is_kind_of(lookup.found, PyFunction_Type);
  if (lookup.role != Role::Value && !is_function) return null;
  attribute.metaclass_version = metaclass_version;
  attribute.class_version = lookup.version;
  attribute.class_value = lookup.found;
  return lookup.found;
}

Object stored_in_module(Object module, Attribute& attribute) {
  Object dict = layout::module_dict(module);
  Object value = peek_dict(dict, attribute.name).value_or(null);
  if (!value || layout::is_lazy_import(value)) return null;
  layout::DictKeys* keys = layout::dict_keys(dict);
  if (PyModule_CheckExact(module) && keys->kind == layout::DictKeys::Strings) {
    attribute.module_entry = support::find_entry(keys, attribute.name);
  }
  return value;
}

/// The attribute, borrowed, if it can be read without running code.
PY2CPP_INLINE Object stored_attribute(Object object, Attribute& attribute, const Lookup& lookup) {
  if (lookup.reader == Reader::Object) [[likely]] {
    remember_field(attribute, lookup);
    if (lookup.role == Role::TupleField && lookup.index >= 0) {
      attribute.item_version = lookup.version;
      attribute.item_index = lookup.index;
    }
    return stored_in_instance(object, lookup);
  }
  if (lookup.reader == Reader::Custom || !lookup.instance_comes_first()) return null;
  if (lookup.reader == Reader::Module) return stored_in_module(object, attribute);
  return stored_in_class(object, attribute, lookup.is_stable ? lookup.version : no_version);
}

/// The values of an instance that vars(), copy or pickle has given a dict with the class's keys.
PY2CPP_INLINE Object* values_in_dict(Object instance) {
  Object dict = layout::managed_dict(instance);
  const bool shares = dict && layout::dict_keys(dict) == layout::shared_keys(Py_TYPE(instance));
  return shares ? layout::split_values(dict) : nullptr;
}

PY2CPP_INLINE Object cached_elsewhere(Object object, const Attribute& attribute) {
  if (type_version(object) == attribute.read_version && attribute.in_values) {
    Object* values = values_in_dict(object);
    return values ? values[attribute.index] : null;
  }
  if (type_version(object) == attribute.item_version) {
    return attribute.item_index < Py_SIZE(object) ? tuple_item(object, attribute.item_index) : null;
  }
  Object value = cached_class_attr(object, attribute);
  return value ? value : cached_module_attr(object, attribute);
}

/// Tells an AttributeError what was being read, unless it knows, as getattr() does.
[[gnu::cold]] void add_context_to_error(Object object, Object name) {
  if (!PyErr_ExceptionMatches(PyExc_AttributeError)) return;
  Object type = null;
  Object value = null;
  Object traceback = null;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  auto* error = reinterpret_cast<PyAttributeErrorObject*>(value);
  if (PyErr_GivenExceptionMatches(value, PyExc_AttributeError) && !error->name && !error->obj) {
    error->name = retain(name);
    error->obj = retain(object);
  }
  PyErr_Restore(type, value, traceback);
}

/// Gives the value of a descriptor, where the interpreter's own lookup would only add a search.
Object bound(Object descriptor, Object instance, PyTypeObject* type, Object name) {
  Object value = support::bind(descriptor, instance, type);
  if (!value) add_context_to_error(instance ? instance : support::as_object(type), name);
  return value;
}

/// Properties, and methods of every kind.
Object computed_attribute(Object object, Object name) {
  const Lookup& lookup = look_up(Py_TYPE(object), name);
  if (lookup.has_fallback) return PyObject_GetAttr(object, name);
  if (lookup.reader == Reader::Object) {
    const bool yields = lookup.role == Role::Method || lookup.role == Role::Descriptor;
    if (lookup.role == Role::DataDescriptor || (yields && own_attribute(object, lookup) == null)) {
      return bound(lookup.found, object, Py_TYPE(object), name);
    }
  } else if (lookup.reader == Reader::Type && lookup.role == Role::Absent) {
    PyTypeObject* type = support::as_type(object);
    if (Object found = look_up(type, name).found) return bound(found, null, type, name);
  }
  return PyObject_GetAttr(object, name);
}

[[gnu::noinline]] Object look_up_attribute(Object object, Attribute& attribute) {
  const Lookup& lookup = look_up(Py_TYPE(object), attribute.name);
  if (Object value = stored_attribute(object, attribute, lookup)) return retain(value);
  if (lookup.found && Py_IS_TYPE(lookup.found, &PyProperty_Type) &&
      lookup.reader == Reader::Object && !lookup.has_fallback) {
    attribute.property_version = lookup.version;
    attribute.property = lookup.found;
  }
  return computed_attribute(object, attribute.name);
}

PY2CPP_INLINE bool store_cached(Object object, const Attribute& attribute, Object value) {
  Object* fields = writable_fields(object, attribute);
  if (!fields) return false;
  if (fields[attribute.index]) {
    assign(fields[attribute.index], retain(value));
  } else {
    fill_field(fields, attribute, retain(value));
  }
  return true;
}

/// Calls the getter itself, if it is written in Python.
Object read_property(Object object, const Attribute& attribute) {
  Object getter = layout::at<Object>(attribute.property, sizeof(PyObject));
  if (!getter || !support::is_kind_of(getter, PyFunction_Type)) {
    return computed_attribute(object, attribute.name);
  }
  Object value = support::call_special(getter, object);
  if (!value) add_context_to_error(object, attribute.name);
  return value;
}

}  // namespace

bool may_have_own(Object object, const Lookup& lookup) {
  return own_attribute(object, lookup) != null;
}

Object uncached::get_attr(Object object, Attribute& attribute) {
  if (type_version(object) == attribute.property_version) return read_property(object, attribute);
  if (Object value = cached_elsewhere(object, attribute)) return retain(value);
  return look_up_attribute(object, attribute);
}

namespace {

Object peek_stored(Object object, Attribute& attribute) {
  if (Object value = cached_field(object, attribute)) return value;
  if (Object value = cached_elsewhere(object, attribute)) return value;
  Object value = stored_attribute(object, attribute, look_up(Py_TYPE(object), attribute.name));
  if (!value) miss("stored attribute", object);
  return value;
}

}  // namespace

Object uncached::peek_field(Object object, Attribute& attribute) {
  return peek_stored(object, attribute);
}

Object uncached::peek_module_attr(Object module, Attribute& attribute) {
  return peek_stored(module, attribute);
}

Method uncached::load_method(Object object, Attribute& attribute) {
  // If the version matches, the inline test failed over the instance's own attributes.
  if (type_version(object) == attribute.method_version && values_in_dict(object) &&
      layout::shared_keys(Py_TYPE(object))->count == attribute.key_count) {
    return {retain(attribute.method), true};
  }
  if (Object value = cached_module_attr(object, attribute)) return {retain(value), false};
  if (Object method = uncached::peek_method(object, attribute)) return {retain(method), true};
  return {runtime::get_attr(object, attribute), false};
}

Object uncached::peek_method(Object object, Attribute& attribute) {
  const Lookup& lookup = look_up(Py_TYPE(object), attribute.name);
  if (lookup.role != Role::Method || lookup.reader != Reader::Object ||
      own_attribute(object, lookup) != null) {
    miss("method of the class", object);
    return null;
  }
  remember_method(attribute, lookup);
  return lookup.found;
}

Object uncached::peek_class_method(Object type, Attribute& attribute) {
  const Lookup& lookup = look_up(support::as_type(type), attribute.name);
  if (lookup.role != Role::Method || lookup.reader != Reader::Object) {
    miss("method of the class", "another attribute");
    return null;
  }
  remember_method(attribute, lookup);
  return lookup.found;
}

bool set_attr(Object object, Attribute& attribute, Object value) {
  return store_cached(object, attribute, value) || uncached::set_attr(object, attribute, value);
}

bool uncached::set_attr(Object object, Attribute& attribute, Object value) {
  remember_field(attribute, look_up(Py_TYPE(object), attribute.name));
  return store_cached(object, attribute, value) ||
         PyObject_SetAttr(object, attribute.name, value) == 0;
}

bool uncached::init_field(Object object, Attribute& attribute, Object value) {
  const Lookup& lookup = look_up(Py_TYPE(object), attribute.name);
  if (!lookup.is_writable) return miss("stored attribute", object);
  const Peeked old =
      lookup.role == Role::Slot ? slot_of(object, lookup) : own_attribute(object, lookup);
  if (!old) return miss("attributes named by strs", "another key");
  if (*old && !is_inert(*old)) return miss("old value that is a number or text", *old);
  // The fields would move to a dict, while compiled code may have them in view.
  if (lookup.key_count >= 0 && lookup.index < 0 && layout::values(object) &&
      layout::shared_keys(Py_TYPE(object))->usable <= 0) {
    return miss("room for another attribute", "none");
  }
  remember_field(attribute, lookup);
  if (store_cached(object, attribute, value)) return true;
  if (support::store_without_collecting(object, attribute.name, value)) return true;
  PyErr_Clear();
  return miss("memory", "none");
}

bool uncached::update_field(Object object, Attribute& attribute, Object number) {
  const Owned held(number);
  // Compiled code takes it that reading the field would give the number back.
  if (look_up(Py_TYPE(object), attribute.name).reader != Reader::Object)
    return miss("stored attribute", object);
  return uncached::init_field(object, attribute, number);
}

}  // namespace py2cpp::runtime
