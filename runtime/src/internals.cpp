// Ties the layouts in interpreter.h to CPython's own, when compiling and again when loading.

#include "internals.h"

#define Py_BUILD_CORE 1
#if PY2CPP_SINCE(14)
#include <internal/pycore_instruments.h>
#elif !PY2CPP_SINCE(13)
// C's atomics are not C++'s, and both headers define this macro.
#undef HAVE_STD_ATOMIC
#undef _PyGC_FINALIZED
#include <internal/pycore_interp.h>
#endif
#undef Py_BUILD_CORE

#include <algorithm>

namespace py2cpp::runtime {

InterpreterView interpreter;

namespace {

#define PY2CPP_SAME_FIELD(ours, theirs) \
  static_assert(offsetof(InterpreterFrame, ours) == offsetof(_PyInterpreterFrame, theirs))

PY2CPP_SAME_FIELD(previous, previous);
PY2CPP_SAME_FIELD(globals, f_globals);
PY2CPP_SAME_FIELD(builtins, f_builtins);
PY2CPP_SAME_FIELD(locals, f_locals);
PY2CPP_SAME_FIELD(frame_object, frame_obj);
PY2CPP_SAME_FIELD(owner, owner);
#if PY2CPP_SINCE(14)
PY2CPP_SAME_FIELD(top, stackpointer);
#else
PY2CPP_SAME_FIELD(top, stacktop);
#endif
#if PY2CPP_SINCE(13)
PY2CPP_SAME_FIELD(code_slot, f_executable);
PY2CPP_SAME_FIELD(instruction, instr_ptr);
#else
PY2CPP_SAME_FIELD(code_slot, f_code);
PY2CPP_SAME_FIELD(instruction, prev_instr);
#endif
static_assert(sizeof(InterpreterFrame) == offsetof(_PyInterpreterFrame, localsplus));
static_assert(static_cast<int>(InterpreterFrame::Owner::FrameObject) ==
              FRAME_OWNED_BY_FRAME_OBJECT);

bool has_size(const PyTypeObject& type, size_t size) {
  return static_cast<size_t>(type.tp_basicsize) == size;
}

bool objects_match() {
  constexpr size_t frame_header = sizeof(InterpreterFrame);
  return has_size(PyFunction_Type, sizeof(PyFunctionObject)) &&
         has_size(PyCode_Type, offsetof(PyCodeObject, co_code_adaptive)) &&
         has_size(PyFrame_Type, offsetof(PyFrameObject, _f_frame_data) + frame_header) &&
         has_size(PyGen_Type, offsetof(PyGenObject, gi_iframe) + frame_header) &&
         has_size(_PyAsyncGenASend_Type, sizeof(AsyncSend));
}

bool thread_matches(Thread* thread) {
  PyFrameObject* innermost = PyEval_GetFrame();
  if (innermost && frame_of(innermost).globals != PyEval_GetGlobals()) return false;
  if (thread->id != PyThreadState_GetID(thread)) return false;
#if PY2CPP_SINCE(13)
  return thread->py_recursion_limit == Py_GetRecursionLimit();
#else
  return thread->interp->ceval.recursion_limit == Py_GetRecursionLimit();
#endif
}

}  // namespace

bool attach_to_interpreter() {
  constexpr int minor_version_shift = 16;
  if (Py_Version >> minor_version_shift != PY_VERSION_HEX >> minor_version_shift) return false;
  Thread* thread = current_thread();
  if (!objects_match() || !thread_matches(thread)) return false;
#if !PY2CPP_SINCE(13)
  interpreter.eval_breaker = &thread->interp->ceval.eval_breaker._value;
#endif
#if PY2CPP_SINCE(12) && !PY2CPP_SINCE(13)
  interpreter.monitoring_version = &thread->interp->monitoring_version;
#endif
  return true;
}

bool has_local_events([[maybe_unused]] const PyCodeObject* code) {
#if PY2CPP_SINCE(12)
  return code->_co_monitoring && std::ranges::any_of(code->_co_monitoring->local_monitors.tools,
                                                     [](uint8_t tools) { return tools != 0; });
#else
  return false;
#endif
}

Object interpret(Thread* thread, InterpreterFrame& frame, int offset) {
  // Before 3.13, a frame points at the instruction before the next.
  frame.set_offset(PY2CPP_SINCE(13) ? offset : offset - code_unit_size);
  frame.set_compiled(false);
  return _PyEval_EvalFrameDefault(thread, reinterpret_cast<_PyInterpreterFrame*>(&frame), 0);
}

Object take_exception() {
#if PY2CPP_SINCE(12)
  return PyErr_GetRaisedException();
#else
  Object type = null;
  Object exception = null;
  Object traceback = null;
  PyErr_Fetch(&type, &exception, &traceback);
  if (!type) return null;
  PyErr_NormalizeException(&type, &exception, &traceback);
  PyException_SetTraceback(exception, traceback ? traceback : Py_None);
  release(type);
  release_if_bound(traceback);
  return exception;
#endif
}

void restore_exception(Object exception) {
#if PY2CPP_SINCE(12)
  PyErr_SetRaisedException(exception);
#else
  PyErr_Restore(retain(to_object(Py_TYPE(exception))), exception,
                PyException_GetTraceback(exception));
#endif
}

}  // namespace py2cpp::runtime
