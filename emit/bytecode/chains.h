// A function as bytecode sees it: runs of operations, in which exceptions take no edges.
#pragma once

#include <optional>
#include <vector>

#include "emit/bytecode/refusal.h"
#include "llvm/ADT/MapVector.h"

namespace py2cpp::emit::bytecode {

/// A way into a chain.
struct Route {
  int chain = 0;
  llvm::SmallMapVector<const ir::Op*, const ir::Op*, 2> arguments;  ///< By parameter.
};

struct Link {
  const ir::Op* op = nullptr;
  std::optional<Route> handler;
};

/// Control enters at the start and leaves at the end, bar exceptions. No `check` is among the
/// links.
struct Chain {
  /// What the interpreter pushes if this is a handler: any `raised_at`, then the `caught`.
  llvm::SmallVector<const ir::Op*, 2> caught;
  std::vector<Link> links;  ///< The last is a jump, a branch, a return, a raise or a reraise.
  llvm::SmallVector<Route, 2> routes;        ///< One for each edge of the last link.
  llvm::SmallVector<const ir::Op*> unwound;  ///< What is kept alive until a last link that raises.
};

/// The entry is first, and every other comes after one that leads to it.
std::vector<Chain> find_chains(const ir::Function& function, Refusal& refusal);

}  // namespace py2cpp::emit::bytecode
