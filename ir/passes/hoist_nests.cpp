// Checks once what a quiet nest of loops would check in every round, if it goes over arrays or
// could then do without the GIL.
//
// Each guard moves to before the outermost loop in which it cannot change. A pause in an inner loop
// cannot go back there, as hoist-guards has it do. So it reads everything again, and exits if
// anything is not as it was.
//
// A nest that may let go of the GIL gets its `gil_start` here, after its guards. Other threads can
// change anything from there on, so nothing is hoisted over that, or reused after it.
#include "ir/dominators.h"
#include "ir/passes/gil_claims.h"
#include "ir/passes/invariants.h"
#include "ir/passes/passes.h"
#include "ir/values.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// A loop with literal bounds and no more rounds than this needs no polls, and nor does one around
/// it.
constexpr int64_t most_unpolled_rounds = 16;

/// Of a guard that only some rounds reach. A division or a shift may rely on the test before it.
bool is_likely_to_pass(const Op* guard) {
  const OpInfo& info = guard->info();
  if (info.effect == Effect::Pure)
    return info.failure == Failure::Overflows || guard->type.is(Kind::Void);
  return info.failure == Failure::Exits && has_sure_operands(guard);
}

/// The block that the rest of the round is in.
Block* block_after(const Op* poll) {
  const std::vector<Op*>& ops = poll->block->ops;
  const bool is_checked = ops.back()->is(Opcode::Check) && ops[ops.size() - 2] == poll;
  return is_checked ? poll->block->edges().front().target : poll->block;
}

/// What leads up to the first state after the poll, and that state. Empty if there is none.
llvm::SmallVector<Op*> state_after(const Op* poll) {
  llvm::ArrayRef<Op*> rest = block_after(poll)->ops;
  if (block_after(poll) == poll->block)
    rest = rest.drop_until([&](Op* op) { return op == poll; }).drop_front();
  llvm::SmallVector<Op*> parts;
  for (Op* op : rest) {
    if (op->is(Opcode::KeepAlive)) continue;
    if (!op->type.is(Kind::State)) break;
    parts.push_back(op);
    if (op->is(Opcode::State)) return parts;
  }
  return {};
}

class NestHoister {
 public:
  NestHoister(const Module& module, Function& function)
      : function_(function),
        dominators_(function),
        loops_(function, dominators_),
        memory_(module, function) {}

  void run() {
    if (!loops_.is_reducible()) return;
    for (Block* head : function_.blocks) {
      if (loops_.is_head(head)) hoist(InnerLoop(loops_.body_of(head, function_)));
    }
    const Users users(function_);
    for (auto& [poll, hoisted] : polls_) check_after_pause(poll, hoisted, users);
    function_.update_graph();
  }

 private:
  /// What would move out of a quiet loop.
  struct Hoisting {
    Changes changes;
    std::vector<Op*> ops;
    bool leaves_no_objects = false;
  };

  std::optional<Hoisting> plan(const InnerLoop& loop) const {
    auto is_pause = [](const Op* op) { return op->is(Opcode::Poll) && !state_after(op).empty(); };
    if (!loop.preheader() || !loop.preheader()->terminator()->state) return std::nullopt;
    const std::optional<Changes> changes = quiet_changes(loop, memory_, is_pause);
    if (!changes) return std::nullopt;
    const std::vector<Op*> ops = find_invariants(loop, memory_, *changes, [&](const Op* op) {
      return !op->info().exits() || is_in_every_round(op, loop) || is_likely_to_pass(op);
    });
    const bool leaves_objects = loop.any_op([&](const Op* op) {
      return !may_come_to_need_no_gil(function_, op) && !llvm::is_contained(ops, op);
    });
    return Hoisting{*changes, ops, !leaves_objects};
  }

  /// Whether the loop itself, or any inside it, passes the test.
  bool any_loop_of(const InnerLoop& nest, llvm::function_ref<bool(const InnerLoop&)> test) const {
    return llvm::any_of(nest.body(), [&](const Block* block) {
      return loops_.is_head(block) && test(InnerLoop(loops_.body_of(block, function_)));
    });
  }

