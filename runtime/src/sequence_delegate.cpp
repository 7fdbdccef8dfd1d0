// An iterator that has the attributes of its sequence.
#include "sequence_delegate.h"

#include "internals.h"

namespace py2cpp::runtime {

#if PY2CPP_SINCE(15)
namespace {

struct SequenceDelegate {
  PyObject header;
  Object sequence;
  Object iterator;
};

PyTypeObject delegate_type;

SequenceDelegate& as_delegate(Object object) {
  return *reinterpret_cast<SequenceDelegate*>(object);
}

bool ready_delegate_type() {
  PyTypeObject& type = delegate_type;
  if (PyType_HasFeature(&type, Py_TPFLAGS_READY)) return true;
  type.ob_base = PyVarObject{PyObject_HEAD_INIT(&PyType_Type) 0};
  type.tp_name = "sequence_delegate";
  type.tp_basicsize = sizeof(SequenceDelegate);
  type.tp_flags = Py_TPFLAGS_HAVE_GC;
  type.tp_iternext = [](Object self) { return PyIter_Next(as_delegate(self).iterator); };
  type.tp_getattro = [](Object self, Object name) {
    return PyObject_GetAttr(as_delegate(self).sequence, name);
  };
  type.tp_traverse = [](Object self, visitproc visit, void* arg) {
    Py_VISIT(as_delegate(self).sequence);
    Py_VISIT(as_delegate(self).iterator);
    return 0;
  };
  type.tp_dealloc = [](Object self) {
    PyObject_GC_UnTrack(self);
    release(as_delegate(self).iterator);
    release(as_delegate(self).sequence);
    PyObject_GC_Del(self);
  };
  return PyType_Ready(&type) == 0;
}

}  // namespace

Object iterate_as_delegate(Object iterable) {
  Reference iterator(PyObject_GetIter(iterable));
  if (!iterator || !Py_TYPE(iterable)->_tp_iteritem) return iterator.release();
  auto* made = ready_delegate_type() ? PyObject_GC_New(SequenceDelegate, &delegate_type) : nullptr;
  if (!made) return null;
  made->sequence = retain(iterable);
  made->iterator = iterator.release();
  PyObject_GC_Track(made);
  return to_object(made);
}

Object visible_delegate(Object iterator) {
  return Py_IS_TYPE(iterator, &delegate_type) ? as_delegate(iterator).sequence : iterator;
}
#else
Object iterate_as_delegate(Object iterable) { return PyObject_GetIter(iterable); }
Object visible_delegate(Object iterator) { return iterator; }
#endif

}  // namespace py2cpp::runtime
