// Bytecode as the rest of the frontend sees it: the same stack machine for every Python version.
//
// At each resumable instruction the stack is as deep as the interpreter's, entry for entry, because
// an exit hands it over.
#pragma once

#include <cstdint>
#include <string>

#include "ir/function.h"

namespace py2cpp::frontend {

enum class Action : uint8_t {
  Nothing,
  /// Pops `count` values, applies `op` to them, deepest first, and pushes its result if it has one.
  /// A `bool` result is pushed as a Python bool, and a `bool` operand must be one.
  Apply,
  Copy,         ///< Pushes the `count`th value from the top, which is the first.
  Swap,         ///< Exchanges the top with the `count`th value.
  Pop,          ///< Drops the top.
  LoadLocal,    ///< Of slot `number`; raises if it is unbound.
  PeekLocal,    ///< Pushes slot `number` as it is: a cell, a value, or null.
  StoreLocal,   ///< The value may be a null from PeekLocal.
  DeleteLocal,  ///< Raises if it is unbound.
  ClearLocal,
  /// Replaces an object with the two head entries of a call to its method, constant `number`.
  LoadMethod,
  /// Pops `count` arguments and two head entries. A head that is null is left out; the first that
  /// remains is called. `number` is the constant with the keywords, or -1.
  Call,
  /// Replaces a tuple with its `count` items, the first on top.
  Spread,
  /// Pops the value, suspends, and pushes what is sent.
  Yield,
  /// The first instruction of a generator or coroutine: what comes before it has run already, and
  /// left `count` values on the stack. Pushes None.
  StartGenerator,

  // These end a block.
  Jump,
  JumpIfTrue,   ///< Pops a bool.
  JumpIfFalse,  ///< Pops a bool.
  /// Pushes the next item of the iterator that is `count`th from the top. If there is none, pops
  /// `count` values and jumps.
  ForNext,
  /// Replaces the top with what sending it to the `count`th value gives, and jumps if that
  /// returned. On that edge the `number` values under the result are dropped.
  Send,
  Return,
  Raise,  ///< As Apply, with `op` a raise or a reraise.
};

struct Handler {
  int target = -1;  ///< An instruction's index, or -1 if there is no handler.
  int depth = 0;    ///< How much of the stack it keeps.
  bool wants_offset = false;

  bool operator==(const Handler&) const = default;
};

struct Instruction {
  Action action = Action::Nothing;
  ir::Opcode op = ir::Opcode::Null;
  int count = 0;
  int64_t number = 0;  ///< As the action or the operation says. Constants are the module's.
  std::string text;
  int target = -1;  ///< The index of the instruction jumped to.
  Handler handler;
  ir::Position position;  ///< Of the opcode itself, after any EXTENDED_ARG.
  /// The offset at which the interpreter can take over with the state before this instruction, or
  /// -1 in the middle of an opcode or of a sequence that must not be entered there.
  int resume_offset = -1;
};

}  // namespace py2cpp::frontend
