// What the compiled generator, coroutine and async generator types share.
#pragma once

#include "admission.h"
#include "internals.h"
#include "lookalike.h"
#include "py2cpp/generator.h"

namespace py2cpp::runtime {

// Each is readied on first use, and is null if that raised.
PyTypeObject* compiled_generator_type();
PyTypeObject* compiled_coroutine_type();
PyTypeObject* compiled_async_generator_type();

// A waiting generator keeps its compiled body in the link to its caller's exception state. The
// interpreter clears that link whenever it has run the generator, so a stale body is never found.

inline Function* body_of(const PyGenObject* generator) {
  return reinterpret_cast<Function*>(generator->gi_exc_state.previous_item);
}

inline void set_body(PyGenObject* generator, Function* function) {
  generator->gi_exc_state.previous_item = reinterpret_cast<_PyErr_StackItem*>(function);
}

/// Leaves the rest of a generator's life to the interpreter.
inline void hand_over(Object generator) {
  make_genuine(generator);
  if (is_waiting(as_generator(generator))) set_body(as_generator(generator), nullptr);
}

/// Whether the compiled body can be resumed with this value, or with an exception if it is null.
/// The interpreter gets every case that is an error.
PY2CPP_INLINE bool is_resumable(const PyGenObject* generator, Object value) {
  return is_waiting(generator) && body_of(generator) &&
         (value == Py_None || generator->gi_frame_state != FRAME_CREATED);
}

/// Also serves pending work. If that raises inside the generator, `value` becomes null.
Admission admit_resumption(Thread* thread, Object generator, Object& value);

/// Ends a suspended generator that could not tell if GeneratorExit were thrown in.
void discard(PyGenObject* generator);

/// Calls one of the object's methods by name.
Object call_named(Object object, const char* name, const Object* arguments, Py_ssize_t count);

/// A method that hands the generator over, and is then the interpreter's of that name.
template <const char* Name>
Object interpreted_method(Object generator, const Object* arguments, Py_ssize_t count) {
  hand_over(generator);
  return call_named(generator, Name, arguments, count);
}

template <const char* Name>
PyMethodDef define_interpreted() {
  return {Name, as_c_function(interpreted_method<Name>), METH_FASTCALL, nullptr};
}

inline constexpr char close_name[] = "close";

/// Raises StopIteration with a value, which it takes over. Gives null.
Object stop_iteration(Object value);

// Slots and methods.
PySendResult send_to_generator(Object generator, Object value, Object* result);
Object next_of_generator(Object generator);
Object send_method(Object generator, Object value);
Object throw_method(Object generator, const Object* arguments, Py_ssize_t count);

/// Like ready_lookalike, with the slots that end a generator's life.
bool ready_generator_lookalike(PyTypeObject& type, PyTypeObject& base);

/// Whether the generator is suspended in a `yield from` or an `await`.
PY2CPP_INLINE bool is_delegating(PyGenObject* generator) {
  if (generator->gi_frame_state == FRAME_CREATED || !is_waiting(generator)) return false;
  // The low bits of the argument of the RESUME after a yield say what kind of yield it is.
  constexpr int kind_bits = 3;
  constexpr int after_yield_from = 2;
  const char* yield = frame_of(generator).instruction - Generator::past_yield;
  return (yield[code_unit_size + 1] & kind_bits) >= after_yield_from;
}

/// From 3.15 the iterator has a null index above it.
PY2CPP_INLINE Object current_delegate(InterpreterFrame& frame) {
  return frame.slots()[frame.size() - (PY2CPP_SINCE(15) ? 2 : 1)].object();
}

}  // namespace py2cpp::runtime
