// Finds what a header's module offers, and checks callees and arguments against it. No code runs.
#include "py2cpp/foreign.h"

#include "lookup.h"
#include "support.h"

namespace py2cpp::runtime {

bool Offer::is_made() {
  if (entry_) return true;
  Object offers = PyInterpreterState_GetDict(PyInterpreterState_Get());
  const support::Owned key(support::without_fail([&] { return PyUnicode_FromString(symbol_); }));
  Object capsule = offers ? PyDict_GetItem(offers, key) : null;
  if (!PyCapsule_IsValid(capsule, foreign::capsule_name))
    return miss("the header that this module was compiled with", "another");
  entry_ = static_cast<foreign::Entry*>(PyCapsule_GetPointer(capsule, foreign::capsule_name));
  function_ = entry_->function;
  return true;
}

bool Offer::recognise(Object callee) {
  return is_made() && (callee == function_ || miss("the header's function", callee));
}

bool Offer::recognise_method(Object object, Object name) {
  if (!is_made()) return false;
  const Lookup& lookup = look_up(Py_TYPE(object), name);
  const bool is_own = lookup.reader == Lookup::Reader::Object && lookup.found &&
                      PyInstanceMethod_Check(lookup.found) &&
                      PyInstanceMethod_GET_FUNCTION(lookup.found) == function_;
  if (!is_own || may_have_own(object, lookup)) return miss("the header's method", object);
  if (!lookup.has_dict) owner_version_ = lookup.version;
  return true;
}

bool Offer::recognise_getter(Object object, Object name) {
  if (!is_made()) return false;
  const Lookup& lookup = look_up(Py_TYPE(object), name);
  const bool is_own = lookup.reader == Lookup::Reader::Object && lookup.found &&
                      Py_IS_TYPE(lookup.found, &PyProperty_Type) &&
                      layout::at<Object>(lookup.found, sizeof(PyObject)) == function_;
  if (!is_own) return miss("the header's field", object);
  owner_version_ = lookup.version;
  return true;
}

Unboxed<void*> Offer::search(size_t parameter, Object argument) {
  if (!is_made()) return {nullptr, false};
  const foreign::Parameter& wanted = entry_->parameters[parameter];
  if (argument == Py_None && wanted.takes_none) return {nullptr, true};
  void* address = PyObject_TypeCheck(argument, wanted.type) ? wanted.address_in(argument) : nullptr;
  return {address, address || miss(wanted.type->tp_name, argument)};
}

}  // namespace py2cpp::runtime
