// Calls of objects that compiled code knows nothing about, with short cuts for the common kinds.

#include "py2cpp/call.h"

#include <alloca.h>

#include "admission.h"
#include "construction.h"
#include "functions.h"
#include "handover.h"
#include "internals.h"
#include "shortcuts.h"
#include "state.h"
#include "support.h"

namespace py2cpp::runtime {
namespace {

constexpr size_t has_spare_place = PY_VECTORCALL_ARGUMENTS_OFFSET;

/// Leaves out one whose vectorcall some other tool has replaced.
PY2CPP_INLINE bool is_any_function(Object object) {
  if (is_compiled_function(object)) return is_compiled_entry(as_function(object)->vectorcall);
  return PyFunction_Check(object) && as_function(object)->vectorcall == run_bytecode;
}

PY2CPP_INLINE Object call_function(Thread* thread, Object function, Arguments arguments,
                                   Object keywords) {
  Object result =
      arguments.given.any() && !is_compiled_function(function)
          ? call_bytecode(thread, function, arguments, keywords)
          : as_function(function)->vectorcall(function, arguments.items,
                                              vectorcall_count(arguments, keywords), keywords);
  release(function);
  return result;
}

/// As in the interpreter, the method object is gone before the function starts.
Object call_bound_function(Thread* thread, Object method, Arguments arguments, Object keywords) {
  Object function = retain(PyMethod_GET_FUNCTION(method));
  arguments.items[-1] = retain(PyMethod_GET_SELF(method));
  release(method);
  return call_function(thread, function,
                       {arguments.items - 1, arguments.count + 1, arguments.given.with_new_first()},
                       keywords);
}

/// In the order in which the interpreter pops them.
PY2CPP_INLINE void release_operands(Object callee, Arguments arguments) {
  if (!PY2CPP_SINCE(14)) release(callee);
  arguments.release_given();
  if (PY2CPP_SINCE(14)) release(callee);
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

PY2CPP_INLINE Object call_any(Thread* thread, Object callee, Arguments arguments, Object keywords) {
  if (is_any_function(callee)) return call_function(thread, callee, arguments, keywords);
  if (PyMethod_Check(callee) && is_any_function(PyMethod_GET_FUNCTION(callee))) {
    return call_bound_function(thread, callee, arguments, keywords);
  }
  Object result =
      call_other(thread, callee, arguments.items, positional_count(arguments, keywords), keywords);
  release_operands(callee, arguments);
  return after_call(thread, result);
}

PY2CPP_INLINE Arguments arguments_for(Method method, Arguments with_receiver) {
  const auto [items, count, given] = with_receiver;
  if (method.wants_receiver) return with_receiver;
  if (given.has(0)) release(items[0]);
  return {items + 1, count - 1, given.without_first()};
}

/// Null if there are none.
Object keyword_only_names(const PyCodeObject& code) {
  if (code.co_kwonlyargcount == 0) return null;
  return support::without_fail([&] {
    return PyTuple_GetSlice(code.co_localsplusnames, code.co_argcount,
                            code.co_argcount + code.co_kwonlyargcount);
  });
}

template <typename Callee>
Object box_and_call(Thread* thread, Callee callee, Values values, const Function* predicted) {
  const support::Owned keywords(predicted ? keyword_only_names(*predicted->code) : null);
  const auto count = static_cast<uint32_t>(count_of(values));
  Object* objects = static_cast<Object*>(alloca((count + 1) * sizeof(Object))) + 1;
  unpack_values(values, objects);
  return call_array(thread, callee, {objects, count, Given::all()}, keywords);
}

}  // namespace

Object call_array(Thread* thread, Object callee, Arguments arguments) {
  return call_any(thread, callee, arguments, null);
}

Object call_array(Thread* thread, Object callee, Arguments arguments, Object keywords) {
  return call_any(thread, callee, arguments, keywords);
}

Object call_array(Thread* thread, Method method, Arguments arguments) {
  return call_array(thread, method.callable, arguments_for(method, arguments));
}

Object call_array(Thread* thread, Method method, Arguments arguments, Object keywords) {
  return call_array(thread, method.callable, arguments_for(method, arguments), keywords);
}

Object call_boxing(Thread* thread, Object callee, Values arguments, const Function* predicted) {
  return box_and_call(thread, callee, arguments, predicted);
}

Object call_boxing(Thread* thread, Method method, Values arguments, const Function* predicted) {
  return box_and_call(thread, method, arguments, predicted);
}

}  // namespace py2cpp::runtime
