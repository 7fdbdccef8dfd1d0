// Raising and handling exceptions.

#include "internals.h"
#include "py2cpp/generator.h"
#include "state.h"

namespace py2cpp::runtime {
namespace {

/// The instance that `raise` makes of its operand, or null with an exception.
Reference instance_of(Object operand, const char* complaint) {
  if (PyExceptionInstance_Check(operand)) return Reference(retain(operand));
  if (!PyExceptionClass_Check(operand)) {
    PyErr_SetString(PyExc_TypeError, complaint);
    return nullptr;
  }
  Reference instance(PyObject_CallNoArgs(operand));
  if (!instance || PyExceptionInstance_Check(instance.get())) return instance;
  PyErr_Format(PyExc_TypeError,
               "calling %R should have returned an instance of BaseException, not %R", operand,
               Py_TYPE(instance.get()));
  return nullptr;
}

bool set_cause(Object exception, Object cause) {
  Reference instance;
  if (cause != Py_None) {
    instance = instance_of(cause, "exception causes must derive from BaseException");
    if (!instance) return false;
  }
  PyException_SetCause(exception, instance.release());
  return true;
}

/// Whether this release has a change that came in the middle of both 3.12 and 3.13.
bool has_group_fixes() {
  constexpr unsigned long python_3_12_9 = 0x030C09F0;
  constexpr unsigned long python_3_13_0 = 0x030D0000;
  constexpr unsigned long python_3_13_2 = 0x030D02F0;
  return Py_Version >= python_3_13_2 || (Py_Version >= python_3_12_9 && Py_Version < python_3_13_0);
}

template <typename Test>
bool holds_for_each_class(Object pattern, Test test) {
  if (!PyTuple_Check(pattern)) return test(pattern);
  for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(pattern); ++i) {
    if (!test(PyTuple_GET_ITEM(pattern, i))) return false;
  }
  return true;
}

bool check_is_exception_class(Object type) {
  if (PyExceptionClass_Check(type)) return true;
  PyErr_SetString(PyExc_TypeError,
                  "catching classes that do not inherit from BaseException is not allowed");
  return false;
}

bool check_is_not_group_class(Object type) {
  const int is_group = PyObject_IsSubclass(type, PyExc_BaseExceptionGroup);
  if (is_group > 0) {
    PyErr_SetString(PyExc_TypeError,
                    "catching ExceptionGroups with except* is not allowed. Use except instead.");
  }
  return is_group == 0;
}

bool is_group(Object exception) {
  return PyObject_TypeCheck(exception, reinterpret_cast<PyTypeObject*>(PyExc_BaseExceptionGroup));
}

Reference wrap_in_group(Object exception) {
  Reference group(PyObject_CallFunction(PyExc_BaseExceptionGroup, "s(O)", "", exception));
  PyFrameObject* frame = group && has_group_fixes() ? PyEval_GetFrame() : nullptr;
  if (!frame) return group;
  restore_exception(group.release());
  return Reference(PyTraceBack_Here(frame) == 0 ? take_exception() : null);
}

Reference call_split(Object group, Object pattern) {
  Reference pair(PyObject_CallMethod(group, "split", "(O)", pattern));
  if (!pair) return nullptr;
  const char* name = Py_TYPE(group)->tp_name;
  if (!PyTuple_CheckExact(pair.get())) {
    PyErr_Format(PyExc_TypeError, "%.200s.split must return a tuple, not %.200s", name,
                 Py_TYPE(pair.get())->tp_name);
    return nullptr;
  }
  if (PyTuple_GET_SIZE(pair.get()) < 2) {
    PyErr_Format(PyExc_TypeError, "%.200s.split must return a 2-tuple, got tuple of size %zd", name,
                 PyTuple_GET_SIZE(pair.get()));
    return nullptr;
  }
  return pair;
}

Reference pair_of(Object match, Object rest) { return Reference(PyTuple_Pack(2, match, rest)); }

Reference match_group(Object exception, Object pattern) {
  if (exception == Py_None) return pair_of(Py_None, Py_None);
  if (PyErr_GivenExceptionMatches(exception, pattern)) {
    if (is_group(exception)) return pair_of(exception, Py_None);
    const Reference group = wrap_in_group(exception);
    return group ? pair_of(group.get(), Py_None) : nullptr;
  }
  return is_group(exception) ? call_split(exception, pattern) : pair_of(Py_None, exception);
}

}  // namespace

void Activation::raise() {
  if (const Reference handled{PyErr_GetHandledException()}) {
    reraise(handled.get());
  } else {
    PyErr_SetString(PyExc_RuntimeError, "No active exception to reraise");
  }
}

void Activation::raise(Object exception) { raise(exception, null); }

void Activation::raise(Object exception, Object cause) {
  const Reference instance = instance_of(exception, "exceptions must derive from BaseException");
  if (!instance || (cause && !set_cause(instance.get(), cause))) return;
  Object type = PyExceptionClass_Check(exception) ? exception : to_object(Py_TYPE(exception));
  PyErr_SetObject(type, instance.get());
}

void Activation::reraise(Object exception) {
  restore_exception(retain(exception));
  reraised_ = true;
}

void Activation::reraise(Object exception, Object raised_at) {
  frame_->set_offset(static_cast<int>(offset_value(raised_at)) * code_unit_size);
  reraise(exception);
}

Object Activation::raised_at() { return offset_object(frame_->offset() / code_unit_size); }

Object Activation::caught() {
  fail();
  return take_exception();
}

Object Activation::push_exception(Object exception) {
  Object previous = std::exchange(thread_->exc_info->exc_value, retain(exception));
  return previous ? previous : retain(Py_None);
}

void Activation::pop_exception(Object previous) {
  if (previous == Py_None) release(std::exchange(previous, null));
  release_if_bound(std::exchange(thread_->exc_info->exc_value, previous));
}

Object split_group(Activation& /*frame*/, Object exception, Object pattern) {
  if (!holds_for_each_class(pattern, check_is_exception_class)) return null;
  if (!holds_for_each_class(pattern, check_is_not_group_class)) return null;
  Reference pair = match_group(exception, pattern);
  if (!pair) return null;

  Object match = PyTuple_GET_ITEM(pair.get(), 0);
  if (match != Py_None) {
    PyErr_SetHandledException(match);
  } else if (!PY2CPP_SINCE(12)) {
    return pair_of(Py_None, exception).release();  // Rather than the copy that split() made.
  }
  return pair.release();
}

Object Generator::cleanup_throw(Object exception) {
  if (PyErr_GivenExceptionMatches(exception, PyExc_StopIteration)) {
    Object value = reinterpret_cast<PyStopIterationObject*>(exception)->value;
    return retain(value ? value : Py_None);
  }
  reraise(exception);
  return null;
}

bool Generator::end_async_for(Object exception) {
  if (PyErr_GivenExceptionMatches(exception, PyExc_StopAsyncIteration)) return true;
  reraise(exception);
  return false;
}

}  // namespace py2cpp::runtime
