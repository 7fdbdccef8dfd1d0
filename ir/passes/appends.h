// Finds the sums in which a str may grow in place.
#pragma once

#include "ir/function.h"
#include "llvm/ADT/DenseMap.h"

namespace py2cpp::ir {

/// The sums that go straight back to the local that is their left operand, each with its slot.
llvm::DenseMap<const Op*, int64_t> find_appends(const Function& function);

}  // namespace py2cpp::ir
