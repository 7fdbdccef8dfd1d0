// The guards that have to look inside an object.
#include "py2cpp/guards.h"

#include <string_view>

#include "support.h"

namespace py2cpp::runtime {
namespace {

bool is_function_of(Object object, std::string_view module, std::string_view name) {
  if (!PyCFunction_CheckExact(object)) return false;
  const auto* function = reinterpret_cast<PyCFunctionObject*>(object);
  if (function->m_ml->ml_name != name) return false;
  if (!function->m_self || !PyModule_CheckExact(function->m_self)) return false;
  const PyModuleDef* definition = PyModule_GetDef(function->m_self);
  if (!definition || definition->m_name != module) return false;
  // Another package can have an extension of the same short name.
  return function->m_module && PyUnicode_CheckExact(function->m_module) &&
         PyUnicode_CompareWithASCIIString(function->m_module, definition->m_name) == 0;
}

}  // namespace

bool expect_equal_int(Object object, Object constant) {
  const bool equal = is_int(object) && is_int(constant) &&
                     support::Owned(PyLong_Type.tp_richcompare(object, constant, Py_EQ)) == Py_True;
  return equal || miss("the predicted constant", object);
}

bool recognise(Object object, BuiltinFunction& function) {
  if (!is_function_of(object, function.module, function.name)) return miss(function.name, object);
  // The reference is never released, so that no other object can take the address.
  function.known = retain(object);
  return true;
}

}  // namespace py2cpp::runtime
