// The type of compiled generators. Coroutines share most of its methods.

#include "generators.h"

#include "sequence_delegate.h"

namespace py2cpp::runtime {
namespace {

void finalize(Object generator) {
  hand_over(generator);
  Py_TYPE(generator)->tp_finalize(generator);
}

/// 3.11 throws GeneratorExit even into a generator with no handlers, which is slow.
bool needs_no_closing(PyGenObject* generator) {
  if (PY2CPP_SINCE(12) || generator->gi_frame_state != FRAME_SUSPENDED) return false;
  const PyCodeObject* code = frame_of(generator).code();
  return (code->co_flags & CO_GENERATOR) && PyBytes_GET_SIZE(code->co_exceptiontable) == 0 &&
         !generator->gi_weakreflist && !frame_of(generator).frame_object &&
         !is_delegating(generator) && is_undisturbed(current_thread(), code);
}

void deallocate(Object generator) {
  if (needs_no_closing(as_generator(generator))) {
    // What its locals run as they die must not find it through the cycle collector.
    PyObject_GC_UnTrack(generator);
    discard(as_generator(generator));
    PyObject_GC_Track(generator);
  }
  hand_over(generator);
  Py_TYPE(generator)->tp_dealloc(generator);
}

Object get_delegate(Object object, void* /*closure*/) {
  PyGenObject* generator = as_generator(object);
  if (!is_delegating(generator)) return retain(Py_None);
  return retain(visible_delegate(current_delegate(frame_of(generator))));
}

Object result_of_send(PySendResult outcome, Object result) {
  return outcome == PYGEN_RETURN ? stop_iteration(result) : result;
}

/// The arguments of throw().
struct Thrown {
  /// Whether the interpreter would take them with neither an error nor a warning.
  bool is_plain() const {
    if (arguments.empty() || arguments.size() > (PY2CPP_SINCE(12) ? 1 : 3)) return false;
    if (part(2) && !PyTraceBack_Check(part(2))) return false;
    return PyExceptionClass_Check(part(0)) || (PyExceptionInstance_Check(part(0)) && !part(1));
  }

  void raise() const {
    Object type = retain(part(0));
    Object value = retain_if_bound(part(1));
    Object traceback = retain_if_bound(part(2));
    if (PyExceptionClass_Check(type)) {
      PyErr_NormalizeException(&type, &value, &traceback);
    } else {
      value = std::exchange(type, retain(to_object(Py_TYPE(type))));
      if (!traceback) traceback = PyException_GetTraceback(value);
    }
    PyErr_Restore(type, value, traceback);
  }

  /// Null if it is absent, or is an optional one that is None.
  Object part(size_t index) const {
    if (index >= arguments.size()) return null;
    return index > 0 && arguments[index] == Py_None ? null : arguments[index];
  }

  std::span<const Object> arguments;
};

/// Keeps others from resuming a generator while code runs on its behalf.
class Busy {
 public:
  Busy(Thread* thread, PyGenObject* generator)
      : thread_(thread),
        generator_(generator),
        state_(std::exchange(generator->gi_frame_state, FRAME_EXECUTING)) {
    frame_of(generator).set_compiled(true);
    link(thread, frame_of(generator));
  }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;

  ~Busy() {
    InterpreterFrame& frame = frame_of(generator_);
    unlink(thread_, frame);
    frame.previous = nullptr;
    frame.set_compiled(false);
    generator_->gi_frame_state = state_;
  }

