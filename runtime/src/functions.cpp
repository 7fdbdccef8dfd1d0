// Compiled function objects: ordinary functions with another vectorcall and another type.

#include "functions.h"

#include <algorithm>
#include <unordered_map>

#include "admission.h"
#include "calling_module.h"
#include "collector.h"
#include "dicts.h"
#include "frames.h"
#include "internals.h"
#include "lookalike.h"
#include "pools.h"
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

/// Null if the code is not this module's, or is not compiled.
PY2CPP_INLINE Function* compiled_form(Object code) {
  static constinit Function* recent[61] = {};
  Function*& known = recent[word_of(code) / alignof(std::max_align_t) % std::size(recent)];
  if (known && to_object(known->code) == code) [[likely]]
    return known;
  const auto found = registry->by_code.find(code);
  return found == registry->by_code.end() ? nullptr : known = found->second;
}

/// Whether nothing was set on it but its closure, and nothing remembers it.
bool is_as_made(const PyFunctionObject& function, const Function& compiled) {
  uintptr_t extras = word_of(function.func_defaults) | word_of(function.func_kwdefaults) |
                     word_of(function.func_dict) | word_of(function.func_weakreflist) |
                     word_of(function.func_annotations) | function.func_version;
#if PY2CPP_SINCE(12)
  extras |= word_of(function.func_typeparams);
#endif
#if PY2CPP_SINCE(14)
  extras |= word_of(function.func_annotate);
#endif
  return extras == 0 && function.vectorcall == compiled.entry && function.func_doc == Py_None &&
         !compiled.has_docstring && function.func_name == compiled.code->co_name &&
         function.func_qualname == compiled.code->co_qualname && function.func_module &&
         is_str(function.func_module) && function.func_globals && function.func_builtins;
}

/// The spare function object, if it is what the interpreter would make; or else null.
Object revive(Function& compiled, Object globals) {
  static support::Name module_name("__name__");
  static support::Name builtins_name("__builtins__");
  PyFunctionObject* function = compiled.spare;
  if (!function || compiled.keeps_exiting || globals != registry->globals) return null;
  Object builtins = find_in_dict(globals, builtins_name).value;
  if (builtins && PyModule_CheckExact(builtins)) builtins = layout::module_dict(builtins);
  if (builtins != registry->builtins ||
      find_in_dict(globals, module_name).value != function->func_module)
    return null;
  compiled.spare = nullptr;
  function->ob_base.ob_refcnt = 1;
  function->func_globals = retain(globals);
  function->func_builtins = retain(builtins);
  collector::track(to_object(function));
  return to_object(function);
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
  const Function* compiled = compiled_form(function->func_code);
  if (!compiled || compiled->keeps_exiting) return;
  if (function->func_globals != registry->globals) return;
  if (function->func_builtins != registry->builtins) return;
  function->vectorcall = compiled->entry;
  Py_SET_TYPE(object, compiled_function_type);
}

void make_interpreted(Object function) {
  if (!is_compiled_function(function)) return;
  as_function(function)->vectorcall = run_bytecode;
  make_genuine(function);
}

Object new_function(Object code, Object globals) {
  Function* compiled = compiled_form(code);
  if (Object function = compiled ? revive(*compiled, globals) : null) return function;
  Object function = PyFunction_New(code, globals);
  if (!function) return null;
  make_compiled(function);
  if (compiled) compiled->has_docstring = as_function(function)->func_doc != Py_None;
  return function;
}

bool pools::recycle_function(Object object) {
  PyFunctionObject* function = as_function(object);
  Function* compiled = registry ? compiled_form(function->func_code) : nullptr;
  if (!compiled || compiled->spare || !is_as_made(*function, *compiled)) return false;
  collector::untrack(object);
  compiled->spare = function;
  Object closure = std::exchange(function->func_closure, null);
  release(std::exchange(function->func_globals, null),
          std::exchange(function->func_builtins, null));
  release_if_bound(closure);
  return true;
}

}  // namespace py2cpp::runtime
