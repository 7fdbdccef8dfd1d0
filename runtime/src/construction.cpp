// Makes instances: from a blueprint if the class has one, or else with a direct call of __init__.
#include "construction.h"

#include <algorithm>
#include <string>

#include "lookup.h"
#include "py2cpp/call.h"
#include "shortcuts.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::Owned;

Object defined_initializer(PyTypeObject* type) {
  static support::Name name("__init__");
  if (type->tp_vectorcall || PyType_HasFeature(type, Py_TPFLAGS_IS_ABSTRACT)) return null;
  Object init = type_lookup(type, name);
  return init && support::is_kind_of(init, PyFunction_Type) ? init : null;
}

PY2CPP_INLINE Blueprint* blueprint_for(PyTypeObject* type) {
  static constinit Blueprint table[64];
  Blueprint& entry = table[type->tp_version_tag % std::size(table)];
  return (entry.describes(type) ? entry.is_simple : entry.read(type)) ? &entry : nullptr;
}

/// Gives None, as __init__ would.
Object follow_blueprint(Thread* thread, Object instance, std::span<Object> arguments,
                        Object keywords) {
  Blueprint* blueprint = blueprint_for(Py_TYPE(instance));
  Object bound[Blueprint::most_fields];
  if (!blueprint || !can_omit_call(thread, blueprint->code) ||
      !bind_arguments(*blueprint->initializer, arguments, keywords, bound)) {
    return declined;
  }
  Object values[Blueprint::most_fields];
  std::transform(blueprint->stores, blueprint->stores + blueprint->count, values, [&](auto& store) {
    return retain(store.constant ? store.constant : bound[store.argument]);
  });
  return none_if(blueprint->fill(instance, values));
}

/// An exception takes its `args` from the call, before __init__ runs.
Object new_exception(PyTypeObject* type, std::span<Object> arguments) {
  const Owned all(PyTuple_New(std::ssize(arguments)));
  if (!all) return null;
  std::ranges::transform(arguments, layout::tuple_items(all),
                         [](Object each) { return retain(each); });
  return type->tp_new(type, all, null);
}

[[gnu::cold]] bool fill_by_name(Blueprint& blueprint, Object instance, const Object* values) {
  const Blueprint copy = blueprint;
  const Owned code(retain(copy.code));
  bool stored = true;
  for (size_t index = 0; index < copy.count; ++index) {
    const Owned value(values[index]);
    stored = stored && support::store_without_collecting(instance, copy.stores[index].name, value);
  }
  if (blueprint.describes(Py_TYPE(instance))) place_stores(blueprint, Py_TYPE(instance));
  return stored;
}

/// As a Maker has them. Empty unless each argument is stored once, in order, and nothing else is.
std::string fields_in_order(const Blueprint& blueprint) {
  if (reinterpret_cast<PyCodeObject*>(blueprint.code)->co_argcount != blueprint.count + 1)
    return "";
  std::string fields;
  for (int index = 0; index < blueprint.count; ++index) {
    const char* name = PyUnicode_AsUTF8(blueprint.stores[index].name);
    if (!name) PyErr_Clear();
    if (!name || blueprint.stores[index].argument != index) return "";
    fields.append(index > 0 ? " " : "").append(name);
  }
  return fields;
}

/// Both kinds of name are interned. The fields must be in order.
bool has_parameters_named_as_fields(const Blueprint& blueprint) {
  const auto& code = *reinterpret_cast<PyCodeObject*>(blueprint.code);
  return code.co_posonlyargcount <= 1 &&
         std::ranges::equal(items_of(code.co_localsplusnames).subspan(1, blueprint.count),
                            std::span(blueprint.stores, blueprint.count), {}, {},
                            &Blueprint::Store::name);
}

}  // namespace

bool bind_arguments(const PyFunctionObject& function, std::span<Object> given, Object keywords,
                    Object* bound) {
  const auto& code = *reinterpret_cast<PyCodeObject*>(function.func_code);
  const std::span<Object> names =
      items_of(code.co_localsplusnames).subspan(1, code.co_argcount - 1);
  if (given.size() > names.size() || (keywords && code.co_posonlyargcount > 1)) return false;
  std::fill(std::ranges::copy(given, bound).out, bound + names.size(), null);
  for (Py_ssize_t index = 0; keywords && index < Py_SIZE(keywords); ++index) {
    const size_t place = std::ranges::find(names, tuple_item(keywords, index)) - names.begin();
    if (place == names.size() || std::exchange(bound[place], given.end()[index])) return false;
  }
  const auto defaults = function.func_defaults ? items_of(function.func_defaults) : given.first(0);
  for (size_t place = given.size(); place < names.size(); ++place) {
    if (bound[place]) continue;
    if (names.size() - place > defaults.size()) return false;
    bound[place] = defaults[defaults.size() - (names.size() - place)];
  }
  return true;
}

