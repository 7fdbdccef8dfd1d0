// The verifier's checks. Each may assume that those above it have passed.
#pragma once

#include <optional>
#include <string>

#include "ir/module.h"

namespace py2cpp::ir::verifier {

struct Fault {
  std::string message;
  const Op* op = nullptr;     ///< Null if the fault is a block's or the whole function's.
  const Op* value = nullptr;  ///< The reference that the message speaks of, if any.
};

using Finding = std::optional<Fault>;

/// Blocks, terminators and edges make a graph.
Finding check_graph(const Function& function, const Module& module);
/// Every value is defined wherever it is used.
Finding check_dominance(const Function& function, const Module& module);
/// Nothing belongs to the other stage.
Finding check_stage(const Function& function, const Module& module);
/// Each operation agrees with its row of the table.
Finding check_operations(const Function& function, const Module& module);
/// References are neither leaked nor used after they are gone, once they have been counted.
Finding check_ownership(const Function& function, const Module& module);

}  // namespace py2cpp::ir::verifier
