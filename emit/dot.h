// Draws the flow graph of each function, for Graphviz.
#pragma once

#include <string>

#include "ir/module.h"

namespace py2cpp::emit {

std::string emit_dot(const ir::Module& module);

}  // namespace py2cpp::emit