Object plain_initializer(PyTypeObject* type) {
  return type->tp_new == PyBaseObject_Type.tp_new ? defined_initializer(type) : null;
}

bool Blueprint::fill(Object instance, const Object* values) {
  if (!is_placed || type_version(instance) != version || count == 0) [[unlikely]]
    return fill_by_name(*this, instance, values);
  Object* fields =
      in_slots ? reinterpret_cast<Object*>(instance) : layout::private_values(instance);
  if (!fields) [[unlikely]]
    return fill_by_name(*this, instance, values);
  const bool keeps_order = !in_slots;
#pragma GCC unroll 1
  for (const Store& store : std::span(stores, count)) {
    fields[store.index] = *values++;
    if (keeps_order) layout::note_insertion(fields, store.index);
  }
  return true;
}

Object instantiate(Thread* thread, PyTypeObject* type, Object* arguments, size_t count,
                   Object keywords) {
  if (PyType_HasFeature(type, Py_TPFLAGS_TUPLE_SUBCLASS))
    return make_named_tuple(thread, type, {arguments, count}, keywords);
  const bool is_plain = type->tp_new == PyBaseObject_Type.tp_new;
  const bool is_exception = type->tp_new == support::as_type(PyExc_BaseException)->tp_new;
  const Owned init(retain_if_bound(is_plain || is_exception ? defined_initializer(type) : null));
  if (!init) return declined;
  Object instance = is_plain ? new_instance(type) : new_exception(type, {arguments, count});
  if (!instance) return null;
  Object result =
      is_plain ? follow_blueprint(thread, instance, {arguments, count}, keywords) : declined;
  if (result == declined) {
    arguments[-1] = instance;
    result = as_function(init)->vectorcall(init, arguments - 1, count + 1, keywords);
  }
  return finish_construction(instance, result);
}

Object Constructor::look_up(PyTypeObject* type) {
  Object init = plain_initializer(type);
  if (init && type->tp_version_tag != 0) {
    version_ = type->tp_version_tag;
    initializer_ = init;
  }
  return init;
}

Object finish_construction(Object instance, Object returned) {
  const Owned result(returned);
  if (returned == Py_None) return instance;
  if (returned) {
    PyErr_Format(PyExc_TypeError, "__init__() should return None, not '%.200s'",
                 Py_TYPE(returned)->tp_name);
  }
  release_if_bound(instance);
  return null;
}

bool Maker::learn(Object callee) {
  const bool is_class = Py_TYPE(callee)->tp_call == PyType_Type.tp_call;
  const Blueprint* found = is_class ? blueprint_for(support::as_type(callee)) : nullptr;
  if (!found || fields_in_order(*found) != fields_) {
    return miss("class that only stores its arguments", "another");
  }
  retain(found->code);
  takes_keywords_ = has_parameters_named_as_fields(*found);
  if (Object old = std::exchange(blueprint_, *found).code) support::release_later(old);
  return true;
}

Object Maker::build(Object type, const Object* values) {
  Object instance = new_instance(support::as_type(type));
  if (!instance) [[unlikely]] {
    std::for_each_n(values, blueprint_.count, [](Object value) { release(value); });
  } else if (blueprint_.fill(instance, values)) [[likely]] {
    return instance;
  }
  release_if_bound(instance);
  return miss_if_null(null);
}

Object miss_if_null(Object made) {
  if (made) return made;
  PyErr_Clear();
  miss("memory", "none");
  return null;
}

Object retry_with_reserve(Object (*make)(const void*), const void* context) {
  // A finaliser could free what the exit has only borrowed.
  const bool was_collecting = PyGC_Disable();
  Object made = support::without_fail([=] { return make(context); });
  if (was_collecting) PyGC_Enable();
  return made;
}

}  // namespace py2cpp::runtime
