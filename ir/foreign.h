// Direct calls of what a C or C++ header declares, as its module's stub describes them.
//
// Module::globals has the members of such a module under their dotted names. With `()` after the
// name of a function or a method, or `.fget()` after a field's, it has a `record` of `signature`s
// in the order that they are tried.
#pragma once

#include <optional>
#include <string>

#include "ir/module.h"
#include "llvm/ADT/Twine.h"

namespace py2cpp::ir {

enum class Purity : uint8_t {
  None,
  Reads,   ///< If it returns, it has done nothing but read its arguments. It may loop or throw.
  Simple,  ///< Likewise, and it does neither.
};

struct ForeignSignature {
  std::string symbol;
  Purity purity = Purity::None;
  Type result;
  llvm::SmallVector<Type> parameters;

  /// A `signature`, named by the symbol and the purity.
  Type as_type() const;
  static std::optional<ForeignSignature> from_type(Type signature);
};

struct ForeignCall : ForeignSignature {
  /// What each argument has to be for this to be the right overload: `number` is an int or a float.
  llvm::SmallVector<Type> arguments;
};

std::string calls_key(const llvm::Twine& dotted_name, bool is_getter = false);

/// No name of the runtime's or of a library's is one.
bool is_foreign_symbol(llvm::StringRef text);

/// What carries a `scalar` that is a number or a bool, or `never`.
Type machine_type_of(Type cpp_type);

/// Of a member of a header's module, or of a function in one of its classes or namespaces.
std::optional<Type> foreign_attribute_hint(const Module& module, Type owner, llvm::StringRef name);

/// Of a `call`, `call_method` or `get_attr` that goes to a header.
std::optional<Type> foreign_result_hint(const Module& module, const Op* op);

/// What one of those will come to, if its operands are as predicted.
std::optional<ForeignCall> find_foreign_call(const Module& module, const Op* op);

}  // namespace py2cpp::ir
