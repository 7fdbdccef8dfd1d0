// Counting exits, for PY2CPP_STATS and to find functions that are better off interpreted.
#pragma once

#include "py2cpp/function.h"

namespace py2cpp::runtime {

/// Notes that the latest guard failed at this line, in a call of `callable`.
void count_exit(Function& function, PyFunctionObject* callable, int line);

/// Whether an environment variable is set to something other than "" or "0".
bool is_switched_on(const char* variable);

}  // namespace py2cpp::runtime
