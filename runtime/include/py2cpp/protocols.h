// The protocols behind `with`, `await` and `async for`, and the interpreter's own helpers.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

// The special methods of a context manager, bound.
Object load_enter(Object manager);
Object load_exit(Object manager);
Object load_aenter(Object manager);
Object load_aexit(Object manager);

Object exit_with(Object exit, Object exception);

/// `origin` is 1 for the result of __aenter__, 2 for that of __aexit__, and otherwise 0.
Object awaitable_of(Object object, int origin);
Object async_iterator_of(Object iterable);
Object async_next(Object iterator);

#if PY_VERSION_HEX >= 0x030C0000
Object intrinsic(int number, Object operand);
Object intrinsic(int number, Object first, Object second);
#endif

#if PY_VERSION_HEX >= 0x030E0000
inline constexpr int common_constant_count = PY_VERSION_HEX < 0x030F0000 ? 5 : 12;
extern Object common_constants[common_constant_count];

/// Borrowed.
PY2CPP_INLINE Object common_constant(int number) { return common_constants[number]; }
#endif

}  // namespace py2cpp::runtime
