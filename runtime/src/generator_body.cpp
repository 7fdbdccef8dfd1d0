// Resuming, suspending and ending the compiled body of a generator of any kind.

#include "frames.h"
#include "generators.h"
#include "py2cpp/flat_lists.h"
#include "state.h"
#include "statistics.h"

namespace py2cpp::runtime {
namespace {

/// An exception thrown into a handler gets the one being handled as its context. As in
/// CPython 3.11, that loses the traceback entries that have not been attached to it yet.
[[gnu::cold]] void chain_to_handled(const _PyErr_StackItem& state) {
  if (!state.exc_value || state.exc_value == Py_None) return;
  Object parts[3] = {};
  auto& [type, value, traceback] = parts;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_SetObject(type, value);
  for (Object part : parts) release_if_bound(part);
}

void replace_with_runtime_error(const char* kind, const char* name) {
  Object cause = take_exception();
  PyErr_Format(PyExc_RuntimeError, "%s raised %s", kind, name);
  Object error = take_exception();
  PyException_SetContext(error, retain(cause));
  PyException_SetCause(error, cause);
  restore_exception(error);
}

/// The exceptions that would pass for the generator's end may not escape from it.
void disarm_stop_exceptions(int flags) {
  const bool is_async = flags & CO_ASYNC_GENERATOR;
  const char* kind = flags & CO_COROUTINE ? "coroutine"
                     : is_async           ? "async generator"
                                          : "generator";
  if (PyErr_ExceptionMatches(PyExc_StopIteration)) {
    replace_with_runtime_error(kind, "StopIteration");
  } else if (is_async && PyErr_ExceptionMatches(PyExc_StopAsyncIteration)) {
    replace_with_runtime_error(kind, "StopAsyncIteration");
  }
}

void clear_generator_frame(InterpreterFrame& frame) {
  clear_frame(frame);
  frame.previous = nullptr;
  // From 3.12 this reference is the generator's own.
  if (!PY2CPP_SINCE(12)) release(to_object(frame.code()));
}

[[gnu::noinline]] PySendResult finish(Thread* thread, PyGenObject* generator, Object result) {
  InterpreterFrame& frame = frame_of(generator);
  thread->exc_info = std::exchange(generator->gi_exc_state.previous_item, nullptr);
  generator->gi_frame_state = FRAME_CLEARED;
  make_genuine(to_object(generator));
  if (!result) disarm_stop_exceptions(frame.code()->co_flags);

  Py_CLEAR(generator->gi_exc_state.exc_value);
  // Only on 3.12 does a traceback's frame remember who resumed it last.
  if (PY_MINOR_VERSION != 12) frame.previous = nullptr;
  clear_generator_frame(frame);
  return result ? PYGEN_RETURN : PYGEN_ERROR;
}

PY2CPP_INLINE PySendResult pause_generator(Thread* thread, PyGenObject* generator, Function* body) {
  thread->exc_info = generator->gi_exc_state.previous_item;
  set_body(generator, body);
  frame_of(generator).previous = nullptr;
  return PYGEN_NEXT;
}

/// Has the interpreter carry on from an exit, up to the next yield.
[[gnu::cold]] PySendResult interpret_rest(Thread* thread, PyGenObject* generator, Object& result) {
  make_genuine(to_object(generator));
  InterpreterFrame& frame = frame_of(generator);
  result = interpret(thread, frame, frame.offset());
#if PY2CPP_SINCE(12)
  return !result ? PYGEN_ERROR : is_waiting(generator) ? PYGEN_NEXT : PYGEN_RETURN;
#else
  return is_waiting(generator) ? pause_generator(thread, generator, nullptr)
                               : finish(thread, generator, result);
#endif
}

/// From 3.13, the argument of the yield says which of two states it leaves.
int8_t suspended_state([[maybe_unused]] const InterpreterFrame& frame) {
#if PY2CPP_SINCE(13)
  if (frame.instruction[-1] != 0) return FRAME_SUSPENDED_YIELD_FROM;
#endif
  return FRAME_SUSPENDED;
}

PY2CPP_INLINE PySendResult send_to(Object iterator, Object value, Object& result) {
  const PyAsyncMethods* methods = Py_TYPE(iterator)->tp_as_async;
  const sendfunc send = methods && methods->am_send ? methods->am_send : PyIter_Send;
  return send(iterator, value, &result);
}

/// Takes a step of the delegation that the frame is suspended in, from the SEND before the yield.
PY2CPP_INLINE PySendResult pass_on(InterpreterFrame& frame, Object value, Object& result) {
  constexpr int distance = Generator::past_yield + (PY2CPP_SINCE(12) ? 2 : 1) * code_unit_size;
  frame.instruction -= distance;
  const PySendResult outcome = send_to(current_delegate(frame), value, result);
  frame.instruction += distance;
  return outcome;
}

}  // namespace

void discard(PyGenObject* generator) {
  InterpreterFrame& frame = frame_of(generator);
  generator->gi_frame_state = FRAME_CLEARED;
  // Unwinding would pop the stack before the locals were released.
  while (frame.size() > frame.code()->co_nlocalsplus) {
    frame.set_size(frame.size() - 1);
    release_if_bound(frame.slots()[frame.size()].object());
  }
  clear_generator_frame(frame);
}

PySendResult Generator::resume(Thread* thread, Object object, Input input, Object& result) {
  PyGenObject* generator = as_generator(object);
  InterpreterFrame& frame = frame_of(generator);
  Function& function = *body_of(generator);

  const bool passes_on = input.value && !input.delegate_ended && is_delegating(generator);
  generator->gi_frame_state = FRAME_EXECUTING;
  generator->gi_exc_state.previous_item = std::exchange(thread->exc_info, &generator->gi_exc_state);
  frame.set_compiled(true);
  link(thread, frame);
  if (!input.value) [[unlikely]]
    chain_to_handled(generator->gi_exc_state);

  Generator run(thread, function, frame, input);
  // While a delegate keeps yielding, the body would only come back to the same place.
  if (passes_on && pass_on(frame, input.value, result) == PYGEN_NEXT) {
    run.outcome_ = Outcome::Yielded;
  } else {
    if (passes_on) run.input_ = {Py_None, /*delegate_ended=*/true, result};
    frame.set_size(function.code->co_nlocalsplus);  // The body takes the stack.
    result = function.body(run);
  }

  unlink(thread, frame);
  frame.set_compiled(false);
  if (run.outcome_ == Outcome::Finished) return finish(thread, generator, result);
  if (run.outcome_ == Outcome::Exited) return interpret_rest(thread, generator, result);
  generator->gi_frame_state = suspended_state(frame);
  return pause_generator(thread, generator, &function);
}

Object Generator::suspend_at(int site, Object yielded, Values values) {
  const Site& place = function_->sites[site];
  write_state(*frame_, place, values);
  return yield(place.offset, frame_->size(), yielded);
}

Object Generator::exit(int site, Values values) {
  rebox_all();
  const Site& place = function_->sites[site];
  count_exit(*function_, frame_->function(), place.line);
  write_state(*frame_, place, values);
  frame_->set_offset(place.offset);
  outcome_ = Outcome::Exited;
  return null;
}

Object Generator::send(Object iterator, Object value) {
  Object result = input_.delegate_result;
  send_finished_ =
      std::exchange(input_.delegate_ended, false) || send_to(iterator, value, result) != PYGEN_NEXT;
  return result;
}

}  // namespace py2cpp::runtime
