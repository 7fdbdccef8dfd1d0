// Compiled function objects: ordinary functions with another vectorcall and another type.

#include "functions.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "admission.h"
#include "frames.h"
#include "internals.h"
#include "lookalike.h"

namespace py2cpp::runtime {

PyTypeObject* compiled_function_type;

namespace {

/// type() wraps these in staticmethod or classmethod, but only if they are exact functions.
constexpr std::array implicitly_wrapped = {"__new__", "__init_subclass__", "__class_getitem__"};

/// The module's compiled bodies. It is never destroyed, since threads may outlast main().
struct Registry {
  struct Entry {
    Function* function;
    bool waits_for_class;
  };

  std::unordered_map<Object, Entry> by_code;
  Object globals;
  Object builtins;
};
Registry* registry;

Object get_code(Object function, void* /*closure*/) {
  if (PySys_Audit("object.__getattr__", "Os", function, "__code__") < 0) return null;
  return retain(as_function(function)->func_code);
}

int set_code(Object function, Object code, void* /*closure*/) {
  if (code != as_function(function)->func_code) make_interpreted(function);
  return set_inherited(PyFunction_Type, function, "__code__", code);
}

/// pickle and copy know functions by their exact type. A name has them do the same for this one.
Object reduce(Object function, Object /*unused*/) {
  return retain(as_function(function)->func_qualname);
}

PyTypeObject* make_function_type() {
  static PyGetSetDef attributes[] = {{"__code__", get_code, set_code, nullptr, nullptr}, {}};
  static PyMethodDef methods[] = {{"__reduce__", reduce, METH_NOARGS, nullptr}, {}};
  static PyTypeObject type;
  type.tp_flags = Py_TPFLAGS_METHOD_DESCRIPTOR;
  type.tp_getset = attributes;
  type.tp_methods = methods;
  return ready_lookalike(type, PyFunction_Type) ? &type : nullptr;
}

bool is_implicitly_wrapped(const PyCodeObject* code) {
  return std::ranges::any_of(implicitly_wrapped, [&](const char* name) {
    return PyUnicode_CompareWithASCIIString(code->co_name, name) == 0;
  });
}

void compile_function(Object object, bool has_class) {
  if (!PyFunction_Check(object)) return;
  PyFunctionObject* function = as_function(object);
  const auto found = registry->by_code.find(function->func_code);
  if (found == registry->by_code.end()) return;
  const auto [compiled, waits_for_class] = found->second;
  if (compiled->keeps_exiting || (waits_for_class && !has_class)) return;
  if (function->func_globals != registry->globals) return;
  if (function->func_builtins != registry->builtins) return;
  function->vectorcall = compiled->entry;
  Py_SET_TYPE(object, compiled_function_type);
}

void compile_special_methods(PyTypeObject* type) {
  if (!type->tp_dict) return;
  for (const char* name : implicitly_wrapped) {
    Object wrapper = PyDict_GetItemString(type->tp_dict, name);
    if (!wrapper) continue;
    if (!Py_IS_TYPE(wrapper, &PyStaticMethod_Type) && !Py_IS_TYPE(wrapper, &PyClassMethod_Type)) {
      continue;
    }
    const Reference function(PyObject_GetAttrString(wrapper, "__func__"));
    function ? compile_function(function.get(), /*has_class=*/true) : PyErr_Clear();
  }
}

}  // namespace

bool prepare_function_type() {
  // The number changes whenever extensions built before and after could not share the type.
  constexpr const char* key = "py2cpp.function.1";
  Object shared = PyInterpreterState_GetDict(PyInterpreterState_Get());
  compiled_function_type = reinterpret_cast<PyTypeObject*>(PyDict_GetItemString(shared, key));
  if (compiled_function_type) return true;
  compiled_function_type = make_function_type();
  return compiled_function_type && guard_frame_locals() &&
         PyDict_SetItemString(shared, key, to_object(compiled_function_type)) == 0;
}

void register_functions(std::span<Function* const> functions, std::span<Object> constants,
                        Object globals, Object builtins) {
  registry = new Registry{{}, globals, builtins};
  for (Function* function : functions) {
    auto* code = reinterpret_cast<PyCodeObject*>(constants[function->code_index]);
    function->code = code;
    if (parameter_count(code) == code->co_argcount) function->plain_arity = code->co_argcount;
    if (function->owner) *function->owner = function;
    registry->by_code[to_object(code)] = {function, is_implicitly_wrapped(code)};
  }
}

void make_compiled(Object definition) {
  if (PyType_Check(definition)) {
    compile_special_methods(reinterpret_cast<PyTypeObject*>(definition));
  } else {
    compile_function(definition, /*has_class=*/false);
  }
}

void make_interpreted(Object function) {
  if (!is_compiled_function(function)) return;
  as_function(function)->vectorcall = run_bytecode;
  make_genuine(function);
}

Object new_function(Object code, Object globals) {
  Object function = PyFunction_New(code, globals);
  if (function) compile_function(function, /*has_class=*/false);
  return function;
}

}  // namespace py2cpp::runtime
