// Why an operation is not native although no type is missing.
#pragma once

#include <string>

#include "emit/report/origins.h"

namespace py2cpp::emit::report {

/// A sentence or two, with any remedy. `site` is what `final_op` was made from.
std::string reason_for(const Origins& origins, Site site, const ir::Op* final_op);

/// Empty unless an operand is sometimes an int and sometimes a float.
std::string reason_in_mixed_numbers(const Origins& origins, Site site);

}  // namespace py2cpp::emit::report
