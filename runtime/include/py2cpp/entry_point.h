// How the interpreter finds a compiled module: the meaning of PYBIND11_MODULE.
//
// Clang can be told that nothing throws and still read pybind11. Other builds have to go without
// exceptions, and so without pybind11: a daemon thread that is ended at shutdown must not run
// destructors. They also have no precompiled header, and it would take most of their time.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

template <int (*Execute)(Object)>
Object define_module(const char* name) {
  static PyModuleDef_Slot slots[] = {
      {Py_mod_exec, reinterpret_cast<void*>(Execute)},
#ifdef Py_mod_multiple_interpreters
      {Py_mod_multiple_interpreters, Py_MOD_MULTIPLE_INTERPRETERS_NOT_SUPPORTED},
#endif
      {}};
  static PyModuleDef definition = {
      .m_base = PyModuleDef_HEAD_INIT, .m_name = name, .m_slots = slots};
  return PyModuleDef_Init(&definition);
}

}  // namespace py2cpp::runtime

#ifdef __cpp_exceptions
#include <pybind11/pybind11.h>

namespace py2cpp::runtime {
using Extension = pybind11::module_;
}  // namespace py2cpp::runtime

// pybind11 turns whatever a module raises into ImportError, and never runs a module twice. Python
// source does neither.
#undef PYBIND11_MODULE_EXEC
#define PYBIND11_MODULE_EXEC(name, variable)                                      \
  static void PYBIND11_CONCAT(pybind11_init_, name)(::pybind11::module_&);        \
  int PYBIND11_CONCAT(pybind11_exec_, name)(PyObject * object) {                  \
    auto extension = ::pybind11::reinterpret_borrow<::pybind11::module_>(object); \
    PYBIND11_CONCAT(pybind11_init_, name)(extension);                             \
    return PyErr_Occurred() ? -1 : 0;                                             \
  }                                                                               \
  void PYBIND11_CONCAT(pybind11_init_, name)(::pybind11::module_ & (variable))

// pybind11 also sets up its registry of types at import. A compiled module never uses that, and the
// code for it is a large part of a small one's compile time.
#undef PYBIND11_MODULE_PYINIT
#define PYBIND11_MODULE_PYINIT(name, ...)                                           \
  static int PYBIND11_CONCAT(pybind11_exec_, name)(PyObject*);                      \
  PYBIND11_PLUGIN_IMPL(name) {                                                      \
    PYBIND11_CHECK_PYTHON_VERSION                                                   \
    return ::py2cpp::runtime::define_module<PYBIND11_CONCAT(pybind11_exec_, name)>( \
        PYBIND11_TOSTRING(name));                                                   \
  }

#else

namespace py2cpp::runtime {
struct Extension {
  Object ptr() const { return module; }
  Object module;
};
}  // namespace py2cpp::runtime

// add_py2cpp_module(EMBED) names the module, its file, and the one symbol that the program needs.
#ifdef PY2CPP_BUILT_IN_NAME
#define PY2CPP_REGISTER(function)               \
  extern "C" const int PY2CPP_BUILT_IN_SYMBOL = \
      PyImport_AppendInittab(PY2CPP_BUILT_IN_NAME, function);
#else
#define PY2CPP_REGISTER(function)
#endif

#define PYBIND11_MODULE(name, variable)                             \
  static void py2cpp_load(::py2cpp::runtime::Extension);            \
  static int py2cpp_execute(PyObject* module) {                     \
    py2cpp_load({module});                                          \
    return PyErr_Occurred() ? -1 : 0;                               \
  }                                                                 \
  PyMODINIT_FUNC PyInit_##name() {                                  \
    return ::py2cpp::runtime::define_module<py2cpp_execute>(#name); \
  }                                                                 \
  PY2CPP_REGISTER(PyInit_##name)                                    \
  static void py2cpp_load(::py2cpp::runtime::Extension variable)

#endif
