// The interpreter's frames and threads, as each version of CPython lays them out.
//
// Its internal headers are too heavy for generated code, so the few layouts that inline code needs
// are restated here. internals.cpp checks them against the originals.
#pragma once

#include "py2cpp/object.h"

#define PY2CPP_SINCE(minor) (PY_VERSION_HEX >= (0x03000000 | (minor) << 16))

namespace py2cpp::runtime {

using Thread = PyThreadState;

inline constexpr int code_unit_size = 2;

/// A local variable or a stack entry. From 3.14 its low bit marks a reference that is not counted,
/// which is how the interpreter expects to find null and immortal objects.
class Slot {
 public:
  Slot() = default;

  PY2CPP_INLINE static Slot empty() { return Slot(uncounted); }
  PY2CPP_INLINE static Slot lending(Object object) { return Slot(bits_of(object) | uncounted); }
  PY2CPP_INLINE static Slot owning(Object object) {
#if PY2CPP_SINCE(14)
    return Slot(bits_of(object) | (object ? object->ob_flags & uncounted : uncounted));
#else
    return Slot(bits_of(object));
#endif
  }

  PY2CPP_INLINE Object object() const { return reinterpret_cast<Object>(bits_ & ~uncounted); }
  PY2CPP_INLINE bool is_counted() const { return (bits_ & uncounted) == 0; }

  /// From 3.14, the stack also holds offsets and indexes that are not objects.
  static Slot of_integer(intptr_t value) { return Slot(value << 2 | integer_tag); }
  bool is_integer() const { return uncounted && (bits_ & integer_tag) == integer_tag; }
  intptr_t integer() const { return static_cast<intptr_t>(bits_) >> 2; }

 private:
  static constexpr uintptr_t uncounted = PY2CPP_SINCE(14) ? 1 : 0;
  static constexpr uintptr_t integer_tag = 3;

  PY2CPP_INLINE explicit Slot(uintptr_t bits) : bits_(bits) {}
  PY2CPP_INLINE static uintptr_t bits_of(Object object) {
    return reinterpret_cast<uintptr_t>(object);
  }

  uintptr_t bits_;
};

/// _PyInterpreterFrame, which its slots follow: the locals, then the stack.
struct InterpreterFrame {
  enum class Owner : char { Thread, Generator, FrameObject };

#if PY2CPP_SINCE(12)
  Slot code_slot;
  InterpreterFrame* previous;
  Slot function_slot;
  Object globals;
  Object builtins;
  Object locals;
#else
  Slot function_slot;
  Object globals;
  Object builtins;
  Object locals;
  Slot code_slot;
#endif
  PyFrameObject* frame_object;
#if !PY2CPP_SINCE(12)
  InterpreterFrame* previous;
#endif
  char* instruction;
#if PY2CPP_SINCE(14)
  Slot* top;
#else
  int top;
#endif
#if PY2CPP_SINCE(12)
  uint16_t return_offset;
#else
  bool is_entry;
#endif
  Owner owner;
#if PY2CPP_SINCE(14)
  uint8_t visited;
#endif

  /// Starts a frame that borrows its function and its code. The slots are left to the caller.
  PY2CPP_INLINE void start(PyFunctionObject* function, PyCodeObject* code, int slot_count) {
    function_slot = Slot::lending(reinterpret_cast<Object>(function));
    code_slot = Slot::lending(reinterpret_cast<Object>(code));
    globals = function->func_globals;
    builtins = function->func_builtins;
    locals = null;
    frame_object = nullptr;
    instruction = code->co_code_adaptive + code->_co_firsttraceable * code_unit_size;
    set_size(slot_count);
    set_compiled(true);
    owner = Owner::Thread;
#if PY2CPP_SINCE(14)
    visited = 0;
#endif
  }

  PY2CPP_INLINE PyCodeObject* code() const {
    return reinterpret_cast<PyCodeObject*>(code_slot.object());
  }
  PY2CPP_INLINE PyFunctionObject* function() const {
    return reinterpret_cast<PyFunctionObject*>(function_slot.object());
  }
  PY2CPP_INLINE Slot* slots() { return reinterpret_cast<Slot*>(this + 1); }
  PY2CPP_INLINE Slot* stack() { return slots() + code()->co_nlocalsplus; }

  /// In bytes.
  PY2CPP_INLINE int offset() const {
    return static_cast<int>(instruction - code()->co_code_adaptive);
  }
  PY2CPP_INLINE void set_offset(int offset) { instruction = code()->co_code_adaptive + offset; }

