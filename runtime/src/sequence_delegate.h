// From 3.15, `yield from` steps through a built-in sequence with no iterator, so it is the sequence
// that lacks a `send`. Compiled code needs an iterator, and uses one that passes for the sequence.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// The iterator that `yield from` uses for anything but a coroutine.
Object iterate_as_delegate(Object iterable);

/// What the interpreter would have had in that iterator's place. Borrowed.
Object visible_delegate(Object iterator);

}  // namespace py2cpp::runtime
