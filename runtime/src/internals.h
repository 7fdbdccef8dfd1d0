// The parts of CPython's internals that only the runtime's own sources need.
#pragma once

#include <memory>
#include <utility>

#include "py2cpp/interpreter.h"

#define Py_BUILD_CORE 1
#include <internal/pycore_frame.h>
#if PY2CPP_SINCE(14)
#include <internal/pycore_interpframe_structs.h>
#endif
#undef Py_BUILD_CORE

namespace py2cpp::runtime {

struct Releaser {
  void operator()(Object object) const { release(object); }
};
/// An owned reference that may be null.
using Reference = std::unique_ptr<PyObject, Releaser>;

template <typename T>
Object to_object(T* object) {
  return reinterpret_cast<Object>(object);
}

/// Checks the layouts that the runtime relies on against the running interpreter, and fills in
/// `interpreter`. False if they differ.
bool attach_to_interpreter();

/// Whether sys.monitoring has events on for this code object in particular.
bool has_local_events(const PyCodeObject* code);

/// Which of the two stack entries below a call's arguments is null, if there is no receiver.
inline constexpr int null_position = PY2CPP_SINCE(13) ? 1 : 0;

/// Runs a frame from the instruction at `offset`. The frame must not be linked.
Object interpret(Thread* thread, InterpreterFrame& frame, int offset);

/// Takes the exception that is set, normalised and with its traceback.
Object take_exception();
/// Sets the exception again, with no new context. Takes over the reference.
void restore_exception(Object exception);

/// Puts aside any exception that is set, and restores it in the place of a later one. On 3.11 its
/// traceback is not attached meanwhile, which could be seen.
class ExceptionAside {
 public:
  ExceptionAside() { PyErr_Fetch(&type_, &value_, &traceback_); }
  ExceptionAside(const ExceptionAside&) = delete;
  ExceptionAside& operator=(const ExceptionAside&) = delete;
  ~ExceptionAside() { PyErr_Restore(type_, value_, traceback_); }

 private:
  Object type_ = null;
  Object value_ = null;
  Object traceback_ = null;
};

inline InterpreterFrame& frame_of(PyFrameObject* object) {
  return *reinterpret_cast<InterpreterFrame*>(object->f_frame);
}

inline void point_at(PyFrameObject* object, InterpreterFrame& frame) {
  object->f_frame = reinterpret_cast<_PyInterpreterFrame*>(&frame);
}

/// Coroutines and async generators have the same layout.
inline PyGenObject* as_generator(Object object) { return reinterpret_cast<PyGenObject*>(object); }

inline InterpreterFrame& frame_of(PyGenObject* generator) {
  return *reinterpret_cast<InterpreterFrame*>(&generator->gi_iframe);
}

inline PyGenObject* generator_of(InterpreterFrame& frame) {
  return reinterpret_cast<PyGenObject*>(reinterpret_cast<char*>(&frame) -
                                        offsetof(PyGenObject, gi_iframe));
}

/// Whether the generator has yet to start, or is suspended.
inline bool is_waiting(const PyGenObject* generator) {
  return generator->gi_frame_state < FRAME_EXECUTING;
}

/// The awaitable behind __anext__ and asend, which no header declares.
struct AsyncSend {
  enum class State : int { Fresh, Running, Closed };

  PyObject header;
  Object generator;
  Object value;
  State state;
};

/// How an async generator tells a value that it yields from one that it passes up from an await.
struct AsyncYield {
  PyObject header;
  Object value;
};

}  // namespace py2cpp::runtime
