// From 3.12, namedtuple, Enum, TypeVar and their like ask the calling frame's function for its
// module, and get no answer unless it is an exact function. So the askers in C are wrapped.
#include "calling_module.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "functions.h"
#include "internals.h"
#include "lookalike.h"

namespace py2cpp::runtime {

#if PY2CPP_SINCE(12)
namespace {

PyMethodDef frame_module_definition;

/// The function of the frame at this depth, if it is a compiled one. Borrowed.
Object compiled_caller(long depth) {
  Reference frame(retain_if_bound(to_object(PyEval_GetFrame())));
  const auto as_frame = [&] { return reinterpret_cast<PyFrameObject*>(frame.get()); };
  for (; frame && depth > 0; --depth) frame.reset(to_object(PyFrame_GetBack(as_frame())));
  Object function = frame ? frame_of(as_frame()).function_slot.object() : null;
  return function && is_compiled_function(function) ? function : null;
}

/// sys._getframemodulename
Object frame_module(Object sys, const Object* arguments, Py_ssize_t count, Object keywords) {
  const auto original = reinterpret_cast<decltype(&frame_module)>(
      reinterpret_cast<void (*)()>(frame_module_definition.ml_meth));
  Reference name(original(sys, arguments, count, keywords));
  if (name.get() != Py_None) return name.release();
  const bool has_depth = count > 0 || (keywords && Py_SIZE(keywords) > 0);
  Object caller = compiled_caller(has_depth ? PyLong_AsLong(arguments[0]) : 0);
  if (PyErr_Occurred()) return null;
  Object module = caller ? as_function(caller)->func_module : null;
  return module ? retain(module) : name.release();
}

void wrap_frame_module() {
  Object function = PySys_GetObject("_getframemodulename");
  if (!function || !PyCFunction_CheckExact(function)) return;
  PyMethodDef*& definition = reinterpret_cast<PyCFunctionObject*>(function)->m_ml;
  if (definition->ml_flags != (METH_FASTCALL | METH_KEYWORDS)) return;
  frame_module_definition = *definition;
  static PyMethodDef wrapped = {definition->ml_name, as_c_function(frame_module),
                                definition->ml_flags, definition->ml_doc};
  definition = &wrapped;
}

/// A type whose instances record the module that made them. None of them can be subclassed.
struct Recorder {
  std::string_view name;
  newfunc make = nullptr;
};
std::array<Recorder, 5> recorders = {{{"typing.TypeVar"},
                                      {"typing.ParamSpec"},
                                      {"typing.TypeVarTuple"},
                                      {"typing.TypeAliasType"},
                                      {"sentinel"}}};

/// The caller is an ordinary function for the moment.
Object make_recording(PyTypeObject* type, Object arguments, Object keywords) {
  const newfunc make = std::ranges::find(recorders, type->tp_name, &Recorder::name)->make;
  Object caller = compiled_caller(0);
  if (!caller) return make(type, arguments, keywords);
  const Reference code(retain(as_function(caller)->func_code));
  const vectorcallfunc entry = as_function(caller)->vectorcall;
  make_interpreted(caller);
  Object made = make(type, arguments, keywords);
  if (as_function(caller)->func_code == code.get()) {
    as_function(caller)->vectorcall = entry;
    Py_SET_TYPE(caller, compiled_function_type);
  }
  return made;
}

bool wrap_recorders() {
  const Reference types(PyObject_CallMethod(to_object(&PyBaseObject_Type), "__subclasses__", ""));
  if (!types) return false;
  for (Object each : std::span(PySequence_Fast_ITEMS(types.get()), Py_SIZE(types.get()))) {
    auto* type = reinterpret_cast<PyTypeObject*>(each);
    auto* recorder = std::ranges::find(recorders, type->tp_name, &Recorder::name);
    if (recorder == recorders.end() || recorder->make) continue;
    if (PyType_HasFeature(type, Py_TPFLAGS_BASETYPE) || !type->tp_new) continue;
    recorder->make = std::exchange(type->tp_new, make_recording);
  }
  return true;
}

}  // namespace

bool reveal_calling_modules() {
  wrap_frame_module();
  return wrap_recorders();
}
#else
bool reveal_calling_modules() { return true; }
#endif

}  // namespace py2cpp::runtime
