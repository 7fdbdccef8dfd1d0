// Lets other threads run during a nest of loops that touches only numbers, and the items of arrays,
// buffers and its own lists.
//
// The nest counts its rounds, and lets go of the GIL once there have been many. It takes it back
// for its pauses, and on every way out: the `gil` is an owned value, which count-references
// releases.
#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "ir/passes/gil_claims.h"
#include "ir/passes/passes.h"
#include "ir/passes/pauses.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

class GilReleaser {
 public:
  explicit GilReleaser(Function& function)
      : function_(function), dominators_(function), loops_(function, dominators_) {}

  void run() {
    if (!loops_.is_reducible()) return;
    for (Block* head : function_.blocks) {
      if (!loops_.is_head(head)) continue;
      const InnerLoop nest(loops_.body_of(head, function_));
      gil_ = gil_started_for(nest);
      if (gil_) release(nest);
    }
    const Users users(function_);
    for (Block* block : function_.blocks) {
      llvm::erase_if(block->ops, [&](const Op* op) {
        return op->is(Opcode::GilStart) && users.of(op).empty();
      });
    }
  }

 private:
  void release(const InnerLoop& nest) {
    const InnerLoop working = without_pauses(nest, dominators_);
    const std::optional<Claims> claims = find_claims(function_, working);
    tests_ = nest.ops_that(is_pause_test);
    const auto counted = llvm::to_vector(llvm::make_filter_range(
        working.body(), [&](const Block* block) { return is_counted_at_start(block); }));
    if (!claims || (tests_.empty() && counted.empty())) return;

    claims_ = *claims;
    for (const Block* head : counted) count_rounds(head, nest);
    for (Op* test : tests_) {
      test->operands[0]->code = Opcode::GilIsDue;
      test->operands[0]->operands = {gil_};
      // The end of the pause is the other way into the rest of the round.
      for (Block* from : test->edges.back().target->edges().front().target->predecessors) {
        if (!working.contains(from)) let_go(from);
      }
    }
    for (Block* latch : nest.head()->predecessors) {
      if (!nest.contains(latch)) continue;
      insert_last(latch, Opcode::KeepAlive, gil_);
      for (Op* held : claims_.objects) insert_last(latch, Opcode::KeepAlive, held);
    }
  }

  bool is_paced(const Block* head) const {
    return llvm::any_of(tests_, [&](Op* test) { return loops_.innermost(test->block) == head; });
  }

  /// Whether it is the head of a loop that has no pauses, and may be long.
  bool is_counted_at_start(const Block* block) const {
    if (!loops_.is_head(block) || is_paced(block)) return false;
    const InnerLoop loop(loops_.body_of(block, function_));
    return loop.advance() && loop.preheader() && may_be_long(loop);
  }

  void count_rounds(const Block* head, const InnerLoop& nest) {
    const InnerLoop loop(loops_.body_of(head, function_));
    insert_last(loop.preheader(), Opcode::GilCount, {gil_, loop.advance()->operands[0]});
    bool has_pause_ahead = false;
    for (const Block* around = head; around != nest.head();) {
      around = loops_.enclosing(around);
      has_pause_ahead |= is_paced(around);
    }
    let_go(loop.preheader(), has_pause_ahead ? Opcode::GilLetGoEarly : Opcode::GilLetGo);
  }

  void let_go(Block* block, Opcode code = Opcode::GilLetGo) {
    Op* op = insert_last(block, code, gil_);
    llvm::append_range(op->operands, claims_.objects);
    op->text = claims_.letters;
  }

  Op* insert_last(Block* block, Opcode code, llvm::ArrayRef<Op*> operands) {
    Op* op = function_.make(code, operands, {0, block->terminator()->position.offset});
    op->block = block;
    block->ops.insert(block->ops.end() - 1, op);
    return op;
  }

  Function& function_;
  Dominators dominators_;
  Loops loops_;
  // Of the nest at hand.
  std::vector<Op*> tests_;
  Claims claims_;
  Op* gil_ = nullptr;
};

}  // namespace

void release_gil(const Module& /*module*/, Function& function) { GilReleaser(function).run(); }

}  // namespace py2cpp::ir
