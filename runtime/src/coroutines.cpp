// The types of compiled coroutines.
//
// `await` and `yield from` drive an exact coroutine directly, and ask anything else for an
// iterator. So a compiled coroutine that they ask becomes one, by changing to a second type.

#include <opcode.h>

#include "generators.h"
#include "sequence_delegate.h"

namespace py2cpp::runtime {
namespace {

PyTypeObject coroutine_type;
PyTypeObject awaited_type;

/// The instruction that the innermost frame is running, with no specialisation.
struct Instruction {
  uint8_t opcode = NOP;
  uint8_t argument = 0;
  int code_flags = 0;
};

Instruction current_instruction() {
  const InterpreterFrame* frame = current_frame(current_thread());
  if (!frame || !PyCode_Check(frame->code()) || frame->offset() < 0) return {};
  const Reference bytecode(PyCode_GetCode(frame->code()));
  if (!bytecode) {
    PyErr_Clear();
    return {};
  }
  const auto* unit =
      reinterpret_cast<uint8_t*>(PyBytes_AS_STRING(bytecode.get())) + frame->offset();
  return {unit[0], unit[1], frame->code()->co_flags};
}

bool starts_yield_from(Instruction instruction) {
#if PY2CPP_SINCE(15)
  return instruction.opcode == GET_ITER && instruction.argument != 0;
#else
  return instruction.opcode == GET_YIELD_FROM_ITER;
#endif
}

Object as_iterator(Object coroutine) {
  Py_SET_TYPE(coroutine, &awaited_type);
  return retain(coroutine);
}

Object await_coroutine(Object coroutine) {
  // anext() with a default asks again at each step, and must not be refused.
  if (is_delegating(as_generator(coroutine)) && current_instruction().opcode == GET_AWAITABLE) {
    PyErr_SetString(PyExc_RuntimeError, "coroutine is being awaited already");
    return null;
  }
  return as_iterator(coroutine);
}

/// Only a generator that types.coroutine has marked may iterate over a coroutine.
bool check_may_yield_from_coroutine(int code_flags) {
  if (code_flags & (CO_COROUTINE | CO_ITERABLE_COROUTINE)) return true;
  PyErr_SetString(PyExc_TypeError,
                  "cannot 'yield from' a coroutine object in a non-coroutine generator");
  return false;
}

Object iterate_coroutine(Object coroutine) {
  const Instruction instruction = current_instruction();
  if (!starts_yield_from(instruction)) {
    PyErr_SetString(PyExc_TypeError, "'coroutine' object is not iterable");
    return null;
  }
  return check_may_yield_from_coroutine(instruction.code_flags) ? as_iterator(coroutine) : null;
}

constexpr char await_name[] = "__await__";

bool ready_coroutine_type(PyTypeObject& type) {
  static PyAsyncMethods async = {await_coroutine, nullptr, nullptr, send_to_generator};
  static PyMethodDef methods[] = {{"send", send_method, METH_O, nullptr},
                                  {"throw", as_c_function(throw_method), METH_FASTCALL, nullptr},
                                  define_interpreted<close_name>(),
                                  define_interpreted<await_name>(),
                                  {}};
  type.tp_methods = methods;
  if (!ready_generator_lookalike(type, PyCoro_Type)) return false;
  // Slots that are filled in afterwards get no special methods, so nobody takes it for an iterable.
  type.tp_as_async = &async;
  type.tp_iter = iterate_coroutine;
  return true;
}

}  // namespace

Object delegate_of(Generator& frame, Object iterable) {
  if (genuine_type(iterable) != &PyCoro_Type) return iterate_as_delegate(iterable);
  return check_may_yield_from_coroutine(frame.code()->co_flags) ? retain(iterable) : null;
}

PyTypeObject* compiled_coroutine_type() {
  if (awaited_type.tp_iternext) return &coroutine_type;
  if (!ready_coroutine_type(coroutine_type) || !ready_coroutine_type(awaited_type)) return nullptr;
  awaited_type.tp_iternext = next_of_generator;
  return &coroutine_type;
}

}  // namespace py2cpp::runtime
