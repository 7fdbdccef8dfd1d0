// The state of a compiled module, and its tie to pybind11.
#pragma once

#include <pybind11/pybind11.h>

#include "py2cpp/image.h"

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

class Module {
 public:
  constexpr Module(std::span<Object> constants, std::span<Object> global_values)
      : globals(global_values), constants_(constants) {}

  /// Runs the module's body. Leaves the exception set if that fails.
  void load(pybind11::module_& extension, std::string_view image,
            std::span<Function* const> functions) {
    load_image(extension.ptr(), {image, constants_, functions, globals});
  }

  GlobalCache globals;

 private:
  std::span<Object> constants_;
};

}  // namespace py2cpp::runtime
