// Decides whether a loop can be run on trial, and what becomes of each of its operations.
#pragma once

#include <optional>

#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace py2cpp::ir {

/// An index as a sum, whose least and greatest values are known before the loop.
struct IndexSum {
  InnerLoop::Offset fixed;
  bool has_counter = false;
  InnerLoop::Term inner = {};  ///< The item of a loop inside, if there is one.
};

struct TrialPlan {
  enum class Mode : uint8_t {
    /// It has no stores, so it is undone by forgetting it. Guards exit to before the loop.
    Forget,
    /// It runs in strips, each with a backup of what it stores to. Nothing in it may exit.
    Undo,
    /// It cannot be undone, and keeps all its guards but those of the accesses that are traced.
    Commit,
  };

  explicit TrialPlan(InnerLoop loop) : loop(std::move(loop)) {}

  InnerLoop loop;  ///< Without the blocks of its pauses.
  Mode mode = Mode::Forget;
  /// The reads and writes whose indexes are all checked before the loop.
  llvm::DenseMap<const Op*, llvm::SmallVector<IndexSum, 2>> traced;
  /// What the copy has no use for, such as the arithmetic of those indexes.
  llvm::DenseSet<const Op*> omitted;
};

/// Nothing if the loop cannot be tried, or would not gain.
std::optional<TrialPlan> plan_trial(const Function& function, const Dominators& dominators,
                                    const Loops& loops, const Block* head);

}  // namespace py2cpp::ir
