// What NumPy's operators, functions and arrays are predicted to give.
#pragma once

#include <optional>

#include "ir/dtypes.h"
#include "ir/values.h"
#include "llvm/ADT/DenseMap.h"

namespace py2cpp::ir {

// The results of operations on scalars. Each is `object` unless the run time has that operation.

Type numpy_binary_hint(llvm::StringRef operation, Type left, Type right);
Type numpy_compare_hint(Type left, Type right);
/// Also for `absolute`, which is abs().
Type numpy_unary_hint(llvm::StringRef operation, Type operand);
/// For a function of one number, such as sqrt, or a class such as float32.
Type numpy_function_hint(llvm::StringRef name, Type operand);

/// `name` is what follows `numpy.`. `dtype` is the hint of that keyword argument, if there is one.
Type numpy_call_hint(llvm::StringRef name, llvm::ArrayRef<Type> arguments,
                     std::optional<Type> dtype = std::nullopt);
/// Whether it names a float, such as pi.
bool is_numpy_constant(llvm::StringRef name);

/// Whether it can pick an item along one axis.
inline bool is_integer_index(Type hint) { return hint.is(Kind::Int) || has_integer_dtype(hint); }

/// The part of `predict` that knows of arrays. Annotations seldom say how many dimensions one has,
/// so whether `a[i]` is an item or a row is judged by what is done with it.
class ArrayHints {
 public:
  ArrayHints(const Module& module, const FunctionIndex& functions)
      : module_(module), functions_(functions) {}

  /// Nothing for an operation that NumPy has no part in.
  std::optional<Type> hint_of(const Op* op);
  /// Makes an item a row, if it is used as one.
  Type reconsider(const Function& function, const Op* op, Type hint);
  /// For a parameter that is only known to be an array.
  Type guess_dtype(const Function& function, const Op* parameter);

 private:
  std::optional<Type> call_hint(const Op* call) const;
  std::optional<Type> dtype_given_to(const Op* call) const;
  Type subscript_hint(Type array, const Op* index) const;
  bool wants_array(const Op* user, const Op* value) const;
  /// Looks through locals and merges.
  bool any_use(const Function& function, const Op* value,
               llvm::function_ref<bool(const Op* user, const Op* value)> test);

  const Module& module_;
  const FunctionIndex& functions_;
  std::map<const Function*, Users> users_;
};

}  // namespace py2cpp::ir
