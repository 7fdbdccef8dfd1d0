// Lets the interpreter tell which module a compiled frame belongs to.
#pragma once

namespace py2cpp::runtime {

/// Once per process. False if that raised.
bool reveal_calling_modules();

}  // namespace py2cpp::runtime
