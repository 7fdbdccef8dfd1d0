// Attributes of super(), read without making the proxy where that cannot be seen.
#include "dicts.h"
#include "py2cpp/attributes.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

using support::as_object;
using support::as_type;
using support::Owned;

Object own_definition(PyTypeObject* type, Object name) {
#if PY_VERSION_HEX < 0x030C0000
  Object dict = type->tp_dict;
#else
  const Owned dict(PyType_GetDict(type));
#endif
  const auto [value, is_sure] = find_in_dict(dict, name);
  return is_sure ? value : PyDict_GetItem(dict, name);
}

/// The first definition after `type` in the method resolution order of `start`. Borrowed.
Object next_definition(PyTypeObject* start, Object type, Object name) {
  const Owned order(retain_if_bound(start->tp_mro));
  bool is_past = false;
  for (Py_ssize_t index = 0; order && index < Py_SIZE(order.get()); ++index) {
    Object base = layout::tuple_items(order)[index];
    if (Object found = is_past ? own_definition(as_type(base), name) : null) return found;
    is_past = is_past || base == type;
  }
  return null;
}

Object attribute_of(Object proxy, Object name) {
  return proxy ? PyObject_GetAttr(Owned(proxy), name) : null;
}

}  // namespace

Object explicit_super(Object super, Object type, Object self, Object name) {
  static support::Name own_class("__class__");
  if (super == as_object(&PySuper_Type) && !PyType_Check(self) && name != own_class) {
    if (Object found = next_definition(Py_TYPE(self), type, name)) {
      return support::bind(found, self, Py_TYPE(self));
    }
  }
  const Object arguments[] = {type, self};
  return attribute_of(PyObject_Vectorcall(super, arguments, 2, null), name);
}

Object implicit_super(Object super, Object type, Object self, Object name) {
  if (super != as_object(&PySuper_Type)) return attribute_of(PyObject_CallNoArgs(super), name);
  if (PyType_Check(type)) return explicit_super(super, type, self, name);
  return PyErr_Format(PyExc_RuntimeError, "super(): __class__ is not a type (%s)",
                      Py_TYPE(type)->tp_name);
}

}  // namespace py2cpp::runtime
