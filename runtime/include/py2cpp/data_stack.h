// The thread's data stack, on which compiled frames lie among the interpreter's.
//
// The C stack would be a little quicker, but greenlet moves that aside while frames are still seen.
#pragma once

#include "py2cpp/interpreter.h"

namespace py2cpp::runtime {

[[gnu::cold]] void add_chunk(Thread* thread, Py_ssize_t words);
[[gnu::cold]] void drop_chunk(Thread* thread);

/// Room for a frame with this many slots.
PY2CPP_INLINE InterpreterFrame& push_frame(Thread* thread, int slot_count) {
  const Py_ssize_t words = sizeof(InterpreterFrame) / sizeof(Object) + slot_count;
  if (thread->datastack_limit - thread->datastack_top <= words) [[unlikely]]
    add_chunk(thread, words);
  Object* start = thread->datastack_top;
  thread->datastack_top = start + words;
  return *reinterpret_cast<InterpreterFrame*>(start);
}

PY2CPP_INLINE void pop_frame(Thread* thread, InterpreterFrame& frame) {
  thread->datastack_top = reinterpret_cast<Object*>(&frame);
  if (thread->datastack_top == thread->datastack_chunk->data) [[unlikely]]
    drop_chunk(thread);
}

}  // namespace py2cpp::runtime
