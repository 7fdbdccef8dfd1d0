// Calls with `*` or `**`.

#include <algorithm>

#include "internals.h"
#include "py2cpp/call.h"
#include "py2cpp/containers.h"
#include "support.h"

#if PY2CPP_SINCE(13)
extern "C" PyAPI_FUNC(PyObject*) _PyObject_FunctionStr(PyObject* callable);
#endif

namespace py2cpp::runtime {
namespace {

void report_not_iterable(Object callee, Object positional) {
  const char* type = Py_TYPE(positional)->tp_name;
  if (PY2CPP_SINCE(15)) {
    PyErr_Format(PyExc_TypeError, "Value after * must be an iterable, not %.200s", type);
  } else if (const Reference name{_PyObject_FunctionStr(callee)}) {
    PyErr_Format(PyExc_TypeError, "%U argument after * must be an iterable, not %.200s", name.get(),
                 type);
  }
}

/// Puts a tuple in the place of the iterable. False if that raised.
bool make_positional_tuple(Object callee, Object& positional) {
  if (!Py_TYPE(positional)->tp_iter && !PySequence_Check(positional)) {
    report_not_iterable(callee, positional);
    return false;
  }
  Object tuple = PySequence_Tuple(positional);
  if (tuple) assign(positional, tuple);
  return tuple != null;
}

/// From 3.12, a Python function's frame is then all that holds the arguments. That can only be seen
/// if nothing else has their tuple or their dict.
bool should_hand_over(Object callee, Object positional, Object keywords) {
  if (!PY2CPP_SINCE(12) || !(is_compiled_function(callee) || PyFunction_Check(callee)))
    return false;
  if (!keywords) return Py_REFCNT(positional) == 1;
  return PyDict_CheckExact(keywords) && support::has_only_str_keys(keywords);
}

/// Takes over all three references.
Object call_handing_over(Object callee, Object positional, Object keywords) {
  const Py_ssize_t named = keywords ? PyDict_GET_SIZE(keywords) : 0;
  const Py_ssize_t count = Py_SIZE(positional) + named;
  const Reference names(named > 0 ? support::without_fail([&] { return PyTuple_New(named); })
                                  : null);
  const auto storage = std::make_unique_for_overwrite<Object[]>(count + 1);
  Object* items = storage.get() + 1;

  Object* next = std::ranges::transform(items_of(positional), items, [](Object each) {
                   return retain(each);
                 }).out;
  Object name = null;
  for (Py_ssize_t at = 0, index = 0; index < named; ++index, ++next) {
    PyDict_Next(keywords, &at, &name, next);
    PyTuple_SET_ITEM(names.get(), index, retain(name));
    retain(*next);
  }
  release(positional);
  release_if_bound(keywords);
  return call_array(current_thread(), callee, {items, static_cast<uint32_t>(count), Given::all()},
                    names.get());
}

}  // namespace

Object call_unpacked(Object callee, Object positional, Object keywords) {
  Object result = null;
  if (make_positional_tuple(callee, positional)) {
    if (should_hand_over(callee, positional, keywords)) {
      return call_handing_over(callee, positional, keywords);
    }
    result = PyObject_Call(callee, positional, keywords);
  }
  Object operands[] = {callee, positional, keywords};
  Arguments{operands, std::size(operands), Given::all()}.release_given();
  return result;
}

}  // namespace py2cpp::runtime
