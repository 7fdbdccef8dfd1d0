// Making, ending and handing over interpreter frames.
#pragma once

#include "py2cpp/frame.h"

namespace py2cpp::runtime {

/// Gives a compiled frame a reference to all that it holds, as an interpreted one has. It has one
/// already to the arguments that were given, and in the other slots that are listed.
void own_contents(InterpreterFrame& frame, SlotList owned, Given given);

/// Has the interpreter run a frame that owns its contents, is on top of the data stack and is not
/// linked. The frame is gone afterwards.
Object finish_in_interpreter(Thread* thread, InterpreterFrame& frame, int offset);

/// Releases what a frame holds, bar its code, or leaves it to the frame object if there is one.
void clear_frame(InterpreterFrame& frame);

/// Adds the thread's innermost frame to the traceback of the exception that is set.
void add_innermost_to_traceback(Thread* thread);

/// Puts the arguments in the first slots of a new frame, and empties its other locals.
void lend_arguments(InterpreterFrame& frame, std::span<const Object> arguments);

/// Puts the function's free variables in their slots, which come last.
void lend_free_cells(InterpreterFrame& frame);

/// Keeps writes through frame.f_locals away from running compiled code. Once per process.
bool guard_frame_locals();

/// Calls `action` with a linked frame that is lent the arguments and the free variables.
template <typename Action>
auto with_stand_in_frame(Call call, const Function& function, Arguments arguments, Action action) {
  const int size = function.code->co_nlocalsplus;
  InterpreterFrame& frame = push_frame(call.thread, size);
  frame.start(call.function, function.code, size);
  lend_arguments(frame, {arguments.items, arguments.count});
  lend_free_cells(frame);

  link(call.thread, frame);
  const auto result = action(frame);
  unlink(call.thread, frame);
  if (frame.frame_object || frame.locals) close_observed(frame, {}, {});
  pop_frame(call.thread, frame);
  return result;
}

}  // namespace py2cpp::runtime
