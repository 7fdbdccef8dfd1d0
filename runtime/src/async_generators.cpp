// The types of compiled async generators, and of the awaitables that step them.
//
// Stepping is compiled. Throwing and closing hand the generator over to the interpreter.

#include "generators.h"
#include "snippet.h"

namespace py2cpp::runtime {
namespace {

PyTypeObject async_generator_type;
PyTypeObject step_type;
PyTypeObject* yield_type;  ///< That of AsyncYield.

AsyncSend& as_step(Object object) { return *reinterpret_cast<AsyncSend*>(object); }

void hand_over_step(Object step) {
  make_genuine(step);
  hand_over(as_step(step).generator);
}

template <const char* Name>
Object interpreted_step_method(Object step, const Object* arguments, Py_ssize_t count) {
  hand_over_step(step);
  return call_named(step, Name, arguments, count);
}

/// Ends a step that has done more than pass on what an `await` yielded.
PySendResult end_step(AsyncSend& step, PySendResult outcome, Object& result) {
  PyGenObject* generator = as_generator(step.generator);
  step.state = AsyncSend::State::Closed;
  generator->gi_running_async = 0;
  const Reference given(std::exchange(result, null));
  if (outcome == PYGEN_NEXT) {
    result = retain(reinterpret_cast<AsyncYield*>(given.get())->value);
    return PYGEN_RETURN;
  }
  if (outcome == PYGEN_RETURN) PyErr_SetNone(PyExc_StopAsyncIteration);
  if (PyErr_ExceptionMatches(PyExc_StopAsyncIteration) ||
      PyErr_ExceptionMatches(PyExc_GeneratorExit)) {
    generator->gi_closed = 1;
  }
  return PYGEN_ERROR;
}

PySendResult send_to_step(Object object, Object sent, Object* result) {
  Thread* thread = current_thread();
  AsyncSend& step = as_step(object);
  PyGenObject* generator = as_generator(step.generator);
  const bool fresh = step.state == AsyncSend::State::Fresh;
  Object value = fresh && sent == Py_None && step.value ? step.value : sent;

  const bool misused =
      step.state == AsyncSend::State::Closed || (fresh && generator->gi_running_async);
  const Admission admission =
      misused ? Admission::Bytecode : admit_resumption(thread, step.generator, value);
  *result = null;
  if (admission == Admission::Raised) return PYGEN_ERROR;
  if (admission != Admission::Compiled) {
    hand_over_step(object);
    return PyIter_Send(object, sent, result);
  }
  step.state = AsyncSend::State::Running;
  generator->gi_running_async = 1;
  const PySendResult outcome = Generator::resume(thread, step.generator, {value}, *result);
  if (outcome == PYGEN_NEXT && !Py_IS_TYPE(*result, yield_type)) return PYGEN_NEXT;
  return end_step(step, outcome, *result);
}

Object step_send_method(Object step, Object value) {
  Object result = null;
  return send_to_step(step, value, &result) == PYGEN_RETURN ? stop_iteration(result) : result;
}

Object next_of_step(Object step) { return step_send_method(step, Py_None); }

void deallocate_step(Object step) {
  make_genuine(step);
  Py_TYPE(step)->tp_dealloc(step);
}

/// The interpreter's own __anext__ makes the awaitable, and sees to the event loop's hooks.
Object make_step(Object generator) {
  Object step = PyAsyncGen_Type.tp_as_async->am_anext(generator);
  if (step) Py_SET_TYPE(step, &step_type);
  return step;
}

Object asend_method(Object generator, Object value) {
  Object step = make_step(generator);
  if (step) Py_XSETREF(as_step(step).value, retain(value));
  return step;
}

constexpr char throw_name[] = "throw";
constexpr char athrow_name[] = "athrow";
constexpr char aclose_name[] = "aclose";

bool ready_step_type() {
  static PyAsyncMethods async = {PyObject_SelfIter, nullptr, nullptr, send_to_step};
  static PyMethodDef methods[] = {
      {"send", step_send_method, METH_O, nullptr},
      {throw_name, as_c_function(interpreted_step_method<throw_name>), METH_FASTCALL, nullptr},
      {close_name, as_c_function(interpreted_step_method<close_name>), METH_FASTCALL, nullptr},
      {}};
  step_type.tp_as_async = &async;
  step_type.tp_iternext = next_of_step;
  step_type.tp_dealloc = deallocate_step;
  step_type.tp_methods = methods;
  return ready_lookalike(step_type, _PyAsyncGenASend_Type);
}

bool ready_async_generator_type() {
  static PyAsyncMethods async = {nullptr, PyObject_SelfIter, make_step, nullptr};
  static PyMethodDef methods[] = {{"asend", asend_method, METH_O, nullptr},
                                  define_interpreted<athrow_name>(),
                                  define_interpreted<aclose_name>(),
                                  {}};
  async_generator_type.tp_as_async = &async;
  async_generator_type.tp_methods = methods;
  return ready_generator_lookalike(async_generator_type, PyAsyncGen_Type);
}

/// Later versions do not export its type.
Object sample_yield() {
#if PY2CPP_SINCE(12)
  constexpr int async_gen_wrap = 4;
  return support::run_snippet({{CALL_INTRINSIC_1, async_gen_wrap}}, {Py_None});
#else
  return support::run_snippet({{ASYNC_GEN_WRAP}}, {Py_None});
#endif
}

}  // namespace

Object wrap_async_yield(Object value) {
  AsyncYield* wrapper = PyObject_GC_New(AsyncYield, yield_type);
  if (!wrapper) return null;
  wrapper->value = retain(value);
  PyObject_GC_Track(wrapper);
  return &wrapper->header;
}

PyTypeObject* compiled_async_generator_type() {
  if (yield_type) return &async_generator_type;
  const Reference sample(sample_yield());
  if (!sample || !ready_step_type() || !ready_async_generator_type()) return nullptr;
  yield_type = Py_TYPE(sample.get());
  return &async_generator_type;
}

}  // namespace py2cpp::runtime
