// Calls of a compiled generator function, which make the generator and run none of its body.

#include <algorithm>
#include <cstring>

#include "collector.h"
#include "frames.h"
#include "functions.h"
#include "generators.h"
#include "handover.h"
#include "pools.h"

namespace py2cpp::runtime {
namespace {

PyTypeObject* lookalike_for(const PyCodeObject* code) {
  if (code->co_flags & CO_COROUTINE) return compiled_coroutine_type();
  if (code->co_flags & CO_ASYNC_GENERATOR) return compiled_async_generator_type();
  return compiled_generator_type();
}

Object give_body(Object generator, Function& function, PyTypeObject* type) {
  InterpreterFrame& frame = frame_of(as_generator(generator));
  std::fill(frame.slots() + frame.size(), frame.stack() + function.code->co_stacksize,
            Slot::empty());
  set_body(as_generator(generator), &function);
  Py_SET_TYPE(generator, type);
  return generator;
}

/// From 3.15, a generator expression may start with a sequence and an index on its stack, where
/// compiled code expects an iterator and null.
bool make_iterator_real(InterpreterFrame& frame) {
  Slot* stack = frame.stack();
  if (frame.size() - frame.code()->co_nlocalsplus != 2 || !stack[1].is_integer()) return true;
  Object iterator = PyObject_GetIter(stack[0].object());
  if (!iterator) return false;
  stack[1] = Slot::empty();
  Local{stack[0]} = iterator;
  return true;
}

/// Takes over a generator that the interpreter has made, and learns where such a one starts.
Object adopt(Reference object, Function& function) {
  PyTypeObject* type = object ? lookalike_for(function.code) : nullptr;
  if (!type) return null;
  if (!Py_IS_TYPE(object.get(), type->tp_base)) return object.release();
  PyGenObject* generator = as_generator(object.get());
  InterpreterFrame& frame = frame_of(generator);
  if (generator->gi_frame_state != FRAME_CREATED || frame.code() != function.code) {
    return object.release();
  }
  // If the stack is empty, the prologue did nothing but set up cells.
  if (frame.size() == function.code->co_nlocalsplus) function.start_offset = frame.offset();
  if (!make_iterator_real(frame)) return null;
  ++function.calls;
  return give_body(object.release(), function, type);
}

void start_generator_frame(InterpreterFrame& frame, Call call, const Function& function,
                           Arguments arguments) {
  const int size = function.code->co_nlocalsplus;
  frame.start(call.function, function.code, size);
  frame.previous = nullptr;
  frame.owner = InterpreterFrame::Owner::Generator;
  frame.set_offset(function.start_offset);
  frame.set_compiled(false);
  lend_arguments(frame, {arguments.items, arguments.count});
  lend_free_cells(frame);
  own_contents(frame, {}, arguments.given);
}

int slot_count(const PyCodeObject* code) { return code->co_nlocalsplus + code->co_stacksize; }

pools::Pool* pool_for_generator(const PyCodeObject* code) {
  return slot_count(code) < std::ssize(pools::generators) ? &pools::generators[slot_count(code)]
                                                          : nullptr;
}

/// With none of its fields set, and not tracked.
PyGenObject* allocate_generator(PyTypeObject* type, const PyCodeObject* code) {
  pools::Pool* pool = pool_for_generator(code);
  if (Object spare = pool ? pool->take(type) : null) return as_generator(spare);
  return PyObject_GC_NewVar(PyGenObject, type, slot_count(code));
}

bool make_cells(InterpreterFrame& frame) {
  constexpr char cell_kind = 0x40;
  const char* kinds = PyBytes_AS_STRING(frame.code()->co_localspluskinds);
  for (int i = 0; i < frame.size(); ++i) {
    if (!(kinds[i] & cell_kind)) continue;
    Local variable(frame.slots()[i]);
    Object cell = PyCell_New(variable);
    if (!cell) return false;
    variable = cell;
  }
  return true;
}

}  // namespace

Object make_generator(Call call, Function& function, const Object* bound) {
  const Arguments arguments = announced(function, bound);  // Before the collector can run.
  PyCodeObject* code = function.code;
  PyTypeObject* type = lookalike_for(code);
  PyGenObject* generator = allocate_generator(type->tp_base, code);
  if (!generator) {
    arguments.release_given();
    return null;
  }
  constexpr size_t fields_size = offsetof(PyGenObject, gi_iframe) - sizeof(PyObject);
  std::memset(to_object(generator) + 1, 0, fields_size);
#if !PY2CPP_SINCE(12)
  generator->gi_code = reinterpret_cast<PyCodeObject*>(retain(to_object(code)));
#endif
  generator->gi_name = retain(call.function->func_name);
  generator->gi_qualname = retain(call.function->func_qualname);
  generator->gi_frame_state = FRAME_CREATED;
  start_generator_frame(frame_of(generator), call, function, arguments);
  collector::track(to_object(generator));

  Reference object(to_object(generator));
  if (code->co_ncellvars > 0 && !make_cells(frame_of(generator))) return null;
  return give_body(object.release(), function, type);
}

bool pools::recycle_generator(Object object) {
  PyGenObject* generator = as_generator(object);
  if (generator->gi_frame_state != FRAME_CLEARED || generator->gi_weakreflist ||
      generator->gi_exc_state.exc_value)
    return false;
#if PY2CPP_SINCE(12)
  PyCodeObject* code = frame_of(generator).code();
#else
  PyCodeObject* code = generator->gi_code;
#endif
  Pool* pool = code ? pool_for_generator(code) : nullptr;
  if (!pool || !pool->has_room()) return false;
  Object name = generator->gi_name;
  Object qualified_name = generator->gi_qualname;
  collector::untrack(object);
  pool->put(object);
  release(to_object(code), name, qualified_name);
  return true;
}

Object start_generator(Object callable, const Object* arguments, size_t count_and_flags,
                       Object keywords, Function& function, Invoker invoke) {
  const bool tracks_origin =
      (function.code->co_flags & CO_COROUTINE) && current_thread()->coroutine_origin_tracking_depth;
  if (function.start_offset < 0 || tracks_origin) {
    const Arguments all = arguments_of(arguments, count_and_flags, keywords);
    return adopt(Reference(call_bytecode(current_thread(), callable, all, keywords)), function);
  }
  return enter(callable, arguments, count_and_flags, keywords, function, invoke);
}

}  // namespace py2cpp::runtime
