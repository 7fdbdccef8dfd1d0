// What the text parser and the JSON reader share: their limits, and their first and last steps.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "ir/module.h"
#include "llvm/Support/Error.h"

namespace py2cpp::ir {

/// docs/ir.md lists these.
namespace limits {
inline constexpr size_t input_bytes = size_t{256} << 20;
inline constexpr int type_depth = 64;
/// Each level of a type is an object and an array.
inline constexpr int json_depth = 160;
/// LLVM spends 4 KiB on each object, however small.
inline constexpr size_t json_objects = 500'000;
inline constexpr size_t json_values = 10'000'000;
/// Of the statements and expressions in IR that is given back to become C++.
inline constexpr int code_depth = 2000;
}  // namespace limits

/// The input without its byte order mark, if it is UTF-8 and not too large.
llvm::Expected<llvm::StringRef> checked_input(llvm::StringRef bytes);

/// Such as "3:14", for a place in the text.
std::string line_and_column(llvm::StringRef text, size_t offset);

/// Why a file of this format version cannot be read, if it cannot.
std::optional<std::string> version_complaint(int version);
std::string type_depth_complaint();

/// Works out what the forms do not hold: ids, predecessors and `Op::block`. At the frontend stage
/// it also sorts the blocks, and drops unreachable ones. Any fault is left for the verifier to see.
void finish_reading(Module& module);

}  // namespace py2cpp::ir
