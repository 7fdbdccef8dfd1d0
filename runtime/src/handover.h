// Passing references across calls between compiled code and the interpreter, in both directions.
//
// The interpreter itself passes them on only to an exact function, and only within its own loop.
#pragma once

#include "binding.h"

namespace py2cpp::runtime {

/// If the interpreter is making this very call, takes the references that matter off its stack.
/// Then `passed` may have None in their places, and `taken` has all the arguments.
Given take_from_interpreter(Thread* thread, Object callee, std::span<const Object> passed,
                            bool has_keywords, Object* taken);

/// Calls a function's bytecode, with a frame that owns what the arguments hand over. If an
/// exception is set, only releases that.
Object call_bytecode(Thread* thread, Object function, Arguments arguments, Object keywords);

// A compiled function's vectorcall finds what is handed over in the upper half of its count.

inline constexpr int given_shift = 32;

inline size_t vectorcall_count(Arguments arguments, Object keywords) {
  return positional_count(arguments, keywords) | size_t{arguments.given.bits()} << given_shift;
}

inline Arguments arguments_of(const Object* items, size_t count_and_flags, Object keywords) {
  const size_t count = count_and_flags + (keywords ? PyTuple_GET_SIZE(keywords) : 0);
  return {const_cast<Object*>(items), static_cast<uint32_t>(count),
          Given(count_and_flags >> given_shift)};
}

}  // namespace py2cpp::runtime
