// What compiled code looks at before it starts: pending work, the stack, and who is watching.

#include "admission.h"

#include <pthread.h>

#include <algorithm>

#include "internals.h"
#include "py2cpp/construction.h"
#include "py2cpp/flat_lists.h"

#if PY2CPP_SINCE(13)
extern "C" PyAPI_FUNC(int) _Py_HandlePending(PyThreadState* thread);
#endif

namespace py2cpp::runtime {

vectorcallfunc run_bytecode;

namespace {

/// A Python function that does nothing, so that calling it only serves the eval breaker.
Object empty_function;

/// A thread's C stack, which grows down towards `end`.
struct Stack {
  static constexpr uintptr_t max_reserve = 1 << 20;

  /// What compiled code leaves for the interpreter and for C functions.
  uintptr_t reserve() const { return std::min(size / 4, max_reserve); }

  uintptr_t end = 0;
  uintptr_t size = 0;
};

Stack measure_stack() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {0, UINTPTR_MAX};
  void* end = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &end, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<uintptr_t>(end), size};
}

Admission examine_stack(Thread* thread) {
  thread_local const Stack stack = measure_stack();
  interpreter.stack_floor = stack.end + stack.reserve();
  interpreter.stack_span = stack.size - stack.reserve();
  interpreter.stack_thread = thread->id;

  // On a stack that is not the thread's own this wraps around, or exceeds the size.
  const uintptr_t room = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - stack.end;
  if (room < stack.reserve() / 4) {
    PyErr_SetString(PyExc_RecursionError, "maximum recursion depth exceeded");
    return Admission::Raised;
  }
  return room < stack.reserve() || is_short_of_c_calls(thread) ? Admission::TooDeep
                                                               : Admission::Compiled;
}

#if PY2CPP_SINCE(12)
/// sys.monitoring._all_events, which also reports sys.settrace and sys.setprofile.
Object all_events;

uint64_t monitoring_version([[maybe_unused]] Thread* thread) {
#if PY2CPP_SINCE(13)
  return eval_breaker(thread) & ~request_bits;
#else
  return *interpreter.monitoring_version;
#endif
}

bool has_global_events(Thread* thread) {
  static uint64_t busy_version = UINT64_MAX;
  const uint64_t version = monitoring_version(thread);
  if (version == interpreter.quiet_version) return false;
  if (version == busy_version) return true;

  const Reference events(PyObject_CallNoArgs(all_events));
  if (!events) {
    PyErr_Clear();
    return true;
  }
  const bool busy = PyObject_IsTrue(events.get()) != 0;
  (busy ? busy_version : interpreter.quiet_version) = version;
  return busy;
}
#endif

bool is_watched(Thread* thread, [[maybe_unused]] const PyCodeObject* code) {
#if PY2CPP_SINCE(12)
  return has_global_events(thread) || has_local_events(code);
#else
  return thread->cframe->use_tracing != 0;
#endif
}

#if !PY2CPP_SINCE(13)
void drop_outermost_traceback_entry() {
  Object exception = take_exception();
  if (const Reference traceback{PyException_GetTraceback(exception)}) {
    PyTracebackObject* rest = reinterpret_cast<PyTracebackObject*>(traceback.get())->tb_next;
    PyException_SetTraceback(exception, rest ? to_object(rest) : Py_None);
  }
  restore_exception(exception);
}

/// These versions hand over the GIL and raise asynchronous exceptions only between instructions.
bool visit_interpreter(Thread* thread) {
  PyThreadState_EnterTracing(thread);
  ++calls_remaining(thread);
  const Reference result(run_bytecode(empty_function, nullptr, 0, null));
  --calls_remaining(thread);
  PyThreadState_LeaveTracing(thread);
  if (!result) drop_outermost_traceback_entry();
  return result != nullptr;
}
#endif

}  // namespace

bool prepare_admission() {
  const Reference globals(PyDict_New());
  const Reference code(Py_CompileString("None", "<py2cpp>", Py_eval_input));
  if (!globals || !code) return false;
  empty_function = PyFunction_New(code.get(), globals.get());
  if (!empty_function) return false;
  run_bytecode = PyVectorcall_Function(empty_function);
#if PY2CPP_SINCE(12)
  all_events = PyObject_GetAttrString(PySys_GetObject("monitoring"), "_all_events");
  if (!all_events) return false;
#endif
  return true;
}

bool run_pending_work(Thread* thread) {
  rebox_all();
#if PY2CPP_SINCE(13)
  return _Py_HandlePending(thread) == 0;
#else
  // Signal handlers come first, so that the frame that they are given is the interrupted one.
  if (Py_MakePendingCalls() < 0) return false;
  return !has_pending_work(thread) || visit_interpreter(thread);
#endif
}

bool examine_omission(Thread* thread, const PyCodeObject* code) {
  if (calls_remaining(thread) <= deepest_omitted_calls) return miss("room for a call", "none");
  return !is_watched(thread, code) || miss("no tracer", "one");
}

Admission examine(Thread* thread, const PyCodeObject* code) {
  const Admission depth = examine_stack(thread);
  if (depth != Admission::Compiled) return depth;
  return calls_remaining(thread) <= 0 || is_watched(thread, code) ? Admission::Bytecode
                                                                  : Admission::Compiled;
}

}  // namespace py2cpp::runtime
