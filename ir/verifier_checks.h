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
using Complaint = std::optional<std::string>;

Finding first_complaint(const Function& function, llvm::function_ref<Complaint(const Op&)> check);
/// `what` names one of the things that there are `count` of.
Complaint check_index(int64_t index, size_t count, llvm::StringRef what);

/// The Python version is known, and the tables refer only to what exists.
Complaint check_module(const Module& module);
/// So do the function's counts and constants.
Finding check_declaration(const Function& function, const Module& module);
/// Blocks, terminators and edges make a graph.
Finding check_graph(const Function& function, const Module& module);
/// Every value is defined wherever it is used.
Finding check_dominance(const Function& function, const Module& module);
/// Nothing belongs to the other stage.
Finding check_stage(const Function& function, const Module& module);
/// Each operation agrees with its row of the table.
Finding check_operations(const Function& function, const Module& module);
/// References are neither leaked nor used after they are gone, once they have been counted.
Finding check_ownership_if_counted(const Function& function, const Module& module);

// Only for a module that is to become C++.

Complaint check_final_module(const Module& module);
/// Nothing is left that the required passes remove.
Finding check_lowered(const Function& function, const Module& module);
/// Neither blocks nor expressions nest past the limit.
Finding check_nesting(const Function& function, const Module& module);
/// References have been counted, if there are any to count.
Finding check_ownership(const Function& function, const Module& module);

}  // namespace py2cpp::ir::verifier
