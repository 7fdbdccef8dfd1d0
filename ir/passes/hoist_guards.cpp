// Checks once what a quiet loop would check in every round. A loop is quiet if the only unknown
// code that it runs is the signal handlers and threads that its polls make way for.
//
// The guards move to a new head before the loop, and exit to the loop's start. A poll that let
// something run goes back there, so the loop is guarded again. A loop that cannot have more rounds
// than a sequence has items needs no polls, as a builtin that goes over one has none.
#include "ir/dominators.h"
#include "ir/passes/invariants.h"
#include "ir/passes/passes.h"
#include "ir/values.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

class Hoister {
 public:
  Hoister(Function& function, const Memory& memory, const Dominators& dominators, InnerLoop loop)
      : function_(function),
        memory_(memory),
        dominators_(dominators),
        loop_(std::move(loop)),
        head_(loop_.head()) {}

  void run() {
    if (!loop_.starting_state() || !find_latches() || !is_quiet()) return;
    invariant_ = find_invariants(loop_, memory_, changes_,
                                 [&](const Op* op) { return is_likely_to_pass(op); });
    const bool has_guards =
        llvm::any_of(invariant_, [](const Op* op) { return op->info().exits(); });
    if (has_guards) add_guard_head();
    const bool is_short = is_bounded();
    for (auto [latch, poll] : latches_) {
      if (is_short) {
        drop_poll(poll);
      } else if (has_guards) {
        guard_again_after_pause(latch, poll);
      }
    }
    if (has_guards) guard_stores(loop_, memory_, function_);
  }

 private:
  /// Each has its poll in it, or just before it if a handler is watching.
  bool find_latches() {
    for (Block* from : head_->predecessors) {
      if (!loop_.contains(from)) continue;
      const Block* before = from->predecessors.front();
      const Block* polling = before->terminator()->is(Opcode::Check) ? before : from;
      for (const Block* block : {polling, static_cast<const Block*>(from)}) {
        auto poll = llvm::find_if(block->ops, [](const Op* op) { return op->is(Opcode::Poll); });
        if (poll != block->ops.end()) latches_[from] = *poll;
      }
      if (!latches_.contains(from)) return false;
    }
    return true;
  }

  bool is_quiet() {
    const std::optional<Changes> changes = quiet_changes(loop_, memory_, [&](const Op* op) {
      return llvm::is_contained(llvm::make_second_range(latches_), op);
    });
    changes_ = changes.value_or(Changes());
    return changes.has_value();
  }

  bool is_in_every_round(const Op* op) const {
    return llvm::all_of(
        latches_, [&](const auto& latch) { return dominators_.dominates(op->block, latch.first); });
  }

  bool is_bounded() const {
    const Op* advance = loop_.advance();
    if (!advance || !llvm::all_of(loop_.body(), [](const Block* block) {
          return llvm::all_of(block->ops, takes_constant_time);
        }))
      return false;
    if (advance->is(Opcode::TypedAdvance)) return !changes_.lengths || advance->text != "sequence";
    return !changes_.lengths && loop_.any_op([&](const Op* op) {
      const bool indexes = list_indexed_by(op) || op->is(Opcode::TupleAt, Opcode::StrAt,
                                                         Opcode::BytesAt, Opcode::BytesSet);
      return indexes && loop_.offset_of(op->operands.back()) && is_in_every_round(op);
    });
  }

  /// A guard that only some rounds reach may rely on the test that leads to it.
  bool is_likely_to_pass(const Op* op) const {
    if (!op->info().exits()) return true;
    if (is_in_every_round(op)) return true;
    if (op->info().failure != Failure::Exits || op->info().effect == Effect::Pure) return false;
    return has_sure_operands(op);
  }

  void add_guard_head() {
    guards_ = function_.add_block();
    llvm::DenseMap<const Op*, Op*> copies;
    for (const Op* parameter : head_->parameters) {
      guards_->parameters.push_back(copies[parameter] = function_.copy(parameter));
    }
    const Op* start = loop_.starting_state();
    for (const Op* op : head_->ops) {
      guards_->ops.push_back(copies[op] = function_.copy(op));
      for (Op*& operand : copies[op]->operands) {
        if (Op* copy = copies.lookup(operand)) operand = copy;
      }
      copies[op]->state = nullptr;
      if (op == start) break;
    }
    for (Op* op : invariant_) {
      llvm::erase(op->block->ops, op);
      op->block = guards_;
      op->state = copies[start];
      auto loads_the_same = [&](const Op* each) {
        return each->is(Opcode::LoadLocal) && each->operands == op->operands;
      };
      if (auto earlier = llvm::find_if(guards_->ops, loads_the_same);
          op->is(Opcode::LoadLocal) && earlier != guards_->ops.end())
        op->replacement = *earlier;
      guards_->ops.push_back(op);
    }
    for (const Block* from : head_->predecessors) {
      if (!loop_.contains(from)) from->edges().front().target = guards_;
    }
    guards_->ops.push_back(jump({head_, llvm::to_vector<2>(guards_->parameters)}, start->position));
  }

  Op* jump(Edge edge, Position position) {
    Op* op = function_.make(Opcode::Jump, {}, position);
    op->edges.push_back(std::move(edge));
    return op;
  }

  void guard_again_after_pause(Block* latch, Op* poll) {
    poll->code = Opcode::PollAndTell;
    poll->type = Kind::Bit;
    Op* branch = latch->terminator();
    const Edge back = branch->edges.pop_back_val();
    branch->code = Opcode::Branch;
    branch->operands = {poll};
    branch->position.line = 0;
    for (Block* target : {guards_, head_}) {
      Block* way = function_.add_block();
      way->ops.push_back(jump({target, back.arguments}, branch->position));
      branch->edges.push_back({way});
    }
  }

  Function& function_;
  const Memory& memory_;
  const Dominators& dominators_;
  InnerLoop loop_;
  Block* head_;
  Block* guards_ = nullptr;
  llvm::MapVector<Block*, Op*> latches_;  ///< With their polls.
  Changes changes_;
  std::vector<Op*> invariant_;
};

}  // namespace

void hoist_guards(const Module& module, Function& function) {
  const Dominators dominators(function);
  const Loops loops(function, dominators);
  if (!loops.is_reducible()) return;
  const Memory memory(module, function);
  for (std::vector<Block*>& body : loops.innermost_bodies(function)) {
    Hoister(function, memory, dominators, InnerLoop(std::move(body))).run();
  }
  function.apply_replacements();
  function.update_graph();
}

}  // namespace py2cpp::ir
