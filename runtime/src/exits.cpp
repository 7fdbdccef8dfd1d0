// Exits: a compiled call that cannot go on moves to an interpreter frame, which finishes it.

#include <algorithm>
#include <cstring>

#include "frames.h"
#include "functions.h"
#include "internals.h"
#include "py2cpp/entry.h"
#include "state.h"
#include "statistics.h"

namespace py2cpp::runtime {
namespace {

/// Room for one frame on the thread's data stack, which is where the interpreter expects it.
class Reservation {
 public:
  Reservation(Thread* thread, const PyCodeObject* code)
      : thread_(thread),
        chunk_(thread->datastack_chunk),
        top_(thread->datastack_top),
        limit_(thread->datastack_limit) {
    const ptrdiff_t words =
        sizeof(InterpreterFrame) / sizeof(Object) + code->co_nlocalsplus + code->co_stacksize;
    if (limit_ - top_ <= words && !add_chunk(words)) return;
    frame_ = reinterpret_cast<InterpreterFrame*>(thread->datastack_top);
    thread->datastack_top += words;
  }
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;

  ~Reservation() {
    _PyStackChunk* added = std::exchange(thread_->datastack_chunk, chunk_);
    thread_->datastack_top = top_;
    thread_->datastack_limit = limit_;
    if (added != chunk_) allocator().free(allocator().ctx, added, added->size);
  }

  /// Null if memory ran out.
  InterpreterFrame* frame() const { return frame_; }

 private:
  static constexpr size_t spare_bytes = 16 << 10;

  /// The one that the interpreter frees a thread's chunks with.
  static PyObjectArenaAllocator allocator() {
    PyObjectArenaAllocator allocator;
    PyObject_GetArenaAllocator(&allocator);
    return allocator;
  }

  bool add_chunk(ptrdiff_t words) {
    const size_t size = words * sizeof(Object) + spare_bytes;
    auto* chunk = static_cast<_PyStackChunk*>(allocator().alloc(allocator().ctx, size));
    if (!chunk) return false;
    *chunk = {.previous = chunk_, .size = size, .top = 0, .data = {}};
    thread_->datastack_chunk = chunk;
    // The interpreter would free the chunk on popping a frame from its very first word.
    thread_->datastack_top = chunk->data + 1;
    thread_->datastack_limit = reinterpret_cast<Object*>(reinterpret_cast<char*>(chunk) + size);
    return true;
  }

  Thread* thread_;
  _PyStackChunk* chunk_;
  Object* top_;
  Object* limit_;
  InterpreterFrame* frame_ = nullptr;
};

/// Leaves `from` with nothing to release.
void move_frame(InterpreterFrame& from, InterpreterFrame& to, SlotList owned) {
  const int size = from.size();
  std::memcpy(&to, &from, sizeof from + size * sizeof(Slot));
  to.set_size(size);
  own_contents(to, owned);
  if (to.frame_object) point_at(to.frame_object, to);

  from.frame_object = nullptr;
  from.locals = null;
  for (const int slot : owned) from.slots()[slot] = Slot::empty();
}

/// The first instruction copies them in, over whatever is there.
void drop_free_cells(InterpreterFrame& frame) {
  const int count = frame.code()->co_nfreevars;
  for (Slot& slot : std::span(frame.stack() - count, count)) Local(slot).clear();
}

Object abandon(Thread* thread, Values values) {
  const size_t count = count_of(values);
  auto* objects = static_cast<Object*>(alloca(count * sizeof(Object)));
  unpack_values(values, objects);
  std::for_each_n(objects, count, release_if_bound);
  PyErr_NoMemory();
  add_innermost_to_traceback(thread);
  return null;
}

/// Finishes the call whose frame, `compiled`, is the thread's innermost.
Object exit_from(Thread* thread, Function& function, InterpreterFrame& compiled, const Site& site,
                 Values values, SlotList owned) {
  count_exit(function, compiled.function(), site.line);
  const Reservation reservation(thread, function.code);
  if (!reservation.frame()) return abandon(thread, values);
  InterpreterFrame& frame = *reservation.frame();

  lend_free_cells(compiled);
  move_frame(compiled, frame, owned);
  current_frame(thread) = &frame;
  write_state(frame, site, values);
  if (site.offset == 0) drop_free_cells(frame);
  unlink(thread, frame);

  Object result = interpret(thread, frame, site.offset);
#if !PY2CPP_SINCE(12)
  // Later interpreters end the frame themselves.
  clear_frame(frame);
  release(to_object(frame.code()));
#endif
  link(thread, compiled);
  return result;
}

}  // namespace

Object Activation::exit(int site, Values values, const SlotList& owned) {
  return exit_from(thread_, *function_, *frame_, function_->sites[site], values, owned);
}

Object Leaf::exit(Call call, Function& function, int site, Values values) {
  return with_stand_in_frame(call, function, [&](InterpreterFrame& frame) {
    return exit_from(call.thread, function, frame, function.sites[site], values, {});
  });
}

Object decline(Call call, Function& function, const Object* arguments) {
  const Site start = {0, function.code->co_firstlineno, 0, ""};
  return with_stand_in_frame(call, function, [&](InterpreterFrame& frame) {
    std::transform(arguments, arguments + parameter_count(function.code), frame.slots(),
                   Slot::lending);
    return exit_from(call.thread, function, frame, start, Pack<>().values(), {});
  });
}

}  // namespace py2cpp::runtime