 private:
  Thread* thread_;
  PyGenObject* generator_;
  int8_t state_;
};

/// On 3.11 a delegate that stops has finished the delegation. Later, the bytecode sees to that.
Generator::Input input_after_delegate_raised() {
  if (PY2CPP_SINCE(12) || !PyErr_ExceptionMatches(PyExc_StopIteration)) return {};
  const Reference stop(take_exception());
  Object value = reinterpret_cast<PyStopIterationObject*>(stop.get())->value;
  return {Py_None, /*delegate_ended=*/true, retain(value ? value : Py_None)};
}

/// Gets the exception to where it is raised. False if the generator is not to be resumed, because
/// its delegate took the exception and yielded `result`, or could not be asked to.
bool deliver(Thread* thread, PyGenObject* generator, Thrown thrown, Generator::Input& input,
             Object& result) {
  const bool delegating = is_delegating(generator);
  const Busy busy(thread, generator);
  if (delegating) {
    const Reference method(PyObject_GetAttrString(current_delegate(frame_of(generator)), "throw"));
    if (method) {
      result =
          PyObject_Vectorcall(method.get(), thrown.arguments.data(), thrown.arguments.size(), null);
      if (!result) input = input_after_delegate_raised();
      return !result;
    }
    if (!PyErr_ExceptionMatches(PyExc_AttributeError)) return false;
    PyErr_Clear();
  }
  thrown.raise();
  return true;
}

[[gnu::noinline]] PySendResult send_carefully(Thread* thread, Object generator, Object value,
                                              Object& result) {
  const Admission admission = admit_resumption(thread, generator, value);
  if (admission == Admission::Compiled)
    return Generator::resume(thread, generator, {value}, result);
  result = null;
  if (admission == Admission::Raised) return PYGEN_ERROR;
  hand_over(generator);
  return Py_TYPE(generator)->tp_as_async->am_send(generator, value, &result);
}

PY2CPP_INLINE PySendResult send_quickly(Object object, Object value, Object& result) {
  Thread* thread = current_thread();
  const PyGenObject* generator = as_generator(object);
  if (is_resumable(generator, value) && is_clear_to_enter(thread, body_of(generator)->code))
      [[likely]] {
    return Generator::resume(thread, object, {value}, result);
  }
  return send_carefully(thread, object, value, result);
}

}  // namespace

Object call_named(Object object, const char* name, const Object* arguments, Py_ssize_t count) {
  const Reference method(PyObject_GetAttrString(object, name));
  return method ? PyObject_Vectorcall(method.get(), arguments, count, null) : null;
}

Object stop_iteration(Object value) {
  const Reference owned(value);
  if (value == Py_None) {
    PyErr_SetNone(PyExc_StopIteration);
  } else if (const Reference stop{PyObject_CallOneArg(PyExc_StopIteration, value)}) {
    PyErr_SetObject(PyExc_StopIteration, stop.get());
  }
  return null;
}

Admission admit_resumption(Thread* thread, Object object, Object& value) {
  PyGenObject* generator = as_generator(object);
  if (generator->gi_frame_state == FRAME_CREATED && has_pending_work(thread) &&
      !run_pending_work(thread)) {
    return Admission::Raised;
  }
  if (!is_resumable(generator, value)) return Admission::Bytecode;
  const Admission admission = examine(thread, body_of(generator)->code);
  // As in the interpreter, a signal is raised at the yield of the innermost generator.
  if (admission == Admission::Compiled && value && has_pending_work(thread) &&
      generator->gi_frame_state != FRAME_CREATED && !is_delegating(generator)) {
    const Busy busy(thread, generator);
    if (!run_pending_work(thread)) value = null;
  }
  return admission;
}

PySendResult send_to_generator(Object generator, Object value, Object* result) {
  return send_quickly(generator, value, *result);
}

[[gnu::flatten]] Object next_of_generator(Object generator) {
  Object result = null;
  if (send_quickly(generator, Py_None, result) != PYGEN_RETURN) [[likely]]
    return result;
  if (result != Py_None) return stop_iteration(result);
  release(result);
  return null;
}

Object send_method(Object generator, Object value) {
  Object result = null;
  const PySendResult outcome = send_to_generator(generator, value, &result);
  return result_of_send(outcome, result);
}

Object throw_method(Object object, const Object* arguments, Py_ssize_t count) {
  Thread* thread = current_thread();
  Object value = null;
  const Admission admission = admit_resumption(thread, object, value);
  if (admission == Admission::Raised) return null;

  const Thrown thrown = {{arguments, static_cast<size_t>(count)}};
  if (admission != Admission::Compiled || !thrown.is_plain() ||
      PyErr_GivenExceptionMatches(arguments[0], PyExc_GeneratorExit)) {
    hand_over(object);
    return call_named(object, "throw", arguments, count);
  }
  Generator::Input input;
  Object result = null;
  if (!deliver(thread, as_generator(object), thrown, input, result)) return result;
  const PySendResult outcome = Generator::resume(thread, object, input, result);
  return result_of_send(outcome, result);
}

bool ready_generator_lookalike(PyTypeObject& type, PyTypeObject& base) {
  type.tp_finalize = finalize;
  type.tp_dealloc = deallocate;
  return ready_lookalike(type, base);
}

PyTypeObject* compiled_generator_type() {
  static PyTypeObject type;
  if (PyType_HasFeature(&type, Py_TPFLAGS_READY)) return &type;
  static PyAsyncMethods async = {nullptr, nullptr, nullptr, send_to_generator};
  static PyMethodDef methods[] = {{"send", send_method, METH_O, nullptr},
                                  {"throw", as_c_function(throw_method), METH_FASTCALL, nullptr},
                                  define_interpreted<close_name>(),
                                  {}};
  static PyGetSetDef attributes[] = {{"gi_yieldfrom", get_delegate, nullptr, nullptr, nullptr}, {}};
  if (PY2CPP_SINCE(15)) type.tp_getset = attributes;
  type.tp_as_async = &async;
  type.tp_iternext = next_of_generator;
  type.tp_methods = methods;
  return ready_generator_lookalike(type, PyGen_Type) ? &type : nullptr;
}

}  // namespace py2cpp::runtime
