// Finds the shortcut for a callee that has not been met lately.
#include "shortcuts.h"

#include "support.h"

namespace py2cpp::runtime {

constinit KnownCallee known_callees[known_callee_count];

namespace {

/// Any extension can call its type "str", so only these objects count.
std::string_view name_of_builtin(const PyTypeObject* type) {
  for (const PyTypeObject* builtin :
       {&PyUnicode_Type, &PyBytes_Type, &PyByteArray_Type, &PyLong_Type, &PyList_Type,
        &PyTuple_Type, &PyDict_Type, &PySet_Type}) {
    if (type == builtin) return type->tp_name;
  }
  return "";
}

std::string_view owner_of(const PyCFunctionObject& function) {
  Object self = function.m_self;
  if (!self) return "";
  if (PyModule_CheckExact(self)) {
    const PyModuleDef* definition = PyModule_GetDef(self);
    // Another package can have an extension of the same short name.
    const bool is_standard =
        definition && function.m_module && PyUnicode_CheckExact(function.m_module) &&
        PyUnicode_CompareWithASCIIString(function.m_module, definition->m_name) == 0;
    return is_standard ? definition->m_name : "";
  }
  for (const PyTypeObject* type = Py_TYPE(self); type; type = type->tp_base) {
    for (const PyMethodDef* each = type->tp_methods; each && each->ml_name; ++each) {
      if (each == function.m_ml) return name_of_builtin(type);
    }
  }
  return "";
}

Shortcut find_row(std::string_view owner, std::string_view name, size_t count) {
  if (owner.empty()) return nullptr;
  for (const ShortcutRows rows : {text_shortcuts(), formatting_shortcuts(), container_shortcuts(),
                                  reduction_shortcuts(), sorting_shortcuts(), heap_shortcuts()}) {
    for (const ShortcutRow& row : rows) {
      if (row.count == count && row.name == name && row.owner == owner) return row.call;
    }
  }
  return nullptr;
}

[[gnu::cold]] Shortcut look_for_shortcut(Object callee, size_t count) {
  if (PyType_Check(callee)) return find_row(name_of_builtin(support::as_type(callee)), "", count);
  if (PyCFunction_Check(callee)) {
    const auto& function = *reinterpret_cast<PyCFunctionObject*>(callee);
    return find_row(owner_of(function), function.m_ml->ml_name, count);
  }
  const char* name = reinterpret_cast<PyMethodDescrObject*>(callee)->d_method->ml_name;
  return find_row(name_of_builtin(PyDescr_TYPE(callee)), name, count);
}

}  // namespace

void bring_forward(KnownCallee& known, Object callee, const void* definition, size_t count) {
  std::swap(known, (&known)[1]);
  if (known.definition != definition || known.count != count)
    known = {definition, count, look_for_shortcut(callee, count)};
}

}  // namespace py2cpp::runtime
