// The protocols behind `with`, `await` and `async for`, and the interpreter's own helpers.
#include "py2cpp/protocols.h"

#include "py2cpp/attributes.h"
#include "snippet.h"
#include "support.h"

extern "C" PyAPI_FUNC(PyObject*) _PyErr_FormatFromCause(PyObject* type, const char* format, ...);

namespace py2cpp::runtime {
namespace {

using support::is_kind_of;
using support::Name;
using support::Owned;
using support::run_snippet;

/// In the order of LOAD_SPECIAL's argument.
enum Special : uint8_t { Enter, Exit, AsyncEnter, AsyncExit };

[[gnu::cold]] Object reject_manager(Object manager, Special special) {
#if PY_VERSION_HEX < 0x030E0000
  constexpr const char* protocols[] = {
      "context manager protocol",
      "context manager protocol (missed __exit__ method)",
      "asynchronous context manager protocol",
      "asynchronous context manager protocol (missed __aexit__ method)",
  };
  return PyErr_Format(PyExc_TypeError, "'%.200s' object does not support the %s",
                      Py_TYPE(manager)->tp_name, protocols[special]);
#else
  return run_snippet({{LOAD_SPECIAL, special}, {POP_TOP}}, {manager});
#endif
}

Object load_special(Object manager, Special special) {
  static Name names[] = {Name("__enter__"), Name("__exit__"), Name("__aenter__"),
                         Name("__aexit__")};
  Object found = type_lookup(Py_TYPE(manager), names[special]);
  return found ? support::bind(found, manager, Py_TYPE(manager)) : reject_manager(manager, special);
}

/// A generator that types.coroutine has marked can be awaited as it is.
bool is_awaitable_generator(Object object) {
  static Name name("gi_code");
  if (!is_kind_of(object, PyGen_Type)) return false;
  const Owned code(PyObject_GetAttr(object, name));
  if (!code) PyErr_Clear();
  return code && (reinterpret_cast<PyCodeObject*>(code.get())->co_flags & CO_ITERABLE_COROUTINE);
}

Object unless_awaited(Object coroutine) {
  static Name text("cr_await");
  static Object name = text;
  static Attribute awaiting(name);
  const Owned delegate(get_attr(coroutine, awaiting));
  if (delegate == Py_None) return retain(coroutine);
  if (delegate) PyErr_SetString(PyExc_RuntimeError, "coroutine is being awaited already");
  return null;
}

}  // namespace

Object load_enter(Object manager) { return load_special(manager, Enter); }
Object load_exit(Object manager) { return load_special(manager, Exit); }
Object load_aenter(Object manager) { return load_special(manager, AsyncEnter); }
Object load_aexit(Object manager) { return load_special(manager, AsyncExit); }

Object exit_with(Object exit, Object exception) {
  const Owned type(retain(PyExceptionInstance_Class(exception)));
  const Owned traceback(PyException_GetTraceback(exception));
  const Object arguments[] = {type, exception, traceback ? traceback.get() : Py_None};
  return PyObject_Vectorcall(exit, arguments, std::size(arguments), null);
}

Object awaitable_of(Object object, int origin) {
  if (is_kind_of(object, PyCoro_Type)) return unless_awaited(object);
  if (is_awaitable_generator(object)) return retain(object);
  return run_snippet({{GET_AWAITABLE, origin}}, {object});
}

Object async_iterator_of(Object iterable) {
  if (is_kind_of(iterable, PyAsyncGen_Type)) return retain(iterable);
  return run_snippet({{GET_AITER}}, {iterable});
}

Object async_next(Object iterator) {
  const PyAsyncMethods* methods = Py_TYPE(iterator)->tp_as_async;
  if (!methods || !methods->am_anext) return run_snippet({{GET_ANEXT}, {POP_TOP}}, {iterator});
  Owned next(methods->am_anext(iterator));
  if (!next || is_kind_of(iterator, PyAsyncGen_Type) || is_kind_of(next, PyCoro_Type)) {
    return next.take();
  }
  if (Object awaitable = awaitable_of(next, 0)) return awaitable;
  return _PyErr_FormatFromCause(PyExc_TypeError,
                                "'async for' received an invalid object from __anext__: %.100s",
                                Py_TYPE(next.get())->tp_name);
}

#if PY_VERSION_HEX >= 0x030C0000
Object intrinsic(int number, Object operand) {
  return run_snippet({{CALL_INTRINSIC_1, number}}, {operand});
}

Object intrinsic(int number, Object first, Object second) {
  return run_snippet({{CALL_INTRINSIC_2, number}}, {first, second});
}
#endif

}  // namespace py2cpp::runtime
