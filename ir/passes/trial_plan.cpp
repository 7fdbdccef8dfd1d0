// A loop can be tried if it counts by one to its end, and arrays bound how long it goes unpaused.
#include "ir/passes/trial_plan.h"

#include "ir/passes/pauses.h"
#include "ir/passes/watched_floats.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

using Mode = TrialPlan::Mode;

/// In operations, states included.
constexpr size_t longest_tried_body = 800;
constexpr int most_loops_inside = 2;

/// Whether Trial has a member that does this without exiting.
bool has_trial_form(const Op* op) {
  return op->is(Opcode::NpCompute, Opcode::NpCompare, Opcode::NpCast, Opcode::NpToInt,
                Opcode::IntAdd, Opcode::IntSub, Opcode::IntMul, Opcode::IntNeg, Opcode::IntAbs,
                Opcode::IntMod, Opcode::IntFloorDiv, Opcode::IntRshift, Opcode::IntTrueDiv,
                Opcode::IntOfFloat, Opcode::FloatDiv, Opcode::Sqrt);
}

bool is_same_index(const Op* left, const Op* right) {
  return left == right || (left->is(Opcode::IntLiteral) && right->is(Opcode::IntLiteral) &&
                           left->number == right->number);
}

class Planner {
 public:
  Planner(InnerLoop loop, const Dominators& dominators, const Loops& loops)
      : plan_(std::move(loop)),
        dominators_(dominators),
        loops_(loops),
        ops_(loop_.ops_that([](const Op* /*op*/) { return true; })) {}

  std::optional<TrialPlan> run() && {
    if (!is_counted() || ops_.size() > longest_tried_body) return std::nullopt;
    for (const Op* op : ops_) {
      if (op->is(Opcode::NpWrite)) plan_.mode = Mode::Undo;
      if (op->is(Opcode::NpRead, Opcode::NpWrite)) trace(op);
    }
    find_omitted();
    auto can_all_be_copied = [&] {
      return llvm::all_of(ops_, [&](const Op* op) { return can_be_copied(op); });
    };
    if (!can_all_be_copied()) {
      plan_.mode = Mode::Commit;
      plan_.omitted.clear();
    }
    const bool gains =
        !plan_.traced.empty() || (plan_.mode != Mode::Commit && llvm::any_of(ops_, needs_watching));
    if (!gains || !can_all_be_copied() || !suits_as_a_nest()) return std::nullopt;
    return std::move(plan_);
  }

 private:
  bool is_counted() const {
    const Op* advance = loop_.advance();
    return advance && advance->operands[0]->is(Opcode::CountLoop) && loop_.preheader() &&
           loop_.starting_state() &&
           llvm::all_of(llvm::drop_begin(loop_.body()), [&](const Block* block) {
             return llvm::all_of(unpaused_edges(block),
                                 [&](const Edge& edge) { return loop_.contains(edge.target); });
           });
  }

  bool add_term(Op* value, bool is_subtracted, IndexSum& sum) const {
    if (loop_.is_invariant(value)) {
      sum.fixed.push_back({value, is_subtracted});
      return true;
    }
    if (value->is(Opcode::IntAdd, Opcode::IntSub)) {
      return add_term(value->operands[0], is_subtracted, sum) &&
             add_term(value->operands[1], is_subtracted != value->is(Opcode::IntSub), sum);
    }
    const Op* range = value->is(Opcode::RangeItem) ? value->operands[0] : value;
    if (range == loop_.advance()->operands[0])
      return !is_subtracted && !std::exchange(sum.has_counter, true);
    return range->is(Opcode::CountLoop) &&
           !std::exchange(sum.inner, {value, is_subtracted}).value &&
           llvm::all_of(range->operands,
                        [&](const Op* bound) { return loop_.is_invariant(bound); });
  }

  void trace(const Op* access) {
    if (!loop_.is_invariant(access->operands[0])) return;
    llvm::SmallVector<IndexSum, 2> sums;
    for (Op* index : indexes_of(access)) {
      if (!add_term(index, false, sums.emplace_back())) return;
      if (sums.back().inner.value && access->is(Opcode::NpWrite)) return;
    }
    plan_.traced[access] = std::move(sums);
  }

  void find_omitted() {
    llvm::DenseSet<const Op*> needed;
    for (Op* op : llvm::reverse(ops_)) {
      const bool is_index = op->is(Opcode::IntAdd, Opcode::IntSub) && !needed.contains(op);
      if (is_index || op->type.is(Kind::State) ||
          op->is(Opcode::KeepAlive, Opcode::WorkIsPending, Opcode::GilIsDue,
                 Opcode::GilLetGoEarly)) {
        plan_.omitted.insert(op);
        continue;
      }
      const size_t unused = plan_.traced.contains(op) ? indexes_of(op).size() : 0;
      needed.insert(op->operands.begin(), op->operands.end() - unused);
      for (const Edge& edge : op->edges)
        needed.insert(edge.arguments.begin(), edge.arguments.end());
    }
  }

