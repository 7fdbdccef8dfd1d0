// Matches a call's arguments with the parameters that its callee is predicted to have.
#pragma once

#include <optional>

#include "ir/module.h"

namespace py2cpp::ir {

/// For each parameter the argument that it gets, or null where that is left to its default.
using Binding = llvm::SmallVector<Op*>;

/// Nothing if the call has arguments that no parameter takes, or the callee collects them.
/// The first `implicit` parameters are filled by other means, and left out.
std::optional<Binding> bind(const Module& module, const Op* call, const Function& callee,
                            size_t implicit = 0);
/// Likewise for a class whose parameters are named as the fields that they are stored in.
std::optional<Binding> bind(const Module& module, const Op* call, const Class& callee);

/// Whether the call passes every parameter by position, and so suits any callee as it stands.
bool is_positional(const Op* call, const Binding& binding);

}  // namespace py2cpp::ir
