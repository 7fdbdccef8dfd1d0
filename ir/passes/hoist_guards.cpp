// Checks once what a quiet loop would check in every round. A loop is quiet if the only unknown
// code that it runs is the signal handlers and threads that its polls make way for.
//
// The guards move to a new head before the loop, and exit to the loop's start. A poll that let
// something run goes back there, so the loop is guarded again.
#include "ir/dominators.h"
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
  Hoister(Function& function, const Memory& memory, const Dominators& dominators,
          std::vector<Block*> body)
      : function_(function),
        memory_(memory),
        dominators_(dominators),
        body_(std::move(body)),
        head_(body_.front()) {}

  void run() {
    if (!starting_state(head_) || !find_latches() || !is_quiet()) return;
    for (const Block* block : body_) {
      for (Op* op : block->ops) {
        if (is_invariant(op) && is_likely_to_pass(op)) invariant_.push_back(op);
      }
    }
    if (llvm::none_of(invariant_, [](const Op* op) { return op->info().exits(); })) return;
    add_guard_head();
    for (auto [latch, poll] : latches_) guard_again_after_pause(latch, poll);
    for (Block* block : body_) guard_stores(block);
  }

 private:
  bool contains(const Block* block) const { return llvm::is_contained(body_, block); }

  /// Each has its poll in it, or just before it if a handler is watching.
  bool find_latches() {
    for (Block* from : head_->predecessors) {
      if (!contains(from)) continue;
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
    for (const Block* block : body_) {
      for (const Op* op : block->ops) {
        const bool is_own_poll = llvm::is_contained(llvm::make_second_range(latches_), op);
        if (!is_own_poll && !(is_store(op) && op->state)) changes_.add(memory_.changes_of(op));
      }
    }
    return !changes_.everything;
  }

  bool is_outside(const Op* value) const {
    return !contains(value->block) || llvm::is_contained(invariant_, value);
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

  /// A guard that only some rounds reach may rely on the test that leads to it.
  bool is_likely_to_pass(const Op* op) const {
    if (!op->info().exits()) return true;
    auto is_behind = [&](const auto& latch) {
      return dominators_.dominates(op->block, latch.first);
    };
    if (llvm::all_of(latches_, is_behind)) return true;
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
      guards_->ops.push_back(op);
    }
    for (const Block* from : head_->predecessors) {
      if (!contains(from)) from->edges().front().target = guards_;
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
  std::vector<Block*> body_;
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
    Hoister(function, memory, dominators, std::move(body)).run();
  }
  function.update_graph();
}

}  // namespace py2cpp::ir
