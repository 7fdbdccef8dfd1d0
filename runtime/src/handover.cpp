#include "handover.h"

#include <alloca.h>
#include <opcode.h>

#include <algorithm>

#include "admission.h"
#include "frames.h"
#include "functions.h"
#include "internals.h"
#include "py2cpp/box.h"

namespace py2cpp::runtime {
namespace {

/// How many arguments the frame's instruction passes beside a receiver, or -1 if it is no call.
int count_being_passed(const InterpreterFrame& frame, [[maybe_unused]] bool has_keywords) {
  // This copy, which the code object keeps, is neither specialised nor instrumented.
  const Reference original(PyCode_GetCode(frame.code()));
  if (!original) {
    PyErr_Clear();
    return -1;
  }
  const auto* instruction =
      reinterpret_cast<uint8_t*>(PyBytes_AS_STRING(original.get())) + frame.offset();
#if PY2CPP_SINCE(13)
  if (has_keywords) return instruction[0] == CALL_KW ? instruction[1] : -1;
#endif
  return instruction[0] == CALL ? instruction[1] : -1;
}

#if PY2CPP_SINCE(14)
/// A weak reference's callback or a signal handler runs between two instructions, where the stack
/// could have the start of an unfinished call just like it.
bool may_be_interruption(const InterpreterFrame& frame, Object last_argument) {
  return last_argument == to_object(frame.frame_object) ||
         (PyWeakref_Check(last_argument) &&
          reinterpret_cast<PyWeakReference*>(last_argument)->wr_object == Py_None);
}

/// These versions pass a copy of the top of the stack.
Slot* find_on_stack(InterpreterFrame& frame, std::span<const Object> passed, bool has_keywords) {
  Slot* first = frame.top - has_keywords - passed.size();
  const bool is_there =
      !frame.is_compiled() && first > frame.stack() &&
      std::ranges::equal(passed, std::span(first, passed.size()), {}, {}, &Slot::object);
  return is_there && !may_be_interruption(frame, passed.back()) ? first : nullptr;
}
#else
Slot* find_on_stack(InterpreterFrame& frame, std::span<const Object> passed,
                    bool /*has_keywords*/) {
  auto* first = reinterpret_cast<Slot*>(const_cast<Object*>(passed.data()));
  const bool is_there = first > frame.stack() && first < frame.stack() + frame.code()->co_stacksize;
  return is_there ? first : nullptr;
}
#endif

/// It is not if C code such as operator.call came in between, which may use the arguments again.
bool is_called_directly(InterpreterFrame& frame, Object callee, const Slot* first, int receivers) {
  if (receivers == 1) return first[-1].object() == callee;
  const Slot* pair = first - 2;
  return receivers == 0 && pair >= frame.stack() && !pair[null_position].object() &&
         pair[1 - null_position].object() == callee;
}

bool is_worth_taking(Slot slot) { return slot.is_counted() && !is_inert(slot.object()); }

/// Whether the interpreter would run the call within its own loop, and has a body to run at once.
bool would_be_inlined(Thread* thread, const PyCodeObject* code) {
  constexpr int kinds = CO_OPTIMIZED | CO_GENERATOR | CO_COROUTINE | CO_ASYNC_GENERATOR;
  return (code->co_flags & kinds) == CO_OPTIMIZED &&
         _PyInterpreterState_GetEvalFrameFunc(thread->interp) == _PyEval_EvalFrameDefault;
}

Object interpret_from_start(Thread* thread, PyFunctionObject* function,
                            std::span<const Object> parameters) {
  auto* code = reinterpret_cast<PyCodeObject*>(function->func_code);
  InterpreterFrame& frame = push_frame(thread, code->co_nlocalsplus + code->co_stacksize);
  frame.start(function, code, code->co_nlocalsplus);
  lend_arguments(frame, parameters);
  own_contents(frame, {}, Given::all());
  return finish_in_interpreter(thread, frame, 0);
}

}  // namespace

Given take_from_interpreter(Thread* thread, Object callee, std::span<const Object> passed,
                            bool has_keywords, Object* taken) {
  InterpreterFrame* frame = current_frame(thread);
  if (!frame || frame->owner > InterpreterFrame::Owner::Generator) return {};
  Slot* first = find_on_stack(*frame, passed, has_keywords);
  const auto count = static_cast<int>(passed.size());
  if (!first || std::none_of(first, first + count, is_worth_taking)) return {};
  const int written = count_being_passed(*frame, has_keywords);
  if (written < 0 || !is_called_directly(*frame, callee, first, count - written)) return {};

  // From 3.14, the interpreter releases its own copy of a receiver, not the one on the stack.
  const int lowest = PY2CPP_SINCE(14) ? count - written : 0;
  Given given;
  for (int place = 0; place < count; ++place) {
    taken[place] = first[place].object();
    if (place < lowest || !is_worth_taking(first[place])) continue;
    first[place] = Slot::owning(retain(Py_None));
    given.add(place);
  }
  return given;
}

Object call_bytecode(Thread* thread, Object function, Arguments arguments, Object keywords) {
  const auto* code = reinterpret_cast<PyCodeObject*>(as_function(function)->func_code);
  if (arguments.given.any() && !PyErr_Occurred() && would_be_inlined(thread, code)) {
    const size_t size = parameter_count(code);
    const std::span parameters(static_cast<Object*>(alloca(size * sizeof(Object))), size);
    if (bind_parameters(as_function(function), arguments, keywords, parameters)) {
      return interpret_from_start(thread, as_function(function), parameters);
    }
  }
  Object result = PyErr_Occurred() ? null
                                   : run_bytecode(function, arguments.items,
                                                  positional_count(arguments, keywords), keywords);
  arguments.release_given();
  return result;
}

}  // namespace py2cpp::runtime
