// Which values are still needed at each point. What a state holds is used where the state is.
#pragma once

#include <set>
#include <vector>

#include "ir/function.h"

namespace py2cpp::ir {

/// Orders values by when they were made, so that output never depends on addresses.
struct ById {
  bool operator()(const Op* left, const Op* right) const { return left->id < right->id; }
};
using ValueSet = std::set<Op*, ById>;

class Liveness {
 public:
  using Filter = bool (*)(const Op*);

  /// Follows only the values that `tracks` accepts, to the users that `counts` does.
  Liveness(const Function& function, Filter tracks, Filter counts = nullptr);

  /// Without the block's own parameters.
  const ValueSet& live_in(const Block* block) const { return live_in_[block->id]; }
  /// After the terminator, which has used its arguments.
  ValueSet live_out(const Block* block) const;

  /// Visits the operations last to first, each with what is live after it. Gives what is live
  /// before the first, parameters included.
  ValueSet walk_back(const Block* block,
                     llvm::function_ref<void(Op*, const ValueSet&)> visit) const;

 private:
  void mark_live_in(Op* value, const Block* block);
  bool is_user(const Op* op) const {
    return !op->type.is(Kind::State) && (!counts_ || counts_(op));
  }

  Filter tracks_;
  Filter counts_;
  std::vector<ValueSet> live_in_;
};

}  // namespace py2cpp::ir
