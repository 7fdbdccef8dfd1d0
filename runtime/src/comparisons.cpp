// Comparisons, truth, membership and isinstance on objects.
#include <functional>

#include "dicts.h"
#include "lookup.h"
#include "ordering.h"
#include "py2cpp/heirs.h"
#include "py2cpp/operators.h"
#include "py2cpp/text.h"
#include "sets.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::as_type;

template <int code, typename Relation>
Object compare(Object a, Object b) {
  constexpr Relation holds;
  if (is_compact_int(a) && is_compact_int(b)) {
    return box(holds(layout::compact_value(a), layout::compact_value(b)));
  }
  if (is_float(a) && is_float(b)) return box(holds(PyFloat_AS_DOUBLE(a), PyFloat_AS_DOUBLE(b)));
  if constexpr (code == Py_EQ || code == Py_NE) {
    if (is_str(a) && is_str(b)) return box(holds(same_text(a, b), true));
  }
  if (Py_IS_TYPE(a, Py_TYPE(b)) && (is_tuple(a) || is_str(a) || is_int(a))) {
    const Order order = order_of(a, b);
    if (order != Order::Unknown) return box(holds(static_cast<int>(order), 0));
  }
  return PyObject_RichCompare(a, b, code);
}

/// Searches a list or tuple for as long as its items are strs, which compare without running code.
int find_text(Object sequence, Object* items, Object text) {
  for (Py_ssize_t index = 0; index < Py_SIZE(sequence); ++index) {
    if (!is_str(items[index])) return PySequence_Contains(sequence, text);
    if (same_text(items[index], text)) return 1;
  }
  return 0;
}

int dict_has(Object dict, Object key) {
  const auto [value, is_sure] = find_in_dict(dict, key);
  return is_sure ? value != null : PyDict_Contains(dict, key);
}

int set_has(Object set, Object item) {
  if (const setentry* entry = find_in_set(set, item)) return entry->key != null;
  return Py_TYPE(set)->tp_as_sequence->sq_contains(set, item);
}

/// Whether `object.__class__` is sure to be its type.
bool is_honest_about_class(Object object) {
  static support::Name name("__class__");
  static Object ordinary = type_lookup(&PyBaseObject_Type, name);
  const Lookup& lookup = look_up(Py_TYPE(object), name);
  return lookup.found == ordinary && lookup.reader == Lookup::Reader::Object;
}

int is_instance_of_class(Object object, Object type) {
  if (!PyType_CheckExact(type)) return PyObject_IsInstance(object, type);
  if (PyType_IsSubtype(Py_TYPE(object), as_type(type))) return 1;
  return is_honest_about_class(object) ? 0 : PyObject_IsInstance(object, type);
}

/// The one function, or none, that the truth of an instance comes from.
std::pair<inquiry, lenfunc> truth_slots(const PyTypeObject& type) {
  if (type.tp_as_number && type.tp_as_number->nb_bool) return {type.tp_as_number->nb_bool, nullptr};
  if (type.tp_as_mapping && type.tp_as_mapping->mp_length) {
    return {nullptr, type.tp_as_mapping->mp_length};
  }
  return {nullptr, type.tp_as_sequence ? type.tp_as_sequence->sq_length : nullptr};
}

}  // namespace

Object lt(Object a, Object b) { return compare<Py_LT, std::less<>>(a, b); }
Object le(Object a, Object b) { return compare<Py_LE, std::less_equal<>>(a, b); }
Object eq(Object a, Object b) { return compare<Py_EQ, std::equal_to<>>(a, b); }
Object ne(Object a, Object b) { return compare<Py_NE, std::not_equal_to<>>(a, b); }
Object gt(Object a, Object b) { return compare<Py_GT, std::greater<>>(a, b); }
Object ge(Object a, Object b) { return compare<Py_GE, std::greater_equal<>>(a, b); }

int test::plain_truth(Object object) {
  if (is_list(object) || is_tuple(object) || is_dict(object) || is_str(object) || is_int(object))
    return truth(object);
  const auto slots = truth_slots(*Py_TYPE(object));
  if (!slots.first && !slots.second) return 1;
  for (const PyTypeObject* type :
       {&PyList_Type, &PyDict_Type, &PyTuple_Type, &PyUnicode_Type, &PySet_Type, &PyLong_Type,
        &PyFloat_Type, &PyBytes_Type, &PyByteArray_Type}) {
    if (truth_slots(*type) == slots) return PyObject_IsTrue(object);
  }
  return -1;
}

int test::truth(Object object) {
  if (object == Py_None) return 0;
  if (is_int(object)) return layout::signed_size(object) != 0;
  if (is_list(object) || is_tuple(object)) return Py_SIZE(object) != 0;
  if (is_str(object)) return PyUnicode_GET_LENGTH(object) != 0;
  if (is_dict(object)) return PyDict_GET_SIZE(object) != 0;
  if (is_set(object)) return PySet_GET_SIZE(object) != 0;
  return PyObject_IsTrue(object);
}

int test::is_in(Object item, Object container) {
  if (is_set(container) || PyFrozenSet_CheckExact(container)) return set_has(container, item);
  if (is_dict(container) || is_dict_heir(container)) return dict_has(container, item);
  if (is_str(item)) {
    if (is_tuple(container)) return find_text(container, layout::tuple_items(container), item);
    if (is_list(container) || is_list_heir(container))
      return find_text(container, layout::list_items(container), item);
    if (is_str(container)) return has_text(container, item);
  }
  return PySequence_Contains(container, item);
}

int test::is_in(int64_t item, Object container) {
  if (is_set(container)) {
    if (const setentry* entry = find_in_set(container, item)) return entry->key != null;
  } else if (is_dict(container) || is_dict_heir(container)) {
    if (const Found found = find_in_dict(container, item); found.is_sure)
      return found.value != null;
  }
  return is_in(support::Owned(box(item)).get(), container);
}

int test::is_instance(Object object, Object type) {
  if (!is_tuple(type)) return is_instance_of_class(object, type);
  for (Py_ssize_t index = 0; index < Py_SIZE(type); ++index) {
    if (const int outcome = is_instance_of_class(object, layout::tuple_items(type)[index])) {
      return outcome;
    }
  }
  return 0;
}

}  // namespace py2cpp::runtime
