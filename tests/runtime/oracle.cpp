// Starts the embedded interpreter, and runs the tests in it.
#include "oracle.h"

#include <cstdlib>

namespace oracle {
namespace {

Object or_abort(Object result) {
  if (result) return result;
  PyErr_Print();
  std::abort();
}

std::string text_of(Object object) {
  Object text = or_abort(PyObject_ASCII(object));
  const std::string copy = PyUnicode_AsUTF8(text);
  py::release(text);
  return copy;
}

Object take_exception() {
  Object type = nullptr;
  Object value = nullptr;
  Object traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  py::release_if_bound(type);
  py::release_if_bound(traceback);
  return value;
}

Object run_as(int mode, const std::string& source) {
  return PyRun_String(source.c_str(), mode, globals(), globals());
}

}  // namespace

Object globals() { return PyModule_GetDict(PyImport_AddModule("__main__")); }
void run(const std::string& statements) { or_abort(run_as(Py_file_input, statements)); }
Object evaluate(const std::string& expression) {
  return or_abort(run_as(Py_eval_input, expression));
}
Object name(const char* text) { return PyUnicode_InternFromString(text); }

std::span<Object> each(const std::string& iterable) {
  Object items = evaluate("tuple(" + iterable + ")");
  return {PySequence_Fast_ITEMS(items), static_cast<size_t>(Py_SIZE(items))};
}

std::string outcome(Object result) {
  if (result && PyErr_Occurred()) return "a result, with " + outcome(nullptr);
  Object shown = result ? result : take_exception();
  if (!shown) return "miss";
  const std::string text = (result ? Py_TYPE(result)->tp_name : "raises") + (" " + text_of(shown));
  py::release(shown);
  return text;
}

std::string outcome_of(const std::string& expression) {
  return outcome(run_as(Py_eval_input, expression));
}

std::string outcome_of(Object function, py::Objects arguments) {
  return outcome(PyObject_Vectorcall(function, arguments.begin(), arguments.size(), nullptr));
}

std::string show(py::Objects objects) {
  std::string text;
  for (Object object : objects) text += text_of(object) + " ";
  return text;
}

}  // namespace oracle

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  PyConfig config;
  PyConfig_InitIsolatedConfig(&config);
  PyConfig_SetBytesString(&config, &config.program_name, PY2CPP_PYTHON);
  if (PyStatus_Exception(Py_InitializeFromConfig(&config)) || !py::prepare_operations()) return 1;
  oracle::run("import collections, math, operator, sys, types");
  return RUN_ALL_TESTS();
}
