// The places in the pipeline at which a plugin can run.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>

#include "ir/pipeline.h"

namespace py2cpp::driver::protocol {

inline constexpr llvm::StringLiteral frontend_position = "frontend";
inline constexpr llvm::StringLiteral native_position = "native";  ///< Before the first pass.
inline constexpr llvm::StringLiteral final_position = "final";    ///< After the last.

/// In order.
llvm::ArrayRef<std::string> all_positions();

/// The name of one of ir::all_passes(), with `#2` and so on after it if that has run before.
llvm::StringRef position_after(const ir::Pass& pass);

}  // namespace py2cpp::driver::protocol