  bool may_let_go(const InnerLoop& nest) const {
    const std::optional<Hoisting> hoisting = plan(nest);
    return hoisting && hoisting->leaves_no_objects && any_loop_of(nest, may_be_long);
  }

  /// The loops that are not chosen are left to hoist-guards, whose loops go on after a pause has
  /// changed something.
  void hoist(const InnerLoop& loop) {
    const std::optional<Hoisting> hoisting = plan(loop);
    if (!hoisting) return;
    auto is_around = [&](const Block* head) { return loops_.contains(head, loop.head()); };
    if (llvm::any_of(free_of_objects_, is_around)) return move_out(loop, *hoisting);
    if (hoisting->leaves_no_objects) {
      free_of_objects_.push_back(loop.head());
      move_out(loop, *hoisting);
      if (any_loop_of(loop, may_be_long) && llvm::none_of(holding_, is_around))
        add_last(loop.preheader(), function_.make(Opcode::GilStart, {}, {}));
    } else if (loop.any_op(is_array_op) &&
               !any_loop_of(loop, [&](const InnerLoop& each) { return may_let_go(each); })) {
      holding_.push_back(loop.head());
      move_out(loop, *hoisting);
    }
  }

  static void add_last(Block* block, Op* op) {
    op->block = block;
    block->ops.insert(block->ops.end() - 1, op);
  }

  void move_out(const InnerLoop& loop, const Hoisting& hoisting) {
    for (Op* op : hoisting.ops) {
      llvm::erase(op->block->ops, op);
      op->state = loop.preheader()->terminator()->state;
      add_last(loop.preheader(), op);
    }
    guard_stores(loop, memory_, function_);
    const bool is_short = is_bounded(loop, hoisting.changes);
    for (Op* poll : loop.ops_that([](const Op* op) { return op->is(Opcode::Poll); })) {
      llvm::append_range(polls_[poll], hoisting.ops);
      if (!is_short || block_after(poll)->edges().front().target != loop.head()) continue;
      polls_.erase(poll);
      drop_poll(poll);
    }
  }

  bool is_in_every_round(const Op* op, const InnerLoop& loop) const {
    return llvm::all_of(loop.head()->predecessors, [&](const Block* from) {
      return !loop.contains(from) || dominators_.dominates(op->block, from);
    });
  }

  /// Whether it has few rounds, or no more than an array or a sequence has items.
  bool is_bounded(const InnerLoop& loop, const Changes& changes) const {
    if (!loop.advance() || loop.any_op([](const Op* op) { return !takes_constant_time(op); }))
      return false;
    int depth = 0;
    for (const Block* block : loop.body()) {
      const Block* head = loops_.innermost(block);
      if (head != loop.head())
        depth = std::max(depth, loops_.enclosing(head) == loop.head() ? 1 : 2);
    }
    if (depth < 2 && loop.literal_rounds().value_or(INT64_MAX) <= most_unpolled_rounds) return true;
    if (depth != 0) return false;
    if (loop.advance()->is(Opcode::TypedAdvance)) return !changes.lengths;
    auto follows_counter = [&](const Op* index) { return loop.offset_of(index).has_value(); };
    return loop.any_op([&](const Op* op) {
      const bool is_sequence = list_indexed_by(op) || op->is(Opcode::BytesAt, Opcode::BytesSet);
      return is_in_every_round(op, loop) &&
             (is_sequence ? !changes.lengths && follows_counter(op->operands.back())
                          : llvm::any_of(indexes_of(op), follows_counter));
    });
  }

  Op* append(Block* block, Op* op) {
    op->block = block;
    return block->ops.emplace_back(op);
  }

  Op* end_with(Block* block, Opcode code, llvm::ArrayRef<Block*> targets) {
    Op* op = append(block, function_.make(code, {}, position_));
    for (Block* target : targets) op->edges.push_back({target});
    return op;
  }

