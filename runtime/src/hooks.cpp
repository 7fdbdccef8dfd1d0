// The hooks: one that compiles definitions, and four that run a top-level loop as a function whose
// frame stands in for the module's.

#include "hooks.h"

#include <utility>

#include "admission.h"
#include "functions.h"
#include "internals.h"

namespace py2cpp::runtime {
namespace {

Object compile_definition(Object /*self*/, Object definition) {
  make_compiled(definition);
  return retain(definition);
}

/// Whether the loop with this code can run compiled. If not, the body has its own copy of it.
Object admit_loop(Object /*self*/, Object code) {
  Thread* thread = current_thread();
  const InterpreterFrame& body = *current_frame(thread);
  const Admission admission = examine(thread, body.code());
  if (admission == Admission::Raised) return null;
  if (admission != Admission::Compiled || body.locals != body.globals) return retain(Py_False);
  const Reference loop(new_function(code, body.globals));
  return loop ? PyBool_FromLong(is_compiled_function(loop.get())) : null;
}

/// A module's body runs once, so one flag serves all its loops.
bool loop_has_raised = false;

Object run_loop(Object /*self*/, Object code) {
  const Reference loop(new_function(code, PyEval_GetGlobals()));
  if (!loop) return null;
  const HiddenCaller body;
  Object result = PyObject_CallNoArgs(loop.get());
  loop_has_raised = !result;
  return result;
}

/// The loop's first step. As in any frame of a module, its locals are its globals.
Object enter_loop(Object /*self*/, Object /*unused*/) {
  InterpreterFrame& frame = *current_frame(current_thread());
  if (!frame.locals) frame.locals = retain(frame.globals);
  return retain(Py_None);
}

/// Takes the body out of the traceback that is being handled, where the loop stands for it.
Object untrace_body(Object /*self*/, Object /*unused*/) {
  if (std::exchange(loop_has_raised, false)) {
    const Reference exception(PyErr_GetHandledException());
    if (const Reference traceback{PyException_GetTraceback(exception.get())}) {
      PyTracebackObject* rest = reinterpret_cast<PyTracebackObject*>(traceback.get())->tb_next;
      PyException_SetTraceback(exception.get(), rest ? to_object(rest) : Py_None);
    }
  }
  return retain(Py_None);
}

struct Hook {
  const char* name;
  PyMethodDef definition;
};

Hook hooks[] = {
    {"", {"py2cpp_hook", compile_definition, METH_O, nullptr}},
    {" admit", {"py2cpp_admit_loop", admit_loop, METH_O, nullptr}},
    {" run", {"py2cpp_run_loop", run_loop, METH_O, nullptr}},
    {" enter", {"py2cpp_enter_loop", enter_loop, METH_NOARGS, nullptr}},
    {" untrace", {"py2cpp_untrace_body", untrace_body, METH_NOARGS, nullptr}},
};

}  // namespace

bool install_hook(Object& constant, Object marker) {
  constexpr int at_start = -1;
  if (!PyUnicode_CheckExact(constant) ||
      PyUnicode_Tailmatch(constant, marker, 0, PY_SSIZE_T_MAX, at_start) != 1) {
    return true;
  }
  const Reference name(PyUnicode_Substring(constant, PyUnicode_GET_LENGTH(marker), PY_SSIZE_T_MAX));
  if (!name) return false;
  for (Hook& hook : hooks) {
    if (PyUnicode_CompareWithASCIIString(name.get(), hook.name) != 0) continue;
    Object function = PyCFunction_New(&hook.definition, null);
    if (!function) return false;
    Py_SETREF(constant, function);
  }
  return true;
}

}  // namespace py2cpp::runtime
