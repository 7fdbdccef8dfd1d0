// Compiled function objects: ordinary functions with another vectorcall and another type.

#include "functions.h"

#include <algorithm>
#include <unordered_map>

#include "admission.h"
#include "calling_module.h"
#include "frames.h"
#include "internals.h"
#include "lookalike.h"
#include "support.h"

namespace py2cpp::runtime {

PyTypeObject* compiled_function_type;

namespace {

/// The module's compiled bodies. It is never destroyed, since threads may outlast main().
struct Registry {
  std::unordered_map<Object, Function*> by_code;
  Object globals;
  Object builtins;
};
Registry* registry;

/// The addresses between which one extension has its functions' vectorcalls.
struct Entries {
  uintptr_t lowest = UINTPTR_MAX;
  uintptr_t highest = 0;
  const Entries* next = nullptr;
};

/// The first extension's is used by all.
struct SharedType {
  PyTypeObject type;
  const Entries* entries;
};

const Entries*& all_entries() {
  return reinterpret_cast<SharedType*>(compiled_function_type)->entries;
}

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

/// type() makes three special methods static or class methods, but only if they are exact
/// functions. It calls this just afterwards, and before any __init_subclass__.
Object wrap_if_special(Object function, const Object* arguments, Py_ssize_t count) {
  if (count != 2 || !PyType_Check(arguments[0]) || !PyUnicode_Check(arguments[1])) Py_RETURN_NONE;
  auto* type = reinterpret_cast<PyTypeObject*>(arguments[0]);
  Object name = arguments[1];
  const auto is = [&](const char* text) { return !PyUnicode_CompareWithASCIIString(name, text); };
  const auto wrap = is("__new__")                                        ? PyStaticMethod_New
                    : is("__init_subclass__") || is("__class_getitem__") ? PyClassMethod_New
                                                                         : nullptr;
  if (!wrap || !type->tp_dict || PyDict_GetItem(type->tp_dict, name) != function) Py_RETURN_NONE;
  const Reference wrapper(wrap(function));
  PyType_Modified(type);
  if (!wrapper || PyDict_SetItem(type->tp_dict, name, wrapper.get()) < 0) return null;
  Py_RETURN_NONE;
}

/// Hides __set_name__ from everything but type(), which does not ask the function for it.
Object get_attribute(Object function, Object name) {
  static support::Name hidden("__set_name__");
  if (name != hidden || !is_compiled_function(function)) {
    return PyObject_GenericGetAttr(function, name);
  }
  make_genuine(function);
  Object value = PyObject_GenericGetAttr(function, name);
  Py_SET_TYPE(function, compiled_function_type);
  return value;
}

PyTypeObject* make_function_type() {
  static PyGetSetDef attributes[] = {{"__code__", get_code, set_code, nullptr, nullptr}, {}};
  static PyMethodDef methods[] = {
      {"__reduce__", reduce, METH_NOARGS, nullptr},
      {"__set_name__", as_c_function(wrap_if_special), METH_FASTCALL, nullptr},
      {}};
  static SharedType shared;
  PyTypeObject& type = shared.type;
  type.tp_flags = Py_TPFLAGS_METHOD_DESCRIPTOR;
  type.tp_getattro = get_attribute;
  type.tp_getset = attributes;
  type.tp_methods = methods;
  return ready_lookalike(type, PyFunction_Type) ? &type : nullptr;
}

}  // namespace

bool prepare_function_type() {
  // The number changes whenever extensions built before and after could not share the type.
  constexpr const char* key = "py2cpp.function.2";
  Object shared = PyInterpreterState_GetDict(PyInterpreterState_Get());
  compiled_function_type = reinterpret_cast<PyTypeObject*>(PyDict_GetItemString(shared, key));
  if (compiled_function_type) return true;
  compiled_function_type = make_function_type();
  return compiled_function_type && guard_frame_locals() && reveal_calling_modules() &&
         PyDict_SetItemString(shared, key, to_object(compiled_function_type)) == 0;
}

void register_functions(std::span<Function* const> functions, std::span<Object> constants,
                        Object globals, Object builtins) {
  registry = new Registry{{}, globals, builtins};
  static Entries entries;
  entries.next = std::exchange(all_entries(), &entries);
  for (Function* function : functions) {
    entries.lowest = std::min(entries.lowest, reinterpret_cast<uintptr_t>(function->entry));
    entries.highest = std::max(entries.highest, reinterpret_cast<uintptr_t>(function->entry));
    auto* code = reinterpret_cast<PyCodeObject*>(constants[function->code_index]);
    function->code = code;
    if (parameter_count(code) == code->co_argcount) function->plain_arity = code->co_argcount;
    if (function->owner) *function->owner = function;
    registry->by_code[to_object(code)] = function;
  }
}

bool is_compiled_entry(vectorcallfunc vectorcall) {
  constexpr uintptr_t alignment = 16;
  static uintptr_t known[256];
  const auto address = reinterpret_cast<uintptr_t>(vectorcall);
  uintptr_t& cached = known[address / alignment % std::size(known)];
  if (cached == address) [[likely]]
    return true;
  for (const Entries* each = all_entries(); each; each = each->next) {
    if (address >= each->lowest && address <= each->highest) cached = address;
  }
  return cached == address;
}

void make_compiled(Object object) {
  if (!PyFunction_Check(object)) return;
  PyFunctionObject* function = as_function(object);
  const auto found = registry->by_code.find(function->func_code);
  if (found == registry->by_code.end() || found->second->keeps_exiting) return;
  if (function->func_globals != registry->globals) return;
  if (function->func_builtins != registry->builtins) return;
  function->vectorcall = found->second->entry;
  Py_SET_TYPE(object, compiled_function_type);
}

void make_interpreted(Object function) {
  if (!is_compiled_function(function)) return;
  as_function(function)->vectorcall = run_bytecode;
  make_genuine(function);
}

Object new_function(Object code, Object globals) {
  Object function = PyFunction_New(code, globals);
  if (function) make_compiled(function);
  return function;
}

}  // namespace py2cpp::runtime
