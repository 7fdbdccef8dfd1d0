// The JSON form of the IR, which docs/ir.md describes and docs/ir.schema.json specifies.
#pragma once

#include <memory>
#include <string>

#include "ir/module.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace py2cpp::ir {

/// Keys are in a fixed order, and each operation is on a line of its own. Operations have their
/// `written_ids`, and blocks their places.
std::string print_json(const Module& module);
llvm::json::Value to_json(const Module& module);
/// A kind's name, or an object if the type has a name or arguments.
llvm::json::Value to_json(Type type);

/// An error starts with a path, such as `functions[0].locals[2].hint`, or else with the line and
/// column at which the text stops being JSON. The module has yet to be verified.
llvm::Expected<std::unique_ptr<Module>> parse_json(llvm::StringRef text);
llvm::Expected<std::unique_ptr<Module>> from_json(const llvm::json::Value& value);

/// Parses any JSON that is within the limits in ir/reading.h.
llvm::Expected<llvm::json::Value> parse_limited_json(llvm::StringRef text);

}  // namespace py2cpp::ir
