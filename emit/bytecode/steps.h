// Instructions that have been chosen, with what each takes from the stack and leaves there.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "ir/function.h"

namespace py2cpp::emit::bytecode {

/// An entry of the stack. Some values take several: a method, a loop, the items of an `unpack`.
struct Entry {
  int value = -1;  ///< The id of an operation.
  int part = 0;

  /// It is pushed where it is wanted, and has no life of its own.
  bool is_padding() const { return value < 0; }
  auto operator<=>(const Entry&) const = default;
};
using Entries = llvm::SmallVector<Entry, 4>;

inline constexpr Entry filler = {-1, 0};  ///< Any object will do.
inline constexpr Entry null_entry = {-1, 1};

/// An entry of the exception table.
struct Protection {
  int target = -1;
  size_t depth = 0;
  bool wants_offset = false;
};

/// In a step, targets count from the step's first instruction; in a function, from its first.
struct Instruction {
  llvm::StringRef opname;
  int64_t argument = 0;
  int target = -1;
  Protection protection;
  ir::Position position;
};
using Instructions = llvm::SmallVector<Instruction, 1>;

struct Transfer {
  int sequence = 0;
  Entries parameters;
  Entries arguments;
};

struct Step {
  const ir::Op* op = nullptr;
  Entries inputs;   ///< On top of the stack, deepest first. They are gone afterwards.
  Entries outputs;  ///< An input that stays is an output too.
  Entries kept;     ///< Anywhere under the inputs.
  /// The argument of the instruction is how far under the inputs the first of `kept` is.
  bool points_down = false;
  Instructions code;
  std::optional<Transfer> handler;
  /// Where the last instruction may jump. There it leaves no outputs, and `landing` runs first.
  std::optional<Transfer> exit;
  Instructions landing;
  std::set<Entry> dying;  ///< What nothing needs after this.
};

/// The steps of a chain.
struct Sequence {
  Entries caught;
  std::vector<Step> steps;
  std::optional<Transfer> next;  ///< Its last step has no code, and the handler for any signal.
  std::set<Entry> live_in;
};

/// Fills in `dying` and `live_in`.
void find_lifetimes(llvm::MutableArrayRef<Sequence> sequences);

}  // namespace py2cpp::emit::bytecode
