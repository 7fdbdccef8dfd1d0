// One dict watcher for all the compiled modules in a process, since the interpreter has only a few.
// Watchers exist from 3.12.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// Told just before a key changes. The key is null if all may.
using DictListener = void (*)(void* context, Object key);

/// False, with no exception, if no watcher is free.
bool watch_dict(Object dict, DictListener listener, void* context);

}  // namespace py2cpp::runtime
