// Calls of objects that compiled code knows nothing about, with short cuts for the common kinds.

#include "py2cpp/call.h"

#include <alloca.h>

#include <algorithm>

#include "internals.h"
#include "state.h"

#if PY2CPP_SINCE(13)
extern "C" PyAPI_FUNC(PyObject*) _PyObject_FunctionStr(PyObject* callable);
#endif

namespace py2cpp::runtime {
namespace {

constexpr size_t has_spare_place = PY_VECTORCALL_ARGUMENTS_OFFSET;

bool is_any_function(Object object) {
  return is_compiled_function(object) || PyFunction_Check(object);
}

/// The function that initialises the class's instances, if object.__new__ makes them. Borrowed.
Object plain_initializer(PyTypeObject* type) {
  static Object name = PyUnicode_InternFromString("__init__");
  if (type->tp_new != PyBaseObject_Type.tp_new || type->tp_vectorcall) return null;
  if (PyType_HasFeature(type, Py_TPFLAGS_IS_ABSTRACT)) return null;
  Object init = type_lookup(type, name);
  return init && is_any_function(init) ? init : null;
}

Object call_with_receiver(Object callee, Object receiver, Object* arguments, size_t count,
                          Object keywords) {
  arguments[-1] = receiver;
  return as_function(callee)->vectorcall(callee, arguments - 1, count + 1, keywords);
}

Object instantiate(PyTypeObject* type, Object init, Object* arguments, size_t count,
                   Object keywords) {
  const Reference held(retain(init));
  Object instance = new_instance(type);
  if (!instance) return null;
  return finish_construction(instance,
                             call_with_receiver(init, instance, arguments, count, keywords));
}

/// Calls a C function without the layers above it, if its convention fits the call.
PY2CPP_INLINE bool try_c_function(const PyMethodDef& method, Object self, Object* arguments,
                                  size_t count, Object keywords, Object& result) {
  using Fast = Object (*)(Object, const Object*, Py_ssize_t);
  using FastWithKeywords = Object (*)(Object, const Object*, Py_ssize_t, Object);
  auto* erased = reinterpret_cast<void (*)()>(method.ml_meth);
  const int convention = method.ml_flags & ~(METH_COEXIST | METH_CLASS);
  const auto size = static_cast<Py_ssize_t>(count);

  if (convention == (METH_FASTCALL | METH_KEYWORDS)) {
    result = reinterpret_cast<FastWithKeywords>(erased)(self, arguments, size, keywords);
  } else if (convention == METH_FASTCALL && !keywords) {
    result = reinterpret_cast<Fast>(erased)(self, arguments, size);
  } else if (convention == METH_O && count == 1 && !keywords) {
    result = method.ml_meth(self, arguments[0]);
  } else if (convention == METH_NOARGS && count == 0 && !keywords) {
    result = method.ml_meth(self, null);
  } else {
    return false;
  }
  return true;
}

PY2CPP_INLINE Object call_other(Object callee, Object* arguments, size_t count, Object keywords) {
  Object result = null;
  if (Py_IS_TYPE(callee, &PyMethodDescr_Type)) {
    const PyMethodDef& method = *reinterpret_cast<PyMethodDescrObject*>(callee)->d_method;
    if (count > 0 && Py_IS_TYPE(arguments[0], PyDescr_TYPE(callee)) &&
        try_c_function(method, arguments[0], arguments + 1, count - 1, keywords, result)) {
      return result;
    }
  } else if (PyCFunction_CheckExact(callee)) {
    const auto* function = reinterpret_cast<PyCFunctionObject*>(callee);
    if (try_c_function(*function->m_ml, function->m_self, arguments, count, keywords, result)) {
      return result;
    }
  } else if (Py_TYPE(callee)->tp_call == PyType_Type.tp_call) {
    auto* type = reinterpret_cast<PyTypeObject*>(callee);
    if (Object init = plain_initializer(type)) {
      return instantiate(type, init, arguments, count, keywords);
    }
  }
  return PyObject_Vectorcall(callee, arguments, count | has_spare_place, keywords);
}

/// Like the interpreter, serves signals straight after a call, which may well have sent one.
PY2CPP_INLINE Object after_call(Thread* thread, Object result) {
  if (!has_pending_work(thread) || !result || run_pending_work(thread)) [[likely]]
    return result;
  release(result);
  return null;
}

/// `count` is that of the positional arguments.
PY2CPP_INLINE Object call_any(Thread* thread, Object callee, Object* arguments, size_t count,
                              Object keywords) {
  if (is_any_function(callee)) {
    return as_function(callee)->vectorcall(callee, arguments, count, keywords);
  }
  if (PyMethod_Check(callee) && is_any_function(PyMethod_GET_FUNCTION(callee))) {
    return call_with_receiver(PyMethod_GET_FUNCTION(callee), PyMethod_GET_SELF(callee), arguments,
                              count, keywords);
  }
  return after_call(thread, call_other(callee, arguments, count, keywords));
}

Object call_boxing_from(size_t first, Thread* thread, Object callee, Values values) {
  const size_t count = count_of(values);
  Object* objects = static_cast<Object*>(alloca((count + 1) * sizeof(Object))) + 1;
  unpack_values(values, objects);
  if (first > 0) release(objects[0]);
  Object result = call_array(thread, callee, objects + first, count - first);
  std::for_each(objects + first, objects + count, release_if_bound);
  return result;
}

void report_not_iterable(Object callee, Object positional) {
  const char* type = Py_TYPE(positional)->tp_name;
  if (PY2CPP_SINCE(15)) {
    PyErr_Format(PyExc_TypeError, "Value after * must be an iterable, not %.200s", type);
  } else if (const Reference name{_PyObject_FunctionStr(callee)}) {
    PyErr_Format(PyExc_TypeError, "%U argument after * must be an iterable, not %.200s", name.get(),
                 type);
  }
}

}  // namespace

Object call_array(Thread* thread, Object callee, Object* arguments, size_t count) {
  return call_any(thread, callee, arguments, count, null);
}

Object call_array(Thread* thread, Object callee, Object* arguments, size_t count, Object keywords) {
  return call_any(thread, callee, arguments, count - PyTuple_GET_SIZE(keywords), keywords);
}

Object call_unpacked(Object callee, Object positional, Object keywords) {
  if (!Py_TYPE(positional)->tp_iter && !PySequence_Check(positional)) {
    report_not_iterable(callee, positional);
    return null;
  }
  const Reference arguments(PySequence_Tuple(positional));
  return arguments ? PyObject_Call(callee, arguments.get(), keywords) : null;
}

Object call_boxing(Thread* thread, Object callee, Values arguments) {
  return call_boxing_from(0, thread, callee, arguments);
}

Object call_boxing(Thread* thread, Method method, Values arguments) {
  return call_boxing_from(method.wants_receiver ? 0 : 1, thread, method.callable, arguments);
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
  const Reference result(returned);
  if (returned == Py_None) return instance;
  if (returned) {
    PyErr_Format(PyExc_TypeError, "__init__() should return None, not '%.200s'",
                 Py_TYPE(returned)->tp_name);
  }
  release_if_bound(instance);
  return null;
}

}  // namespace py2cpp::runtime
