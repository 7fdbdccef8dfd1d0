// Switching function objects between their compiled form and their bytecode.
#pragma once

#include "py2cpp/function.h"

namespace py2cpp::runtime {

/// Makes `compiled_function_type`, or finds the one that another extension made. False if that
/// raised.
bool prepare_function_type();

/// Ties each compiled body to its code object, for functions that have these globals and builtins.
void register_functions(std::span<Function* const> functions, std::span<Object> constants,
                        Object globals, Object builtins);

/// False for a vectorcall that some other tool has put on a compiled function.
bool is_compiled_entry(vectorcallfunc vectorcall);

/// Gives a function its compiled body, if it has one.
void make_compiled(Object object);

/// Makes a function an ordinary one again, for good.
void make_interpreted(Object function);

/// Counting *args and **kwargs as one each.
inline int parameter_count(const PyCodeObject* code) {
  return code->co_argcount + code->co_kwonlyargcount + ((code->co_flags & CO_VARARGS) != 0) +
         ((code->co_flags & CO_VARKEYWORDS) != 0);
}

/// The arguments of the call that is starting, one for each parameter.
inline Arguments announced(const Function& function, const Object* arguments) {
  const auto count = static_cast<uint32_t>(parameter_count(function.code));
  return {const_cast<Object*>(arguments), count, function.given};
}

}  // namespace py2cpp::runtime
