// Which operations can run without the GIL, and which objects they need to be sure of meanwhile.
#pragma once

#include <optional>
#include <string>

#include "ir/inner_loop.h"

namespace py2cpp::ir {

/// The objects whose items a nest uses, each with the letter of its py::Claim.
struct Claims {
  llvm::SmallVector<Op*> objects;
  std::string letters;
};

/// Nothing if the loop, which must be without its pauses, needs the GIL.
std::optional<Claims> find_claims(const Function& function, const InnerLoop& working);

/// Whether the later passes are likely to leave nothing of this that needs the GIL.
bool may_come_to_need_no_gil(const Function& function, const Op* op);

/// Whether its rounds are worth counting.
bool may_be_long(const InnerLoop& loop);

/// The `gil_start` that hoist-nests has put before the nest, or null.
Op* gil_started_for(const InnerLoop& nest);

}  // namespace py2cpp::ir
