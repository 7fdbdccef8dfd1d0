// Writes the operations of one block as statements, with their failures and exits.
#pragma once

#include <optional>

#include "emit/speller.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace py2cpp::emit {

class BlockWriter {
 public:
  BlockWriter(const ModuleTables& tables, const ir::Function& function, Variables& variables,
              Speller& speller);

  /// Writes all but the transfer to another block. Gives the condition on which a branch or a check
  /// takes its first edge.
  Expression write(const ir::Block* block, Statements& out);

  /// Whether the function runs no unknown code and keeps no objects, and so needs no frame.
  bool is_leaf() const { return is_leaf_; }
  /// The initialisers of the py::Site table.
  const std::vector<std::string>& sites() const { return sites_; }
  const std::vector<int>& yield_offsets() const { return yield_offsets_; }

 private:
  /// The slots that each value of a state goes to.
  using Destinations = llvm::MapVector<const ir::Op*, llvm::SmallVector<std::string, 1>>;

  void write(const ir::Op* op, const ir::Op* next);
  void write_raising(const ir::Op* op, const ir::Op* next);
  void write_guard(const ir::Op* op);
  void write_unmade(const ir::Op* state, Statements& into);
  void write_simple_yield(const ir::Op* op, const Destinations& destinations);
  Destinations destinations_of(const ir::Op* state) const;
  void append_handed_over(const ir::Op* value, Expression& call);
  void write_yield(const ir::Op* op);
  void write_moves(const ir::Edge& edge);
  void write_release(llvm::ArrayRef<ir::Op*> values, Statements& into);

  void add(Statement statement, Statements& into);
  void add(Statement statement) { add(std::move(statement), *out_); }
  void move_frame(Statements& into);
  Expression hand_over(llvm::StringRef method, const ir::Op* state,
                       const ir::Op* yielded = nullptr);

  const ModuleTables& tables_;
  const ir::Function& function_;
  Variables& variables_;
  Speller& speller_;
  bool is_leaf_;
  std::vector<std::string> sites_;
  llvm::DenseMap<const ir::Op*, size_t> site_of_;  ///< By state.
  std::vector<int> yield_offsets_;
  int commented_line_ = 0;

  Statements* out_ = nullptr;
  ir::Position position_;
  int frame_offset_ = -1;  ///< Where the frame says it is, if that is known.
  Expression condition_;
  const ir::Op* last_guard_ = nullptr;  ///< If the latest statement is its test.
  llvm::DenseSet<const ir::Op*> released_early_;
  llvm::DenseMap<const ir::Op*, Variable*> unmade_;  ///< As the latest exit has made them.
};

}  // namespace py2cpp::emit
