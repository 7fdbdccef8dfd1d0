// Deciding whether compiled code may run now, or the bytecode must.
#pragma once

#include "py2cpp/interpreter.h"

namespace py2cpp::runtime {

enum class Admission : uint8_t {
  Compiled,
  Bytecode,  ///< Something is watching, or the interpreter has an error to raise.
  TooDeep,   ///< The C stack is running out, so recursion should go on inside the interpreter.
  Raised,
};

/// Sets up what admission needs. False if that raised.
bool prepare_admission();

/// What an ordinary function's vectorcall is.
extern vectorcallfunc run_bytecode;

/// Leaves any pending work to the caller.
Admission examine(Thread* thread, const PyCodeObject* code);

/// Whether the interpreter's own count of C calls, which only two versions keep, is running out.
PY2CPP_INLINE bool is_short_of_c_calls([[maybe_unused]] Thread* thread) {
#if PY2CPP_SINCE(12) && !PY2CPP_SINCE(14)
  constexpr int reserve = 200;
  return thread->c_recursion_remaining < reserve;
#else
  return false;
#endif
}

/// The quick test for a call from outside, which may come from a thread not seen before.
PY2CPP_INLINE bool is_clear_to_enter(Thread* thread, const PyCodeObject* code) {
  return thread->id == interpreter.stack_thread && !is_short_of_c_calls(thread) &&
         is_clear_to_call(thread, code);
}

PY2CPP_INLINE Admission admit(Thread* thread, const PyCodeObject* code) {
  if (is_clear_to_enter(thread, code)) return Admission::Compiled;
  if (has_pending_work(thread) && !run_pending_work(thread)) return Admission::Raised;
  return examine(thread, code);
}

}  // namespace py2cpp::runtime
