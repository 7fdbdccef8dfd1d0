// The guards and reads of a loop that give the same answer in every round, bar a pause.
#pragma once

#include <optional>
#include <vector>

#include "ir/inner_loop.h"
#include "ir/memory.h"

namespace py2cpp::ir {

/// What a loop may change, if the only unknown code that it runs is in the polls that `excuses`
/// accepts. Its stores to locals count as quiet: guard_stores makes them so.
std::optional<Changes> quiet_changes(const InnerLoop& loop, const Memory& memory,
                                     llvm::function_ref<bool(const Op*)> excuses);

/// In order, and only those that `is_wanted` accepts.
std::vector<Op*> find_invariants(const InnerLoop& loop, const Memory& memory,
                                 const Changes& changes,
                                 llvm::function_ref<bool(const Op*)> is_wanted);

/// Whether a guard that only some rounds reach is unlikely to rely on the test that leads to it.
bool has_sure_operands(const Op* guard);

/// Puts a guard before each store or clear that might run a finaliser.
void guard_stores(const InnerLoop& loop, const Memory& memory, Function& function);

/// Also takes away the edge to its handler.
void drop_poll(Op* poll);

}  // namespace py2cpp::ir