  bool can_be_copied(const Op* op) const {
    if (plan_.omitted.contains(op) || op->is(Opcode::Jump, Opcode::Branch, Opcode::CountLoop,
                                             Opcode::GilCount, Opcode::KeepAlive))
      return true;
    if (op->is(Opcode::RangeAdvance))
      return op == loop_.advance() || loop_.contains(op->operands[0]->block);
    if (op->is(Opcode::NpWrite))
      return plan_.mode == Mode::Commit ||
             (plan_.traced.contains(op) && is_written_in_every_round(op));
    // A trial goes on with wrong numbers, which a header's function may not survive.
    if (op->is(Opcode::ForeignCompute)) return plan_.mode == Mode::Commit;
    const OpInfo& info = op->info();
    if (info.effect > Effect::Reads || info.raises() || is_owned(op) ||
        op->is(Opcode::WorkIsPending))
      return false;
    return plan_.mode != Mode::Undo || !info.exits() || has_trial_form(op) ||
           plan_.traced.contains(op);
  }

  /// A backup puts back every item of its line, so none may be one that is left to another thread.
  bool is_written_in_every_round(const Op* write) const {
    auto writes_there = [&](const Op* op) {
      return op->is(Opcode::NpWrite) && op->operands[0] == write->operands[0] &&
             llvm::equal(indexes_of(op), indexes_of(write), is_same_index);
    };
    llvm::DenseSet<const Block*> reached = {loop_.head()->edges().front().target};
    for (const Block* block : llvm::drop_begin(loop_.body())) {
      if (!reached.contains(block) || llvm::any_of(block->ops, writes_there)) continue;
      for (const Edge& edge : block->edges()) reached.insert(edge.target);
    }
    return !reached.contains(loop_.head());
  }

  /// The copy has no pauses. If the loops inside are not tried along with it, they are on their
  /// own.
  bool suits_as_a_nest() const {
    llvm::SmallVector<const Block*> heads;
    llvm::copy_if(loop_.body(), std::back_inserter(heads),
                  [&](const Block* block) { return loops_.is_head(block); });
    const bool has_pauses = llvm::any_of(ops_, is_pause_test);
    if (heads.size() == 1 && !has_pauses) return true;
    if (plan_.mode == Mode::Commit ||
        !llvm::all_of(ops_, [&](const Op* op) { return is_sure_to_be_traced(op); }))
      return false;
    if (!has_pauses) return true;
    // As a row of a larger job, it is short enough.
    return plan_.mode == Mode::Undo && loops_.enclosing(loop_.head()) &&
           llvm::all_of(heads, [&](const Block* head) { return is_bounded(head); });
  }

  /// An access that only some rounds make may well be out of range in the others.
  bool is_sure_to_be_traced(const Op* op) const {
    if (!op->is(Opcode::NpRead)) return true;
    const Block* head = loops_.innermost(op->block);
    return plan_.traced.contains(op) && llvm::all_of(head->predecessors, [&](const Block* from) {
             return !loops_.contains(head, from) || dominators_.dominates(op->block, from);
           });
  }

  bool is_bounded(const Block* head) const {
    int depth = 0;
    for (const Block* around = head; around != loop_.head(); around = loops_.enclosing(around))
      ++depth;
    const Op* test =
        head->terminator()->is(Opcode::Branch) ? head->terminator()->operands[0] : nullptr;
    if (depth > most_loops_inside || !test || !test->is(Opcode::RangeAdvance)) return false;
    auto follows_it = [&](const IndexSum& sum) {
      if (depth == 0) return sum.has_counter;
      return sum.inner.value && sum.inner.value->operands[0] == test->operands[0];
    };
    return llvm::any_of(plan_.traced,
                        [&](const auto& each) { return llvm::any_of(each.second, follows_it); });
  }

  TrialPlan plan_;
  const InnerLoop& loop_ = plan_.loop;
  const Dominators& dominators_;
  const Loops& loops_;
  std::vector<Op*> ops_;
};

}  // namespace

std::optional<TrialPlan> plan_trial(const Function& function, const Dominators& dominators,
                                    const Loops& loops, const Block* head) {
  return Planner(without_pauses(InnerLoop(loops.body_of(head, function)), dominators), dominators,
                 loops)
      .run();
}

}  // namespace py2cpp::ir
