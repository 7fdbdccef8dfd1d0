// A function in SSA form: basic blocks of operations, with block parameters in place of phis.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "ir/opcode.h"
#include "ir/type.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace py2cpp::ir {

struct Block;
struct Op;

/// The rest of the place of an instruction's source, as `co_positions` gives it.
struct Span {
  int column = -1;  ///< In UTF-8 bytes, from 0; -1 if there is no span.
  int end_line = 0;
  int end_column = 0;

  bool operator==(const Span&) const = default;
};

struct Position {
  int line = 0;    ///< 0 if the instruction has none.
  int offset = 0;  ///< Of the bytecode instruction, in bytes.
  Span span;       ///< Only at the frontend stage.

  bool operator==(const Position&) const = default;
};

struct Edge {
  Block* target = nullptr;
  llvm::SmallVector<Op*, 2> arguments;  ///< Only a jump has any.
};

/// An operation, and the value that it defines.
struct Op {
  Opcode code = Opcode::Null;
  Type type;  ///< What the value is.
  Type hint;  ///< What it is predicted to be, as an object.
  llvm::SmallVector<Op*, 3> operands;
  Op* state = nullptr;  ///< Where an exit resumes, or where a yield suspends.
  int64_t number = 0;
  std::string text;
  llvm::SmallVector<int, 0> slots;   ///< Of `locals`: one for each operand.
  llvm::SmallVector<Edge, 0> edges;  ///< Of a terminator.
  /// The references given up if this fails. Those in its state go to the interpreter.
  llvm::SmallVector<Op*, 0> cleanup;
  Position position;
  int variable = -1;  ///< The local that an unboxed value was assigned to, to name it by.

  unsigned id = 0;  ///< Unique in the function, and below its `op_count()`.
  Block* block = nullptr;
  Op* replacement = nullptr;  ///< See Function::apply_replacements.

  const OpInfo& info() const { return info_of(code); }
  template <typename... Codes>
  bool is(Codes... codes) const {
    return ((code == codes) || ...);
  }

  /// Whether it stands in a state for an object that only an exit makes.
  bool is_unmade() const {
    return is(Opcode::UnmadeInstance, Opcode::UnmadeTuple, Opcode::UnmadeMethod, Opcode::UnmadeInt,
              Opcode::UnmadeItem);
  }

  /// Visits the operands, the state and the edges' arguments, but not the cleanup.
  void for_each_input(llvm::function_ref<void(Op*&)> visit);
  /// The same, with what a state holds in place of the state.
  void for_each_value_used(llvm::function_ref<void(Op*)> visit);
  /// Visits what this state gives the interpreter as it is.
  void for_each_value_handed_over(llvm::function_ref<void(Op*)> visit) const;
  /// Points the inputs at their replacements.
  void resolve_inputs();
};

struct Block {
  unsigned id = 0;  ///< Its index in Function::blocks.
  std::vector<Op*> parameters;
  std::vector<Op*> ops;  ///< The last is the terminator.
  llvm::SmallVector<Block*, 2> predecessors;

  Op* terminator() const { return ops.back(); }
  llvm::MutableArrayRef<Edge> edges() const { return terminator()->edges; }

  /// What a predecessor passes for a parameter. Only jumps lead to a block that has parameters or
  /// several predecessors.
  static Op*& incoming(const Block* predecessor, size_t index);
  /// Also removes the arguments that are passed for them.
  void remove_parameters(llvm::function_ref<bool(const Op*)> unwanted);
};

/// Where a code object lists a local. A shared one is in both `co_varnames` and `co_cellvars`.
enum class Storage : uint8_t { Plain, Shared, Cell, Free };

/// One of the frame's slots, in CPython's order.
struct Local {
  std::string name;
  Type hint = Kind::Never;  ///< From its annotation, or `never`; a `cell` for a cell's slot.
  Type default_hint = Kind::Never;  ///< Of a parameter's default, if one is in sight.
  /// It has its argument or free cell throughout, so the slot needs no reference of its own.
  bool lent = false;
  Storage storage = Storage::Plain;  ///< Only at the frontend stage.
};

enum class FunctionKind : uint8_t { Plain, Generator, Coroutine, AsyncGenerator };

class Function {
 public:
  std::string name;  ///< The qualified name, with `#2` and so on after it where two share one.
  int code = 0;      ///< The constant that is its code object.
  int line = 0;
  FunctionKind kind = FunctionKind::Plain;
  std::vector<Local> locals;
  int parameter_count = 0;  ///< The first locals, with *args and **kwargs.
  int positional_only_count = 0;
  int keyword_only_count = 0;
  bool has_star_parameters = false;  ///< *args or **kwargs.
  int flags = 0;                     ///< Its `co_flags`.
  std::optional<int> docstring;      ///< A constant. Only at the frontend stage.
  Type result_hint = Kind::Never;    ///< What a call gives: from the annotation, or inferred.
  Type result_type = Kind::Object;   ///< What the C++ function returns.
  /// In reverse postorder. The first one's parameters are the function's; a generator has none.
  std::vector<Block*> blocks;

  Block* entry() const { return blocks.front(); }
  bool is_resumable() const { return kind != FunctionKind::Plain; }
  bool takes_all_by_position() const { return keyword_only_count == 0 && !has_star_parameters; }
  /// Whether a local has to be in the frame although no instruction says so: `super()` looks there.
  bool is_pinned(int64_t slot) const;
  unsigned op_count() const { return ops_.size(); }

  /// Makes an operation that is in no block yet, with the result type from the table.
  Op* make(Opcode code, llvm::ArrayRef<Op*> operands, Position position);
  /// Makes an operation that is in no block yet, like another, which may be of another function.
  Op* copy(const Op* original);
  Block* add_block();

  /// Points every use of an operation with a `replacement` at that, and removes the operation.
  void apply_replacements();
  /// Drops unreachable blocks, sorts the rest, and recomputes ids, predecessors and `Op::block`.
  void update_graph();

  /// Visits each block's parameters, then its operations.
  void for_each_op(llvm::function_ref<void(Op*)> visit) const;

 private:
  std::deque<Op> ops_;
  std::deque<Block> block_storage_;
};

}  // namespace py2cpp::ir
