// Small questions about values that several passes and the emitter ask.
#pragma once

#include <optional>
#include <vector>

#include "ir/module.h"

namespace py2cpp::ir {

/// Whether this defines a version of a local, rather than a value.
bool is_version(const Op* op);

/// Whether it is one of the function's own parameters.
bool is_argument(const Op* op);

/// Whether it is the store that puts an argument in its own local.
bool stores_argument(const Op* op);

/// Whether the value holds a reference of its own, which something must take over or release.
bool is_owned(const Op* op);

/// Whether the value is a reference that lasts only as long as its holder leaves it be.
bool is_borrowed(const Op* op);

/// Whether releasing the value can run code.
bool has_finaliser(const Op* op);

/// Whether it is a call that lets a Python function take over its arguments.
bool hands_over_arguments(const Op* op);

/// Whether the operation uses up a reference to this operand.
bool takes_operand(const Op* op, size_t index);

/// Whether it takes a machine value from an object or a result, behind a guard.
bool is_unboxing(const Op* op);
/// Whether its time does not depend on the size of its operands, given that it runs no code.
bool takes_constant_time(const Op* op);

/// The text of a binary or a unary, without `inplace_`.
llvm::StringRef plain_operation(const Op* op);

/// Whether it is one of arrays.def, before those for pauses.
inline bool is_array_op(const Op* op) {
  return op->code >= Opcode::NpView && op->code < Opcode::WorkIsPending;
}
inline bool is_pause_op(const Op* op) {
  return op->code >= Opcode::WorkIsPending && op->code <= Opcode::GilLetGoEarly;
}
/// The list, if the operation reads an item or stores a number by its last operand.
Op* list_indexed_by(const Op* op);
/// Of a read or a write of an array or a buffer, and none of anything else.
llvm::ArrayRef<Op*> indexes_of(const Op* access);
/// Whether the function has any of those, or a machine value of NumPy's.
bool uses_numpy(const Function& function);

/// What holds the value after this user: a version of a local, a load, or a block's parameters.
llvm::SmallVector<const Op*, 2> carriers_of(const Op* value, const Op* user);

/// The value of a constant int that fits int64_t, boxed or not.
std::optional<int64_t> constant_int(const Module& module, const Op* op);

/// The constants that are the start, stop and step of a constant slice, and none for anything else.
llvm::ArrayRef<int> constant_bounds(const Module& module, const Op* op);
bool is_slice(const Module& module, const Op* op);

/// What a frame_local or a resumed stack entry was before the yield that it follows.
Op* before_yield(const Op* yield, const Op* reloaded);

/// The operations that have each value as an operand or pass it to a block, leaving out states.
class Users {
 public:
  explicit Users(const Function& function);

  llvm::ArrayRef<Op*> of(const Op* value) const {
    return value->id < users_.size() ? llvm::ArrayRef(users_[value->id]) : llvm::ArrayRef<Op*>();
  }
  /// The one user that is not a keep_alive, if there is just one.
  Op* only(const Op* value) const;

 private:
  std::vector<llvm::SmallVector<Op*, 1>> users_;
};

}  // namespace py2cpp::ir
