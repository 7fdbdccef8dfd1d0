// Checks once what a quiet loop would check in every round. A loop is quiet if the only unknown
// code that it runs is the signal handlers and threads that its polls make way for.
//
// The guards move to a new head before the loop, and exit to the loop's start. A poll that let
// something run goes back there, so the loop is guarded again. A loop that cannot have more rounds
// than a sequence has items needs no polls, as a builtin that goes over one has none.
#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "ir/memory.h"
#include "ir/passes/passes.h"
#include "ir/values.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool is_store(const Op* op) { return op->is(Opcode::StoreLocal, Opcode::ClearLocal); }

/// The state that a loop's head starts with.
Op* starting_state(const Block* head) {
  for (Op* op : head->ops) {
    if (!op->type.is(Kind::State) && !op->is(Opcode::Null)) return nullptr;
    if (op->is(Opcode::State)) return op;
  }
  return nullptr;
}

class Hoister {
 public:
  Hoister(Function& function, const Memory& memory, const Dominators& dominators, InnerLoop loop)
      : function_(function),
        memory_(memory),
        dominators_(dominators),
        loop_(std::move(loop)),
        head_(loop_.head()) {}

  void run() {
    if (!starting_state(head_) || !find_latches() || !is_quiet()) return;
    for (const Block* block : loop_.body()) {
      for (Op* op : block->ops) {
        if (is_invariant(op) && is_likely_to_pass(op)) invariant_.push_back(op);
      }
    }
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
    if (!has_guards) return;
    for (Block* block : loop_.body()) guard_stores(block);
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
    for (const Block* block : loop_.body()) {
      for (const Op* op : block->ops) {
        const bool is_own_poll = llvm::is_contained(llvm::make_second_range(latches_), op);
        if (!is_own_poll && !(is_store(op) && op->state)) changes_.add(memory_.changes_of(op));
      }
    }
    return !changes_.everything;
  }

  bool is_outside(const Op* value) const {
    return !loop_.contains(value->block) || llvm::is_contained(invariant_, value);
  }

  bool is_invariant(const Op* op) const {
    if (!llvm::all_of(op->operands, [&](const Op* each) { return is_outside(each); })) return false;
    if (op->is(Opcode::LoadLocal)) return !op->type.is(Kind::Unbound);
    if (op->info().effect == Effect::Constant) return !op->is(Opcode::Null);
    if (memory_.invalidates(changes_, op)) return false;
    for (auto [index, operand] : llvm::enumerate(op->operands)) {
      if (!is_guarded(operand, op->info().operand(index))) return false;
    }
    return true;
  }

  /// Whether the guard that makes the value fit this word of the table has been hoisted.
  bool is_guarded(const Op* value, llvm::StringRef word) const {
    const Type type = type_of_word(word);
    if (!type.is_object() || type.is(Kind::Object) || type.kind() == value->type.kind())
      return true;
    return llvm::any_of(invariant_, [&](const Op* op) {
      return op->is(Opcode::GuardType) && op->text == word &&
             identity_of(op->operands[0]) == identity_of(value);
    });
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
      const bool indexes = op->is(Opcode::ListAt, Opcode::ListUpdateInt, Opcode::ListUpdateFloat,
                                  Opcode::ListUpdateBool, Opcode::TupleAt, Opcode::StrAt,
                                  Opcode::BytesAt, Opcode::BytesSet);
      return indexes && loop_.offset_of(op->operands.back()) && is_in_every_round(op);
    });
  }

  static void drop_poll(Op* poll) {
    std::vector<Op*>& ops = poll->block->ops;
    if (ops.back()->is(Opcode::Check) && ops[ops.size() - 2] == poll) {
      ops.back()->code = Opcode::Jump;
      ops.back()->edges.pop_back();
    }
    llvm::erase(ops, poll);
  }

  /// A guard that only some rounds reach may rely on the test that leads to it.
  bool is_likely_to_pass(const Op* op) const {
    if (!op->info().exits()) return true;
    if (is_in_every_round(op)) return true;
    if (op->info().failure != Failure::Exits || op->info().effect == Effect::Pure) return false;
    return llvm::none_of(op->operands, [&](const Op* operand) {
      const bool is_read_here = operand->block == op->block && !operand->is(Opcode::LoadLocal);
      return !is_read_here && operand->hint.is(Kind::Optional, Kind::Object, Kind::Number);
    });
  }

  void add_guard_head() {
    guards_ = function_.add_block();
    llvm::DenseMap<const Op*, Op*> copies;
    for (const Op* parameter : head_->parameters) {
      guards_->parameters.push_back(copies[parameter] = function_.copy(parameter));
    }
    const Op* start = starting_state(head_);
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

  void guard_stores(Block* block) {
    std::vector<Op*> ops;
    for (Op* op : block->ops) {
      if (is_store(op) && memory_.may_finalise(op)) {
        Op* guard = function_.make(Opcode::GuardQuietStore, op->operands, op->position);
        guard->number = op->number;
        guard->state = op->state;
        ops.push_back(guard);
        op->text = "quiet";
      }
      ops.push_back(op);
    }
    block->ops = std::move(ops);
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
