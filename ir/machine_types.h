// The names in py2cpp_types, and what they are predicted to stand for.
#pragma once

#include "ir/function.h"

namespace py2cpp::ir {

inline constexpr llvm::StringLiteral types_module = "py2cpp_types";

/// What a call of the machine type with this bare name gives, or `never` if there is no such type.
Type machine_number(llvm::StringRef name);

/// Whether a list of that machine type is worth packing.
bool is_narrow(llvm::StringRef name);

bool is_in_types_module(llvm::StringRef name);

/// The kind of container that the class with this dotted name makes, if it is a checked one.
std::optional<Kind> checked_kind(llvm::StringRef name);

/// What `CheckedList[int]` and its like are predicted to be, given the hints of their parts.
Type checked_class_hint(Type generic, Type subscript);

/// The bare name of the machine type that a hint stands for, such as uint32, or else "".
llvm::StringRef machine_type_in(Type hint);

/// The same for the callee of a call with one argument.
llvm::StringRef machine_type_called(const Op* op);

}  // namespace py2cpp::ir
