// What the operation table and the fast-path registry say about each operation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace py2cpp::ir {

enum class Opcode : uint16_t {
#define OP(enumerator, ...) enumerator,
#define FAST(enumerator, ...) enumerator,
#include "ir/ops.def"
// The registry comes second.
#include "ir/fast_paths.def"
// Then what py2cpp_types needs.
#include "ir/machine_types.def"
// The operations on arrays come last.
#include "ir/arrays.def"
#undef OP
#undef FAST
};

/// In order of strength. Up to Allocates, an operation can be dropped or done twice unseen.
enum class Effect : uint8_t {
  Constant,
  Pure,
  Reads,      ///< Depends on mutable memory.
  Allocates,  ///< Makes something with an identity.
  Writes,     ///< Changes memory, but runs no unknown code.
  Runs,       ///< May run any Python code.
  Terminator,
};

enum class Failure : uint8_t {
  Never,
  Raises,
  Exits,
  Rejects,    ///< Exits where Python would raise.
  Overflows,  ///< Exits only because the result does not fit, so it can go if that is unused.
};

struct OpInfo {
  Opcode code;
  llvm::StringRef name;
  llvm::StringRef replaces;  ///< Empty unless this is a fast path.
  llvm::SmallVector<llvm::StringRef, 3> operands;
  bool variadic;  ///< The last operand stands for any number of them.
  llvm::StringRef result;
  Effect effect;
  Failure failure;
  llvm::StringRef spelling;

  llvm::StringRef operand(size_t index) const {
    return operands[std::min(index, operands.size() - 1)];
  }
  size_t fixed_operands() const { return operands.size() - (variadic ? 1 : 0); }
  bool raises() const { return failure == Failure::Raises; }
  bool exits() const { return failure >= Failure::Exits; }
  /// Whether it makes an object, which may start the cycle collector.
  bool may_collect() const { return effect == Effect::Allocates && failure != Failure::Never; }
  bool repeatable() const { return effect <= Effect::Allocates; }
};

llvm::ArrayRef<OpInfo> all_ops();
inline const OpInfo& info_of(Opcode code) { return all_ops()[static_cast<size_t>(code)]; }
std::optional<Opcode> opcode_named(llvm::StringRef name);

/// The stem of an operator's special method, such as truediv for true_div or inplace_true_div.
std::string method_stem(llvm::StringRef operation);

/// The fast paths for a generic operation, best first.
llvm::ArrayRef<const OpInfo*> fast_paths_for(llvm::StringRef generic);

}  // namespace py2cpp::ir
