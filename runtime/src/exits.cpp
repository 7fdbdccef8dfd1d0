// Exits: a compiled call that cannot go on moves to an interpreter frame, which finishes it.

#include <algorithm>
#include <cstring>

#include "frames.h"
#include "functions.h"
#include "internals.h"
#include "py2cpp/entry.h"
#include "py2cpp/flat_lists.h"
#include "state.h"
#include "statistics.h"

namespace py2cpp::runtime {
namespace {

/// Leaves `from` with nothing to release.
void move_frame(InterpreterFrame& from, InterpreterFrame& to, SlotList owned, Given given) {
  const int size = from.size();
  std::memcpy(&to, &from, sizeof from + size * sizeof(Slot));
  to.set_size(size);
  own_contents(to, owned, given);
  if (to.frame_object) point_at(to.frame_object, to);

  from.frame_object = nullptr;
  from.locals = null;
  std::fill_n(from.slots(), size, Slot::empty());
}

/// The first instruction copies them in, over whatever is there.
void drop_free_cells(InterpreterFrame& frame) {
  const int count = frame.code()->co_nfreevars;
  for (Slot& slot : std::span(frame.stack() - count, count)) Local(slot).clear();
}

/// Finishes the call whose frame, `compiled`, is the thread's innermost.
Object exit_from(Thread* thread, Function& function, InterpreterFrame& compiled, const Site& site,
                 Values values, SlotList owned, Given given) {
  rebox_all();
  count_exit(function, compiled.function(), site.line);
  InterpreterFrame& frame =
      push_frame(thread, function.code->co_nlocalsplus + function.code->co_stacksize);

  lend_free_cells(compiled);
  move_frame(compiled, frame, owned, given);
  current_frame(thread) = &frame;
  write_state(frame, site, values);
  if (site.offset == 0) drop_free_cells(frame);
  unlink(thread, frame);

  Object result = finish_in_interpreter(thread, frame, site.offset);
  link(thread, compiled);
  return result;
}

Object exit_without_frame(Call call, Function& function, Arguments arguments, const Site& site,
                          Values values) {
  return with_stand_in_frame(call, function, arguments, [&](InterpreterFrame& frame) {
    return exit_from(call.thread, function, frame, site, values, {}, arguments.given);
  });
}

}  // namespace

Object Activation::exit(int site, Values values, const SlotList& owned, Given given) {
  return exit_from(thread_, *function_, *frame_, function_->sites[site], values, owned, given);
}

Object exit_leaf(Call call, Function& function, Arguments arguments, int site, Values values) {
  return exit_without_frame(call, function, arguments, function.sites[site], values);
}

Object decline(Call call, Function& function, const Object* arguments) {
  const Site start = {0, function.code->co_firstlineno, 0, ""};
  return exit_without_frame(call, function, announced(function, arguments), start,
                            Pack<>().values());
}

}  // namespace py2cpp::runtime
