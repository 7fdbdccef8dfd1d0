// The shape of a loop, most often one with no other inside it: its ways in and out, and how it
// indexes.
#pragma once

#include <optional>
#include <vector>

#include "ir/function.h"

namespace py2cpp::ir {

class InnerLoop {
 public:
  /// A value that the loop does not change, as part of an index.
  struct Term {
    Op* value;
    bool is_subtracted;
  };
  using Offset = llvm::SmallVector<Term, 2>;

  /// The head comes first.
  explicit InnerLoop(std::vector<Block*> body) : body_(std::move(body)) {}

  llvm::ArrayRef<Block*> body() const { return body_; }
  Block* head() const { return body_.front(); }
  bool contains(const Block* block) const { return llvm::is_contained(body_, block); }
  bool is_invariant(const Op* value) const;
  bool any_op(llvm::function_ref<bool(Op*)> test) const;
  std::vector<Op*> ops_that(llvm::function_ref<bool(Op*)> test) const;

  /// The state that the head starts with, if any.
  Op* starting_state() const;
  /// The block that enters the loop, or null if several do.
  Block* preheader() const;
  /// The range_advance or typed_advance that each round starts with, if any.
  Op* advance() const;
  /// Whether only that, or an exit, can end the loop.
  bool runs_to_its_end() const;
  /// How many rounds it has at most, if it counts between two literals.
  std::optional<int64_t> literal_rounds() const;
  /// What an index adds to the item of a range loop. Nothing if it is not such a sum.
  std::optional<Offset> offset_of(const Op* index) const;

 private:
  std::vector<Block*> body_;
};

}  // namespace py2cpp::ir
