// Modules that are linked into a program, and so have no file or folder.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// Gives the module a loader of its own, and makes it a package if `file` is an __init__.py.
bool adopt_built_in(Object module, Object file);

}  // namespace py2cpp::runtime