  /// The number of slots in use.
#if PY2CPP_SINCE(14)
  PY2CPP_INLINE int size() { return static_cast<int>(top - slots()); }
  PY2CPP_INLINE void set_size(int size) { top = slots() + size; }
#else
  PY2CPP_INLINE int size() const { return top; }
  PY2CPP_INLINE void set_size(int size) { top = size; }
#endif

  /// Compiled code leaves its mark in a field that the interpreter always sets before it reads it.
#if PY2CPP_SINCE(12)
  PY2CPP_INLINE void set_compiled(bool compiled) { return_offset = compiled ? UINT16_MAX : 0; }
  bool is_compiled() const { return return_offset == UINT16_MAX; }
#else
  PY2CPP_INLINE void set_compiled(bool /*compiled*/) { is_entry = false; }
#endif
};

/// Which of a frame's slots is released at this step. From 3.14, the last goes first.
constexpr size_t release_order(size_t step, size_t count) {
  return PY2CPP_SINCE(14) ? count - 1 - step : step;
}

PY2CPP_INLINE Thread* current_thread() {
#if PY2CPP_SINCE(13)
  return PyThreadState_GetUnchecked();
#else
  return _PyThreadState_UncheckedGet();
#endif
}

PY2CPP_INLINE InterpreterFrame*& current_frame(Thread* thread) {
#if PY2CPP_SINCE(13)
  return reinterpret_cast<InterpreterFrame*&>(thread->current_frame);
#else
  return reinterpret_cast<InterpreterFrame*&>(thread->cframe->current_frame);
#endif
}

/// How many more Python calls may nest.
PY2CPP_INLINE int& calls_remaining(Thread* thread) {
#if PY2CPP_SINCE(12)
  return thread->py_recursion_remaining;
#else
  return thread->recursion_remaining;
#endif
}

/// Makes the frame the thread's innermost.
PY2CPP_INLINE void link(Thread* thread, InterpreterFrame& frame) {
  InterpreterFrame*& innermost = current_frame(thread);
  frame.previous = innermost;
  innermost = &frame;
  --calls_remaining(thread);
}

PY2CPP_INLINE void unlink(Thread* thread, InterpreterFrame& frame) {
  current_frame(thread) = frame.previous;
  ++calls_remaining(thread);
}

/// What the runtime knows of the interpreter's state. The GIL guards it.
struct InterpreterView {
  /// The part of the latest thread's C stack that compiled calls may start in.
  uintptr_t stack_floor;
  uintptr_t stack_span;
  uint64_t stack_thread;
  /// The latest version of sys.monitoring's settings in which no events were on.
  uint64_t quiet_version;
  /// Before 3.13, these belong to the interpreter rather than to the thread.
  const volatile int* eval_breaker;
  const uint64_t* monitoring_version;
};
[[gnu::visibility("hidden")]] extern InterpreterView interpreter;

#if PY2CPP_SINCE(13)
/// The bits of the eval breaker that are requests. The rest are the monitoring version.
inline constexpr uintptr_t request_bits = 0xFF;

PY2CPP_INLINE uintptr_t eval_breaker(Thread* thread) {
  return *static_cast<volatile uintptr_t*>(&thread->eval_breaker);
}
#endif

/// Whether a signal, another thread or the cycle collector is waiting for its turn.
PY2CPP_INLINE bool has_pending_work([[maybe_unused]] Thread* thread) {
#if PY2CPP_SINCE(13)
  return (eval_breaker(thread) & request_bits) != 0;
#else
  return *interpreter.eval_breaker != 0;
#endif
}

/// Gives them their turn. False if that raised.
[[gnu::cold]] bool run_pending_work(Thread* thread);

/// Whether no work is pending, and it is certain that no tracer or profiler watches the code.
PY2CPP_INLINE bool is_undisturbed([[maybe_unused]] Thread* thread,
                                  [[maybe_unused]] const PyCodeObject* code) {
#if PY2CPP_SINCE(13)
  return eval_breaker(thread) == interpreter.quiet_version && !code->_co_monitoring;
#elif PY2CPP_SINCE(12)
  return !has_pending_work(thread) &&
         *interpreter.monitoring_version == interpreter.quiet_version && !code->_co_monitoring;
#else
  return (*interpreter.eval_breaker | thread->cframe->use_tracing) == 0;
#endif
}

PY2CPP_INLINE bool has_stack_room() {
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return here - interpreter.stack_floor < interpreter.stack_span;
}

/// Whether compiled code may call the compiled form of `code` without a closer look.
PY2CPP_INLINE bool is_clear_to_call(Thread* thread, const PyCodeObject* code) {
  return calls_remaining(thread) > 0 && has_stack_room() && is_undisturbed(thread, code);
}

}  // namespace py2cpp::runtime
