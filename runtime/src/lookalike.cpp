// Subtypes that pass for one of CPython's types.

#include "lookalike.h"

#include "internals.h"

namespace py2cpp::runtime {
namespace {

Object get_class(Object object, void* /*closure*/) {
  return retain(to_object(genuine_type(object)));
}

int set_class(Object object, Object value, void* /*closure*/) {
  return set_inherited(PyBaseObject_Type, object, "__class__", value);
}

PyGetSetDef class_definition = {"__class__", get_class, set_class, nullptr, nullptr};

/// A method may be looked up before its object changes type and be called after.
void accept_base_instances(PyTypeObject& type) {
  Py_ssize_t position = 0;
  for (Object member = null; PyDict_Next(type.tp_dict, &position, nullptr, &member);) {
    if (Py_IS_TYPE(member, &PyMethodDescr_Type) || Py_IS_TYPE(member, &PyWrapperDescr_Type)) {
      PyDescr_TYPE(member) = reinterpret_cast<PyTypeObject*>(retain(to_object(type.tp_base)));
    }
  }
}

}  // namespace

bool ready_lookalike(PyTypeObject& type, PyTypeObject& base) {
  type.ob_base = PyVarObject{PyObject_HEAD_INIT(&PyType_Type) 0};
  type.tp_name = base.tp_name;
  type.tp_doc = base.tp_doc;
  type.tp_base = &base;
  if (PyType_Ready(&type) < 0) return false;
  accept_base_instances(type);

  const Reference descriptor(PyDescr_NewGetSet(&base, &class_definition));
  // The type's own docstring would hide that of each function.
  const bool ready = descriptor && PyDict_DelItemString(type.tp_dict, "__doc__") == 0 &&
                     PyDict_SetItemString(type.tp_dict, "__class__", descriptor.get()) == 0;
  PyType_Modified(&type);
  return ready;
}

int set_inherited(PyTypeObject& type, Object object, const char* name, Object value) {
  const Reference members(PyObject_GetAttrString(to_object(&type), "__dict__"));
  const Reference descriptor(members ? PyMapping_GetItemString(members.get(), name) : null);
  if (!descriptor) return -1;
  return Py_TYPE(descriptor.get())->tp_descr_set(descriptor.get(), object, value);
}

}  // namespace py2cpp::runtime
