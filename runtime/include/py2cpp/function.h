// Compiled functions: what is known of each, and the function objects that run them.
#pragma once

#include <span>

#include "py2cpp/arguments.h"

namespace py2cpp::runtime {

class Generator;
class Module;
struct Function;

/// A place where the interpreter can take over from compiled code.
struct Site {
  int offset;  ///< Of the instruction to resume at, in bytes.
  int line;
  int depth;  ///< Of the stack.
  /// For each value, the slots that get it: "1 4,9" puts the second value in slots 4 and 9.
  const char* destinations;
};

/// The hidden first parameter of a compiled function.
struct Call {
  PY2CPP_INLINE Object free_cell(int index) const {
    return reinterpret_cast<PyTupleObject*>(function->func_closure)->ob_item[index];
  }

  Thread* thread;
  PyFunctionObject* function;
};

/// How a generator, coroutine or async generator is started and resumed.
struct Resumable {
  vectorcallfunc entry;
  Object (*body)(Generator&);
  Function** owner;  ///< Where `entry` looks for its Function.
};

/// One compiled code object. Any number of function objects may share it.
struct Function {
  constexpr Function(Module& /*module*/, int code_index, vectorcallfunc entry,
                     std::span<const Site> sites = {})
      : entry(entry), sites(sites), code_index(code_index) {}
  constexpr Function(Module& module, int code_index, Resumable resumable,
                     std::span<const Site> sites = {})
      : Function(module, code_index, resumable.entry, sites) {
    body = resumable.body;
    owner = resumable.owner;
  }

  /// Nothing may run between this and the start of the body.
  PY2CPP_INLINE void announce_call(Given handed_over) {
    ++calls;
    given = handed_over;
  }

  PyCodeObject* code = nullptr;  ///< Null until the module has loaded.
  uint32_t calls = 0;            ///< Since the share of them that exit was last judged.
  uint32_t exits = 0;
  /// By the call that is starting. With this in it, Call would not be passed in registers.
  Given given;
  /// How many arguments a call passes if they need no binding, or -1 if they always do.
  int plain_arity = -1;
  bool keeps_exiting = false;

  vectorcallfunc entry;
  Object (*body)(Generator&) = nullptr;
  Function** owner = nullptr;
  /// A function object that has died, and holds only its code and its names.
  PyFunctionObject* spare = nullptr;
  bool has_docstring = true;  ///< Until a function object is seen not to.
  int start_offset = -1;      ///< Of a new generator's frame, once the interpreter has made one.
  std::span<const Site> sites;
  int code_index;  ///< In the module's constants.
};

/// A subtype of `function`. With the exact type, the interpreter would skip the vectorcall.
[[gnu::visibility("hidden")]] extern PyTypeObject* compiled_function_type;

PY2CPP_INLINE PyFunctionObject* as_function(Object object) {
  return reinterpret_cast<PyFunctionObject*>(object);
}

PY2CPP_INLINE bool is_compiled_function(Object object) {
  return Py_IS_TYPE(object, compiled_function_type);
}

Object new_function(Object code, Object globals);

template <typename AnyFrame>
PY2CPP_INLINE Object make_function(AnyFrame& frame, Object code) {
  return new_function(code, frame.globals());
}

// These fill in a function that has just been made, and take over the reference to the part.

PY2CPP_INLINE void set_defaults(Object function, Object part) {
  as_function(function)->func_defaults = part;
}
PY2CPP_INLINE void set_keyword_defaults(Object function, Object part) {
  as_function(function)->func_kwdefaults = part;
}
PY2CPP_INLINE void set_annotations(Object function, Object part) {
  as_function(function)->func_annotations = part;
}
PY2CPP_INLINE void set_closure(Object function, Object part) {
  as_function(function)->func_closure = part;
}
#if PY2CPP_SINCE(14)
PY2CPP_INLINE void set_annotate(Object function, Object part) {
  as_function(function)->func_annotate = part;
}
#endif

}  // namespace py2cpp::runtime
