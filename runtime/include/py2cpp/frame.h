// The frames of compiled functions.
//
// A Frame is a real interpreter frame, so tracebacks, warnings and logging see what
// they would in CPython. A function that can reach no unknown code has a Leaf, which costs nothing.
#pragma once

#include <utility>

#include "py2cpp/data_stack.h"
#include "py2cpp/function.h"
#include "py2cpp/values.h"

namespace py2cpp::runtime {

/// A local variable that lives in the frame, and owns its value.
class Local {
 public:
  Local() = default;
  PY2CPP_INLINE explicit Local(Slot& slot) : slot_(&slot) {}

  /// Takes over the reference, which may be null.
  PY2CPP_INLINE Local& operator=(Object value) {
    Object old = slot_->object();
    *slot_ = Slot::owning(value);
    release_if_bound(old);
    return *this;
  }
  PY2CPP_INLINE void clear() { *this = null; }

  /// Empties the variable, and hands over its reference.
  PY2CPP_INLINE Object take() { return std::exchange(*slot_, Slot::empty()).object(); }

  // NOLINTNEXTLINE(google-explicit-constructor): it reads as the variable that it stands for.
  PY2CPP_INLINE operator Object() const { return slot_->object(); }

 private:
  Slot* slot_ = nullptr;
};

using SlotList = std::span<const int>;

/// Ends a frame that something outside has looked at.
[[gnu::cold]] void close_observed(InterpreterFrame& frame, const SlotList& owned, Given given);

/// What functions and generators have in common while their frame is linked.
class Activation {
 public:
  Activation(const Activation&) = delete;
  Activation& operator=(const Activation&) = delete;

  PY2CPP_INLINE Thread* thread() const { return thread_; }
  PY2CPP_INLINE PyCodeObject* code() const { return frame_->code(); }
  PY2CPP_INLINE Object globals() const { return frame_->globals; }
  PY2CPP_INLINE Object builtins() const { return frame_->builtins; }

  PY2CPP_INLINE Local local(int slot) { return Local(frame_->slots()[slot]); }
  PY2CPP_INLINE void at(int offset) { frame_->set_offset(offset); }

  PY2CPP_INLINE bool poll(int offset) { return !has_pending_work(thread_) || pause(offset); }
  PY2CPP_INLINE bool poll(int offset, bool& paused) {
    paused = has_pending_work(thread_);
    return !paused || pause(offset);
  }

  /// Adds this frame to the traceback, unless the exception was only raised again. Gives null.
  [[gnu::cold]] Object fail();

  // These only set the exception.
  void raise();
  void raise(Object exception);
  void raise(Object exception, Object cause);
  void reraise(Object exception);
  void reraise(Object exception, Object raised_at);

  // The start of a handler.
  Object raised_at();
  Object caught();

  /// Makes the exception the one being handled, and gives the one that was, or None.
  Object push_exception(Object exception);
  void pop_exception(Object previous);

 protected:
  PY2CPP_INLINE Activation(Thread* thread, Function& function, InterpreterFrame& frame)
      : thread_(thread), function_(&function), frame_(&frame) {}
  ~Activation() = default;

  [[gnu::cold]] bool pause(int offset);
  [[gnu::cold]] Object exit(int site, Values values, const SlotList& owned, Given given);

  Thread* thread_;
  Function* function_;
  InterpreterFrame* frame_;
  bool reraised_ = false;
};

/// The frame of a function with `Size` locals. The first `Parameters` start with the arguments, and
/// own those that were given. Of the others, those in `Owned` own their values.
template <int Size, int Parameters, int... Owned>
class Frame : public Activation {
 public:
  /// An argument that is unboxed is null here.
  PY2CPP_INLINE Frame(Call call, Function& function, const Object (&arguments)[Parameters + 1] = {})
      : Activation(call.thread, function, push_frame(call.thread, Size)), given_(function.given) {
    InterpreterFrame& frame = *frame_;
    frame.start(call.function, function.code, Size);
    for (int slot = 0; slot < Parameters; ++slot)
      frame.slots()[slot] = Slot::lending(arguments[slot]);
    for (int slot = Parameters; slot < Size; ++slot) frame.slots()[slot] = Slot::empty();
    // These are not told apart, so they are all owned or none is.
    for (int slot = Given::places - 1; slot < Parameters; ++slot) own(slot, function.given);
    link(call.thread, frame);
  }

