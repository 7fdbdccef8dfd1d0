// What operators, builtins and the methods of built-in types are predicted to give.
//
// `never` means that nothing is known yet, and spreads; `object` means that nothing will be.
#pragma once

#include <optional>

#include "ir/module.h"

namespace py2cpp::ir {

inline bool is_number(Type type) { return type.is_integer() || type.is(Kind::Float, Kind::Number); }

/// As `join`, but hopeful: it need not cover both, since guards check it.
Type widen(Type left, Type right);

/// `operation` is the text of a binary or unary, without `inplace_`.
Type binary_hint(const Module& module, llvm::StringRef operation, const Op* left, const Op* right);
Type constant_hint(const Constant& constant);
Type unary_hint(Type operand);
Type compare_hint(Type left, Type right);

/// The method that a `binary` is predicted to call, or `object`.
Type operator_method(const Module& module, const Op* binary);

/// An iterable whose iterator is of this kind, as the run time's iterators.h names them.
Type stepped(llvm::StringRef kind, Type item);
/// Empty if there is no prediction.
llvm::StringRef iterator_kind(Type iterable);
Type iterator_hint(Type iterable);

Type item_hint(Type container, std::optional<int64_t> index);
Type slice_hint(Type container);

/// `name` is dotted, such as builtins.len.
Type external_call_hint(llvm::StringRef name, llvm::ArrayRef<Type> arguments);
Type external_attribute_hint(llvm::StringRef owner, llvm::StringRef attribute);
Type method_call_hint(Type receiver, llvm::StringRef name, llvm::ArrayRef<Type> arguments);

}  // namespace py2cpp::ir
