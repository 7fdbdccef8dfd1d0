// Finds the ints that a loop or a recursion keeps multiplying, which soon outgrow 64 bits.
#pragma once

#include <vector>

#include "ir/values.h"

namespace py2cpp::ir {

/// The multiplications whose result comes back to them, with nothing to bound it on the way.
std::vector<Op*> find_unbounded_growth(const Function& function);

/// Whether the operands are such that a `uint64` is likely to hold the result, if it is meant to.
bool could_be_word(const Op* binary);

/// Whether all that reads a version may bring it back into range, as in `h += x; h &= MASK`.
bool is_cut_down_next(const Op* store, const Users& users);

}  // namespace py2cpp::ir
