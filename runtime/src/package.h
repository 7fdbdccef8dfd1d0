// Lets `python -m package.module` run a module of a compiled package.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// Does nothing unless `module` is a package. False, with the exception set, if it fails.
bool make_submodules_runnable(Object module);

}  // namespace py2cpp::runtime
