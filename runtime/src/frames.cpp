// The life of a compiled frame: its tracebacks, its pauses and its end.

#include "frames.h"

#include <algorithm>
#include <cstring>

#include "functions.h"
#include "internals.h"
#include "py2cpp/packed_lists.h"

namespace py2cpp::runtime {
namespace {

/// A frame object that outlives its frame needs its own link to the caller's.
void remember_caller(PyFrameObject* object) {
  const ExceptionAside aside;
  object->f_back = PyFrame_GetBack(object);
}

/// Moves the frame into its frame object, which has room for it.
void bequeath(InterpreterFrame& frame, PyFrameObject* object) {
  if (frame.previous && Py_REFCNT(object) > 1) remember_caller(object);
  const int size = frame.size();
  auto& heir = *reinterpret_cast<InterpreterFrame*>(object->_f_frame_data);
  std::memcpy(&heir, &frame, sizeof frame + size * sizeof(Slot));
  heir.set_size(size);
  heir.set_compiled(false);
  heir.previous = nullptr;
  heir.frame_object = nullptr;
  heir.owner = InterpreterFrame::Owner::FrameObject;
  retain(to_object(heir.code()));
  point_at(object, heir);
  if (!PyObject_GC_IsTracked(to_object(object))) PyObject_GC_Track(object);
}

/// Early releases of 3.11 search the line table for each entry, unless the frame object has a line.
void add_to_traceback(PyFrameObject* object) {
  if (PY2CPP_SINCE(12) || object->f_lineno != 0) {
    PyTraceBack_Here(object);
    return;
  }
  // Compiled code objects never die, so an address stands for an instruction.
  static std::pair<const char*, int> lines[256];
  const char* instruction = frame_of(object).instruction;
  auto& known = lines[word_of(instruction) / code_unit_size % std::size(lines)];
  if (known.first != instruction) known = {instruction, PyFrame_GetLineNumber(object)};
  object->f_lineno = known.second;
  PyTraceBack_Here(object);
  object->f_lineno = 0;
}

void own(Slot& slot) { slot = Slot::owning(retain_if_bound(slot.object())); }

}  // namespace

void own_contents(InterpreterFrame& frame, SlotList owned, Given given) {
  own(frame.function_slot);
  own(frame.code_slot);
  for (Slot& slot : std::span(frame.slots(), frame.size())) {
    escape(slot.object());
    own(slot);
  }
  for (const int slot : owned) release_if_bound(frame.slots()[slot].object());
  for (int slot = 0; slot < parameter_count(frame.code()); ++slot) {
    if (given.has(slot)) release_if_bound(frame.slots()[slot].object());
  }
}

Object finish_in_interpreter(Thread* thread, InterpreterFrame& frame, int offset) {
  Object result = interpret(thread, frame, offset);
#if !PY2CPP_SINCE(12)
  // Later interpreters end the frame themselves.
  clear_frame(frame);
  release(to_object(frame.code()));
  pop_frame(thread, frame);
#endif
  return result;
}

void clear_frame(InterpreterFrame& frame) {
  if (PyFrameObject* object = frame.frame_object) {
    bequeath(frame, object);
    frame.frame_object = nullptr;
    release(to_object(object));
    return;
  }
  const std::span slots(frame.slots(), frame.size());
  frame.set_size(0);
  for (size_t i = 0; i < slots.size(); ++i) {
    release_if_bound(slots[release_order(i, slots.size())].object());
  }
  Py_CLEAR(frame.locals);
  release(frame.function_slot.object());
}

void close_observed(InterpreterFrame& frame, const SlotList& owned, Given given) {
  own_contents(frame, owned, given);
  clear_frame(frame);
  release(to_object(frame.code()));
}

void lend_arguments(InterpreterFrame& frame, std::span<const Object> arguments) {
  Slot* rest = std::ranges::transform(arguments, frame.slots(), Slot::lending).out;
  std::fill(rest, frame.stack(), Slot::empty());
}

void lend_free_cells(InterpreterFrame& frame) {
  const int count = frame.code()->co_nfreevars;
  Slot* slots = frame.stack() - count;
  for (int i = 0; i < count; ++i) {
    if (slots[i].object()) continue;
    slots[i] = Slot::lending(PyTuple_GET_ITEM(frame.function()->func_closure, i));
  }
}

void add_innermost_to_traceback(Thread* thread) {
  rebox_all();
  if (!PyErr_Occurred()) PyErr_SetString(PyExc_SystemError, "error return without exception set");
  PyFrameObject* object = PyEval_GetFrame();
  if (!object && !PyErr_Occurred()) PyErr_NoMemory();
  // A frame that is still in its prologue is passed over, and gets no entry.
  if (object && &frame_of(object) == current_frame(thread)) add_to_traceback(object);
}

Object Activation::fail() {
  if (!std::exchange(reraised_, false)) add_innermost_to_traceback(thread_);
  return null;
}

bool Activation::pause(int offset) {
  frame_->set_offset(offset);
  return run_pending_work(thread_);
}

bool pause_leaf(Call call, Function& function, Arguments arguments, int offset) {
  return with_stand_in_frame(call, function, arguments, [&](InterpreterFrame& frame) {
    frame.set_offset(offset);
    return run_pending_work(call.thread);
  });
}

void fail_leaf(Call call, Function& function, Arguments arguments, int offset) {
  with_stand_in_frame(call, function, arguments, [&](InterpreterFrame& frame) {
    frame.set_offset(offset);
    add_innermost_to_traceback(call.thread);
    return null;
  });
}

}  // namespace py2cpp::runtime
