// Decides whether a loop can be run on trial, and what becomes of each of its operations.
#pragma once

#include <optional>

#include "ir/inner_loop.h"
#include "llvm/ADT/DenseSet.h"

namespace py2cpp::ir {

struct TrialPlan {
  /// If it has none, a trial is undone by forgetting it, and its guards can exit to before the
  /// loop. If it has, it is run in strips and nothing in it may exit.
  bool has_stores = false;
  /// The reads and writes whose indexes are all checked before the loop.
  llvm::DenseSet<const Op*> traced;
  /// What the copy has no use for, such as the arithmetic of those indexes.
  llvm::DenseSet<const Op*> omitted;
};

/// Nothing if the loop cannot be tried, or would not gain.
std::optional<TrialPlan> plan_trial(const InnerLoop& loop);

}  // namespace py2cpp::ir
