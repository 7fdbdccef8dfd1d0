// A loop can be tried if it counts by one to its end, has no pauses, and changes only what a backup
// can restore.
#include "ir/passes/trial_plan.h"

#include "ir/passes/watched_floats.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// In operations, states included.
constexpr size_t longest_tried_body = 600;

bool is_traceable(const Op* access, const InnerLoop& loop) {
  return access->is(Opcode::NpRead, Opcode::NpWrite) && loop.is_invariant(access->operands[0]) &&
         llvm::all_of(indexes_of(access), [&](const Op* index) {
           return loop.is_invariant(index) || loop.offset_of(index);
         });
}

/// Whether Trial has a member that does this without exiting.
bool has_trial_form(const Op* op) {
  return op->is(Opcode::NpCompute, Opcode::NpCompare, Opcode::NpCast, Opcode::NpToInt,
                Opcode::IntAdd, Opcode::IntSub, Opcode::IntMul, Opcode::IntNeg, Opcode::IntAbs,
                Opcode::IntMod, Opcode::IntFloorDiv, Opcode::IntRshift, Opcode::IntOfFloat,
                Opcode::FloatDiv, Opcode::Sqrt);
}

/// A backup puts back every item of its line, so none may be one that is left to another thread.
bool is_written_in_every_round(const Op* write, const InnerLoop& loop) {
  auto writes_there = [&](const Op* op) {
    auto is_same = [&](const Op* left, const Op* right) {
      return left == right || (left->is(Opcode::IntLiteral) && right->is(Opcode::IntLiteral) &&
                               left->number == right->number);
    };
    return op->is(Opcode::NpWrite) && op->operands[0] == write->operands[0] &&
           llvm::equal(indexes_of(op), indexes_of(write), is_same);
  };
  llvm::DenseSet<const Block*> reached = {loop.head()->edges().front().target};
  for (const Block* block : llvm::drop_begin(loop.body())) {
    if (!reached.contains(block) || llvm::any_of(block->ops, writes_there)) continue;
    for (const Edge& edge : block->edges()) reached.insert(edge.target);
  }
  return !reached.contains(loop.head());
}

bool can_be_tried(const Op* op, const InnerLoop& loop, const TrialPlan& plan) {
  if (plan.traced.contains(op))
    return !op->is(Opcode::NpWrite) || is_written_in_every_round(op, loop);
  if (plan.omitted.contains(op)) return true;
  if (op->is(Opcode::Jump, Opcode::Branch) || op == loop.advance()) return true;
  if (op->is(Opcode::CountLoop, Opcode::RangeAdvance)) return !plan.has_stores;
  const OpInfo& info = op->info();
  if (info.effect > Effect::Reads || info.raises() || is_owned(op) || op->is(Opcode::WorkIsPending))
    return false;
  return !plan.has_stores || !info.exits() || has_trial_form(op);
}

void find_omitted(llvm::ArrayRef<Op*> ops, TrialPlan& plan) {
  llvm::DenseSet<const Op*> needed;
  for (Op* op : llvm::reverse(ops)) {
    const bool is_index = op->is(Opcode::IntAdd, Opcode::IntSub) && !needed.contains(op);
    if (is_index || op->type.is(Kind::State) || op->is(Opcode::KeepAlive)) {
      plan.omitted.insert(op);
      continue;
    }
    const size_t unused = plan.traced.contains(op) ? indexes_of(op).size() : 0;
    needed.insert(op->operands.begin(), op->operands.end() - unused);
    for (const Edge& edge : op->edges) needed.insert(edge.arguments.begin(), edge.arguments.end());
  }
}

}  // namespace

std::optional<TrialPlan> plan_trial(const InnerLoop& loop) {
  if (!loop.preheader() || !loop.runs_to_its_end() || !loop.starting_state() ||
      !loop.advance()->operands[0]->is(Opcode::CountLoop))
    return std::nullopt;
  const std::vector<Op*> ops = loop.ops_that([](const Op* /*op*/) { return true; });
  TrialPlan plan;
  for (const Op* op : ops) {
    plan.has_stores |= op->is(Opcode::NpWrite);
    if (is_traceable(op, loop)) plan.traced.insert(op);
  }
  find_omitted(ops, plan);
  const bool gains = !plan.traced.empty() || llvm::any_of(ops, needs_watching);
  if (!gains || ops.size() > longest_tried_body ||
      !llvm::all_of(ops, [&](const Op* op) { return can_be_tried(op, loop, plan); }))
    return std::nullopt;
  return plan;
}

}  // namespace py2cpp::ir
