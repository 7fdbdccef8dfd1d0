// Generators, coroutines and async generators, as their compiled bodies see them.
//
// They are CPython's own objects under another type. At each yield the frame is just as the
// interpreter would have left it, so the interpreter can take over at any time.
#pragma once

#include "py2cpp/entry.h"
#include "py2cpp/frame.h"

namespace py2cpp::runtime {

/// What stands for an instruction's offset, in code units, on the stack of a handler.
Object offset_object(intptr_t offset);
intptr_t offset_value(Object offset);

/// The type of those, from 3.14.
[[gnu::visibility("hidden")]] extern PyTypeObject offset_type;

PY2CPP_INLINE Slot slot_owning(Object object) {
  if (!PY2CPP_SINCE(14) || !object || !Py_IS_TYPE(object, &offset_type)) {
    return Slot::owning(object);
  }
  release(object);
  return Slot::of_integer(offset_value(object));
}

/// One run of a generator's body, from where it was suspended to where it next stops.
class Generator : public Activation {
 public:
  /// What a generator is resumed with.
  struct Input {
    Object value = null;  ///< Borrowed. Null if an exception is being thrown in.
    /// Whether the iterator that it delegates to has ended already, and what that returned: owned,
    /// or null if it raised.
    bool delegate_ended = false;
    Object delegate_result = null;
  };

  /// Runs the body of a generator that has been admitted, as am_send would.
  static PySendResult resume(Thread* thread, Object generator, Input input, Object& result);

  /// The offset of the yield that it was suspended at.
  PY2CPP_INLINE int resume_offset() const { return frame_->offset() - past_yield; }

  /// Puts a value in the frame, for a yield. What was there is inert or null.
  template <typename T>
  PY2CPP_INLINE void save(int slot, T value) {
    Slot& place = frame_->slots()[slot];
    if constexpr (Machine<T>) {
      if (place.object() && overwrite(place.object(), value)) return;
    }
    release_if_bound(std::exchange(place, slot_owning(owned_object(value))).object());
  }

  /// Suspends at this offset, with this many slots in use.
  PY2CPP_INLINE Object yield(int offset, int size, Object yielded) {
    frame_->set_size(size);
    frame_->set_offset(offset + past_yield);
    outcome_ = Outcome::Yielded;
    return yielded;
  }

  /// Both at once, for a state that has a method, or has one value twice.
  template <typename... Types>
  PY2CPP_INLINE Object suspend(int site, Object yielded, Types... values) {
    return suspend_at(site, yielded, Pack<Types...>(values...).values());
  }

  template <typename... Types>
  PY2CPP_INLINE Object leave(int site, Types... values) {
    return exit(site, Pack<Types...>(values...).values());
  }

  // These take back what a yield left on the stack, which is all null while the body runs.
  PY2CPP_INLINE Object take(int depth) {
    const Slot slot = std::exchange(stack_[depth], Slot::empty());
    return slot.is_integer() ? offset_object(slot.integer()) : slot.object();
  }
  PY2CPP_INLINE Loop take_loop(int depth) { return Loop(Local(stack_[depth]).take()); }
  Method take_method(int depth);

  PY2CPP_INLINE Object sent() const { return retain_if_bound(input_.value); }

  /// One step of `yield from` or `await`: what the iterator yields or returns.
  Object send(Object iterator, Object value);
  PY2CPP_INLINE bool send_finished() const { return send_finished_; }

  Object cleanup_throw(Object exception);
  bool end_async_for(Object exception);

  /// How far a suspended frame's instruction is beyond the yield.
  static constexpr int past_yield = PY2CPP_SINCE(13) ? code_unit_size : 0;

 private:
  enum class Outcome : uint8_t { Finished, Yielded, Exited };

  Generator(Thread* thread, Function& function, InterpreterFrame& frame, Input input)
      : Activation(thread, function, frame), stack_(frame.stack()), input_(input) {}

  Object suspend_at(int site, Object yielded, Values values);
  [[gnu::cold]] Object exit(int site, Values values);

  Slot* stack_;
  Input input_;
  Outcome outcome_ = Outcome::Finished;
  bool send_finished_ = false;
};

/// The iterator that `yield from` takes its values from.
Object delegate_of(Generator& frame, Object iterable);

/// Marks a value as one that an async generator yields itself.
Object wrap_async_yield(Object value);

/// The vectorcall of a generator function, for which `invoke` is to call make_generator.
Object start_generator(Object callable, const Object* arguments, size_t count_and_flags,
                       Object keywords, Function& function, Invoker invoke);
Object make_generator(Call call, Function& function, const Object* bound);

template <auto Body>
inline constinit Function* function_of = nullptr;

template <auto Body>
Object generator_entry(Object callable, const Object* arguments, size_t count_and_flags,
                       Object keywords) {
  const Invoker invoke = [](Call call, const Object* bound) {
    return make_generator(call, *function_of<Body>, bound);
  };
  return start_generator(callable, arguments, count_and_flags, keywords, *function_of<Body>,
                         invoke);
}

template <auto Body>
inline constexpr Resumable resumable{generator_entry<Body>, Body, &function_of<Body>};

}  // namespace py2cpp::runtime
