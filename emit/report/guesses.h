// Proposes annotations, from what the module does with the values whose types are unknown.
#pragma once

#include <map>

#include "emit/report/origins.h"

namespace py2cpp::emit::report {

using Guesses = std::map<Origin, ir::Type>;

/// Only for origins whose uses say more than their hints do.
Guesses guess_types(const Origins& origins);

/// Makes IR that no pass has seen what it would be if the source had those annotations.
void annotate(ir::Module& module, const Guesses& guesses);

}  // namespace py2cpp::emit::report
