// Calls of objects that compiled code knows nothing about, with short cuts for the common kinds.

#include "py2cpp/call.h"

#include <alloca.h>

#include <algorithm>

#include "construction.h"
#include "internals.h"
#include "shortcuts.h"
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

Object call_with_receiver(Object callee, Object receiver, Object* arguments, size_t count,
                          Object keywords) {
  arguments[-1] = receiver;
  return as_function(callee)->vectorcall(callee, arguments - 1, count + 1, keywords);
}

/// Calls a C function without the layers above it, or declines if its convention does not fit.
PY2CPP_INLINE Object call_c_function(const PyMethodDef& method, Object self, Object* arguments,
                                     size_t count, Object keywords) {
  using Fast = Object (*)(Object, const Object*, Py_ssize_t);
  using FastWithKeywords = Object (*)(Object, const Object*, Py_ssize_t, Object);
  auto* erased = reinterpret_cast<void (*)()>(method.ml_meth);
  const int convention = method.ml_flags & ~(METH_COEXIST | METH_CLASS);
  const auto size = static_cast<Py_ssize_t>(count);

  if (convention == (METH_FASTCALL | METH_KEYWORDS)) {
    return reinterpret_cast<FastWithKeywords>(erased)(self, arguments, size, keywords);
  }
  if (keywords) return declined;
  if (convention == METH_FASTCALL) return reinterpret_cast<Fast>(erased)(self, arguments, size);
  if (convention == METH_O && count == 1) return method.ml_meth(self, arguments[0]);
  return convention == METH_NOARGS && count == 0 ? method.ml_meth(self, null) : declined;
}

/// Gives `declined` if there is no shortcut, or it does not apply.
PY2CPP_INLINE Object try_shortcut(Object callee, const void* definition, Object self,
                                  Object* arguments, size_t count, Object keywords) {
  const Shortcut quick = shortcut_for(callee, definition, count);
  return quick ? quick(self, arguments, keywords) : declined;
}

PY2CPP_INLINE Object call_builtin(Object callee, const PyMethodDef& method, Object self,
                                  Object* arguments, size_t count, Object keywords) {
  Object result = try_shortcut(callee, &method, self, arguments, count, keywords);
  return result == declined ? call_c_function(method, self, arguments, count, keywords) : result;
}

PY2CPP_INLINE Object call_other(Thread* thread, Object callee, Object* arguments, size_t count,
                                Object keywords) {
  Object result = declined;
  if (Py_IS_TYPE(callee, &PyMethodDescr_Type)) {
    if (count > 0 && PyObject_TypeCheck(arguments[0], PyDescr_TYPE(callee))) {
      const PyMethodDef& method = *reinterpret_cast<PyMethodDescrObject*>(callee)->d_method;
      result = call_builtin(callee, method, arguments[0], arguments + 1, count - 1, keywords);
    }
  } else if (PyCFunction_CheckExact(callee)) {
    const auto* function = reinterpret_cast<PyCFunctionObject*>(callee);
    result = call_builtin(callee, *function->m_ml, function->m_self, arguments, count, keywords);
  } else if (Py_TYPE(callee)->tp_call == PyType_Type.tp_call) {
    auto* type = reinterpret_cast<PyTypeObject*>(callee);
    result = PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE)
                 ? instantiate(thread, type, arguments, count, keywords)
                 : try_shortcut(callee, callee, callee, arguments, count, keywords);
  }
  if (result != declined) return result;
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
  return after_call(thread, call_other(thread, callee, arguments, count, keywords));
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

}  // namespace py2cpp::runtime