  PY2CPP_INLINE ~Frame() {
    Thread* thread = thread_;
    InterpreterFrame& frame = *frame_;
    unlink(thread, frame);
    if ((word_of(frame.frame_object) | word_of(frame.locals)) != 0) [[unlikely]] {
      close_observed(frame, owned_, given_);
    } else {
      constexpr size_t count = Parameters + sizeof...(Owned);
      const Given given = given_;
      for (size_t step = 0; step < count; ++step) {
        const size_t index = release_order(step, count);
        if (index < Parameters && !given.has(index)) continue;
        const size_t slot = index < Parameters ? index : owned_slots_[index - Parameters];
        release_if_bound(frame.slots()[slot].object());
      }
    }
    pop_frame(thread, frame);
  }

  /// A parameter that is assigned needs a reference of its own.
  PY2CPP_INLINE Local local(int slot) {
    if (slot < Parameters) own(slot, given_);
    return Activation::local(slot);
  }

  /// Shows a value that outlives the call to whoever looks at the frame.
  PY2CPP_INLINE void lend(int slot, Object value) { frame_->slots()[slot] = Slot::lending(value); }

  /// Has the interpreter finish the call.
  template <typename... Types>
  PY2CPP_INLINE Object leave(int site, Types... values) {
    return exit(site, Pack<Types...>(values...).values(), owned_, given_);
  }

 private:
  PY2CPP_INLINE void own(int slot, Given owned) {
    Object argument = frame_->slots()[slot].object();
    frame_->slots()[slot] = Slot::owning(owned.has(slot) ? argument : retain_if_bound(argument));
    given_.add(slot);
  }

  static constexpr int owned_slots_[] = {Owned..., 0};
  static constexpr SlotList owned_{owned_slots_, sizeof...(Owned)};

  Given given_;
};

// What a Leaf does with a frame that is made for the occasion.

[[gnu::cold]] bool pause_leaf(Call call, Function& function, Arguments arguments, int offset);
[[gnu::cold]] void fail_leaf(Call call, Function& function, Arguments arguments, int offset);
[[gnu::cold]] Object exit_leaf(Call call, Function& function, Arguments arguments, int site,
                               Values values);

/// Stands in for a frame, and makes one only when something goes looking for it. Its address is
/// never taken, so that it dissolves into registers.
template <int Parameters>
class Leaf {
 public:
  PY2CPP_INLINE Leaf(Call call, Function& function, const Object (&arguments)[Parameters + 1] = {})
      : call_(call), function_(function), given_(function.given) {
    for (int slot = 0; slot < Parameters; ++slot) arguments_.items[slot] = arguments[slot];
  }
  Leaf(const Leaf&) = delete;
  Leaf& operator=(const Leaf&) = delete;
  PY2CPP_INLINE ~Leaf() { arguments_.view(given_).release_given(); }

  PY2CPP_INLINE Thread* thread() const { return call_.thread; }
  PY2CPP_INLINE PyCodeObject* code() const { return function_.code; }
  PY2CPP_INLINE Object globals() const { return call_.function->func_globals; }
  PY2CPP_INLINE Object builtins() const { return call_.function->func_builtins; }

  PY2CPP_INLINE void at(int offset) { offset_ = offset; }

  PY2CPP_INLINE bool poll(int offset) {
    bool paused = false;
    return poll(offset, paused);
  }
  PY2CPP_INLINE bool poll(int offset, bool& paused) {
    paused = has_pending_work(call_.thread);
    if (!paused) [[likely]]
      return true;
    at(offset);
    return pause_leaf(call_, function_, Held(arguments_).view(), offset);
  }

  PY2CPP_INLINE Object fail() const {
    fail_leaf(call_, function_, Held(arguments_).view(), offset_);
    return null;
  }

  template <typename... Types>
  PY2CPP_INLINE Object leave(int site, Types... values) {
    return exit_leaf(call_, function_, Held(arguments_).view(std::exchange(given_, {})), site,
                     Pack<Types...>(values...).values());
  }

 private:
  /// Cold code gets a copy, so that the original can stay in registers.
  struct Held {
    PY2CPP_INLINE Arguments view(Given given = {}) { return {items, Parameters, given}; }

    Object items[Parameters ? Parameters : 1];
  };

  Call call_;
  Function& function_;
  Held arguments_;
  Given given_;
  int offset_ = 0;
};

/// What an `except*` clause takes from an exception, and what it leaves: a pair.
Object split_group(Activation& frame, Object exception, Object pattern);

}  // namespace py2cpp::runtime