  /// Moves what is in the block from this operation on to a new block.
  Block* split_before(Block* block, const Op* first) {
    Block* rest = function_.add_block();
    const auto place = llvm::find(block->ops, first);
    for (Op* op : llvm::make_range(place, block->ops.end())) append(rest, op);
    block->ops.erase(place, block->ops.end());
    return rest;
  }

  /// Gives the poll a way of its own, which is taken only when there is work for it.
  void check_after_pause(Op* poll, llvm::ArrayRef<Op*> hoisted, const Users& users) {
    position_ = {0, poll->position.offset};
    const llvm::SmallVector<Op*> state = state_after(poll);
    Block* before = poll->block;
    Block* pause = split_before(before, poll);
    Block* checks = block_after(poll);
    Block* rest = split_before(checks, checks->ops[checks == pause ? 1 : 0]);
    read_again(checks, state, hoisted, users);
    end_with(checks, Opcode::Jump, rest);

    Block* no_pause = function_.add_block();
    end_with(no_pause, Opcode::Jump, rest);
    Op* is_pending = append(before, function_.make(Opcode::WorkIsPending, {}, position_));
    end_with(before, Opcode::Branch, {pause, no_pause})->operands = {is_pending};
  }

  void read_again(Block* block, llvm::ArrayRef<Op*> state, llvm::ArrayRef<Op*> hoisted,
                  const Users& users) {
    llvm::DenseMap<const Op*, Op*> copies;
    auto copy = [&](const Op* original, Op* exit) {
      Op* op = append(block, function_.copy(original));
      for (Op*& operand : op->operands)
        operand = copies.lookup(operand) ? copies[operand] : operand;
      op->state = exit;
      op->position = original->type.is(Kind::State) ? original->position : position_;
      op->variable = -1;
      return op;
    };
    for (const Op* part : state) {
      Op* made = copy(part, nullptr);
      copies[part] = made;
    }
    Op* exit = block->ops.back();
    for (Op* op : hoisted) {
      const Region region = memory_.region_of(op);
      const bool is_settled =
          llvm::none_of(op->operands, [&](Op* each) { return copies.contains(each); });
      if (region == Region::Unknown || (region == Region::Nothing && is_settled)) continue;
      Op* again = copy(op, exit);
      if (op->type.is(Kind::Void)) continue;
      if (is_only_recognised(op, users)) {
        copies[op] = again;
      } else {
        append(block, function_.make(Opcode::GuardUnchanged, {op, again}, position_))->state = exit;
      }
    }
  }

  /// Such an object need not be kept for comparing, since its guards say what it is.
  static bool is_only_recognised(const Op* value, const Users& users) {
    auto recognises = [&](const Op* user) {
      if (value->is(Opcode::ListAt)) return is_unboxing(user);
      return user->is(Opcode::GuardBuiltin, Opcode::GuardConstant, Opcode::GuardInlined,
                      Opcode::GuardMachineType, Opcode::NpGuardCallee, Opcode::GuardForeign,
                      Opcode::PeekModuleAttr);
    };
    return value->is(Opcode::PeekGlobal, Opcode::PeekModuleAttr, Opcode::ListAt) &&
           llvm::all_of(users.of(value), [&](const Op* user) {
             return user->block == value->block && recognises(user);
           });
  }

  Function& function_;
  Dominators dominators_;
  Loops loops_;
  Memory memory_;
  llvm::MapVector<Op*, std::vector<Op*>> polls_;     ///< With what has been hoisted over each.
  llvm::SmallVector<const Block*> free_of_objects_;  ///< The heads of such nests.
  llvm::SmallVector<const Block*> holding_;          ///< Those whose guards rely on the GIL.
  Position position_;
};

}  // namespace

void hoist_nests(const Module& module, Function& function) { NestHoister(module, function).run(); }

}  // namespace py2cpp::ir
