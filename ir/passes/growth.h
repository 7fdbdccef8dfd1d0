// Finds the ints that a loop or a recursion keeps multiplying, which soon outgrow 64 bits.
#pragma once

#include <vector>

#include "ir/function.h"

namespace py2cpp::ir {

/// The multiplications whose result comes back to them, with nothing to bound it on the way.
std::vector<Op*> find_unbounded_growth(const Function& function);

}  // namespace py2cpp::ir
