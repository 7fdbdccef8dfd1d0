// Finds the few floats in a loop whose being finite shows that none of its arithmetic went wrong.
#pragma once

#include "ir/inner_loop.h"
#include "llvm/ADT/DenseSet.h"

namespace py2cpp::ir {

/// Whether the only sign that NumPy would report on this operation is a result that is not finite.
bool needs_watching(const Op* op);

/// Those of the results of such operations, of the writes and of the parameters of the loop's head
/// that have to be tested. A parameter is tested once, when the loop has ended.
llvm::DenseSet<const Op*> find_watched_floats(const InnerLoop& loop);

/// The operations that need no test even if nothing can be undone: their results go straight into a
/// conversion to an integer, which exits to the same place.
llvm::DenseSet<const Op*> find_floats_bound_for_ints(const InnerLoop& loop);

}  // namespace py2cpp::ir
