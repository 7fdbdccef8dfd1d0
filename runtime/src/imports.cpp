// Import statements, and the builtin behind `class`.
#include "py2cpp/imports.h"

#include "dicts.h"
#include "lookup.h"
#include "py2cpp/guards.h"
#include "py2cpp/interpreter.h"
#include "snippet.h"
#include "support.h"

#if PY_VERSION_HEX >= 0x030F0000
extern "C" PyAPI_FUNC(PyObject*)
    _PyEval_LazyImportName(PyThreadState* thread, PyObject* builtins, PyObject* globals,
                           PyObject* locals, PyObject* name, PyObject* names, PyObject* level,
                           int lazy);
#endif

namespace py2cpp::runtime {
namespace {

Object required_builtin(Object builtins, Object name, Object error_type) {
  if (Object value = PyDict_GetItemWithError(builtins, name)) return retain(value);
  return PyErr_Occurred() ? null : PyErr_Format(error_type, "%U not found", name);
}

}  // namespace

Object import_module(Object globals, Object builtins, Object name, Object level, Object names,
                     [[maybe_unused]] Laziness laziness) {
  Object locals = current_frame(current_thread())->locals;  // A top-level loop has them.
#if PY_VERSION_HEX >= 0x030F0000
  if (laziness != Laziness::Eager) {
    return _PyEval_LazyImportName(PyThreadState_Get(), builtins, globals, locals, name, names,
                                  level, laziness == Laziness::Lazy);
  }
#endif
  if (!locals) locals = Py_None;
  static support::Name function_name("__import__");
  const support::Owned function(required_builtin(builtins, function_name, PyExc_ImportError));
  if (!function) return null;
  static BuiltinFunction genuine{"builtins", "__import__"};
  if (is_compact_int(level) && expect_builtin(function, genuine)) {
    return PyImport_ImportModuleLevelObject(name, globals, locals, names,
                                            static_cast<int>(layout::compact_value(level)));
  }
  const Object arguments[] = {name, globals, locals, names, level};
  return PyObject_Vectorcall(function, arguments, std::size(arguments), null);
}

Object import_from(Object module, Object name) {
  if (PyModule_CheckExact(module) && !type_lookup(&PyModule_Type, name)) {
    Object value = find_in_dict(layout::module_dict(module), name).value;
    if (value && !layout::is_lazy_import(value)) return retain(value);
  }
  return support::run_snippet({{IMPORT_FROM, 0}, {SWAP, 2}, {POP_TOP}}, {module}, name);
}

Object build_class_in(Object builtins) {
  static support::Name name("__build_class__");
  return required_builtin(builtins, name, PyExc_NameError);
}

}  // namespace py2cpp::runtime
