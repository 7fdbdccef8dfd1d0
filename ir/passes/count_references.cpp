// Places retains and releases.
//
// A borrowed value is retained only if it is needed after something that could free it. An owned
// value is moved into its last user if that takes ownership, and is released after it if not, which
// is when the interpreter would pop it. An operation that fails lists what to release in `cleanup`.
#include "ir/liveness.h"
#include "ir/memory.h"
#include "ir/passes/passes.h"
#include "ir/placeholders.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace py2cpp::ir {
namespace {

using Values = llvm::SmallSetVector<Op*, 4>;

/// The run time tells this many places apart. CPython passes any more in a tuple.
constexpr size_t most_given_operands = 31;

/// Whether unknown code may run while the operation is using its operands. An allocation counts,
/// since it may start the cycle collector.
bool runs_code(const Op* op) {
  const OpInfo& info = op->info();
  return (info.effect == Effect::Runs && !op->is(Opcode::KeepAlive)) || info.may_collect();
}

/// Of the operations that write. Nothing is borrowed from a list while it is flat.
bool frees_nothing(const Op* op) {
  // Once the GIL may be let go, other threads can free anything.
  if (is_array_op(op) || is_pause_op(op)) return !op->is(Opcode::GilStart);
  return op->is(Opcode::RangeAdvance, Opcode::AdvanceBefore, Opcode::TypedAdvance,
                Opcode::Enumerate, Opcode::Step, Opcode::ListAdd, Opcode::ListAppend,
                Opcode::BytesSet, Opcode::ViewSet, Opcode::Rebox, Opcode::ReboxAll);
}

bool overwrites(const Op* op, const Op* load) {
  return op->is(Opcode::Yield) ||
         (op->is(Opcode::StoreLocal, Opcode::ClearLocal, Opcode::AddToLocal) &&
          op->number == load->number);
}

/// Finds the borrowed values that need a reference of their own.
class Promotion {
 public:
  explicit Promotion(const Function& function)
      : liveness_(function, [](const Op* op) { return is_owned(op) || is_borrowed(op); }),
        rows_(find_rows(function)) {
    // Releasing a value that was promoted may in turn free what another borrows from.
    for (size_t known = SIZE_MAX; std::exchange(known, promoted_.size()) != promoted_.size();) {
      for (const Block* block : function.blocks) visit(block);
    }
  }

  bool contains(const Op* op) const { return promoted_.contains(op); }

 private:
  bool frees(const Op* dying) const {
    return (is_owned(dying) || contains(dying)) &&
           (has_finaliser(dying) || dying->is(Opcode::IndexedLoop));
  }

  /// Whether the operation may take a borrowed value from the object that holds it.
  bool endangers(const Op* op, const Op* value) const {
    // The dict that these read may be one of globals or of fields.
    if (value->is(Opcode::StepKey, Opcode::StepItem, Opcode::PeekKeywordDefault) &&
        op->is(Opcode::UpdateField, Opcode::InitField, Opcode::UpdateGlobal))
      return true;
    switch (op->code) {
      case Opcode::StoreLocal:
      case Opcode::ClearLocal:
        return !outlasts(value, op);
      case Opcode::UpdateField:
      case Opcode::InitField:
      case Opcode::UpdateGlobal:
        return names_constant(value->info()) && value->number == op->number;
      case Opcode::UpdateCell:
        return value->is(Opcode::PeekCell, Opcode::LoadCell);
      case Opcode::ListUpdateInt:
      case Opcode::ListUpdateWord:
      case Opcode::ListUpdateFloat:
      case Opcode::ListUpdateBool:
      case Opcode::StoreAt:
      case Opcode::Warm:
        return value->is(Opcode::ListAt, Opcode::PeekItem, Opcode::StepKey, Opcode::StepItem) &&
               !rows_.contains(value);
      case Opcode::PollAndTell:
        return llvm::is_contained(liveness_.live_in(way_after_pause(op)), value);
      default:
        return runs_code(op) || (op->info().effect == Effect::Writes && !frees_nothing(op));
    }
  }

  /// Those that the operation endangers, or all if there is none.
  void promote_heap_values(const ValueSet& live, const Op* cause = nullptr) {
    for (const Op* value : live) {
      if (!is_borrowed(value) || value->is(Opcode::LoadLocal) || value == cause) continue;
      if (!cause || endangers(cause, value)) promoted_.insert(value);
    }
  }

  void visit(const Block* block) {
    ValueSet live =
        liveness_.walk_back(block, [&](Op* op, const ValueSet& after) { visit(op, after); });
    bool frees_on_entry =
        llvm::any_of(block->parameters, [&](Op* op) { return !live.contains(op) && frees(op); });
    if (block->predecessors.size() == 1) {
      const Block* from = block->predecessors.front();
      for (Op* value : liveness_.live_out(from))
        frees_on_entry |= !live.contains(value) && frees(value);
    }
    if (frees_on_entry) promote_heap_values(live);
  }

  void visit(Op* op, const ValueSet& after) {
    if (op->type.is(Kind::State)) return;
    if (op->info().effect >= Effect::Allocates) promote_heap_values(after, op);
    bool frees_any = !after.contains(op) && frees(op);
    op->for_each_value_used(
        [&](Op* value) { frees_any |= !after.contains(value) && frees(value); });
    if (frees_any) promote_heap_values(after);

    for (const Op* value : after) {
      if (value->is(Opcode::LoadLocal) && overwrites(op, value)) promoted_.insert(value);
    }
    for (auto [index, operand] : llvm::enumerate(op->operands)) {
      bool is_at_risk = runs_code(op) && is_borrowed(operand) && !takes_operand(op, index);
      // In `s += s` the right operand must stop the left from growing in place.
      bool is_safe_local = operand->is(Opcode::LoadLocal) && !overwrites(op, operand);
      if (is_at_risk && !is_safe_local) promoted_.insert(operand);
    }
  }

  Liveness liveness_;
  llvm::DenseSet<const Op*> rows_;
  llvm::DenseSet<const Op*> promoted_;
};

void retain_promoted(const Module& module, Function& function) {
  Promotion promotion(function);
  llvm::DenseMap<Op*, Op*> retained;
  Rewriter rewriter(module, function);
  rewriter.run([&](Op* op) {
    op->for_each_input([&](Op*& input) {
      if (Op* owned = retained.lookup(input)) input = owned;
    });
    if (!promotion.contains(op)) return;
    rewriter.keep();
    Op* owned = rewriter.emit(Opcode::Retain, {op});
    owned->type = op->type;
    owned->state = nullptr;
    retained[op] = owned;
  });
}

/// Moves, copies and releases the owned values.
class Accountant {
 public:
  Accountant(const Module& module, Function& function)
      : module_(module), function_(function), liveness_(function, is_owned) {
    function.for_each_op([&](const Op* op) { places_.try_emplace(op, places_.size()); });
  }

  void run() {
    // Predecessors come first, bar merges, and nothing dies on the way into one of those.
    for (Block* block : function_.blocks) settle(block);
    function_.update_graph();
  }

 private:
  void settle(Block* block) {
    reversed_.clear();
    checked_ = block->terminator()->is(Opcode::Check) ? block->ops[block->ops.size() - 2] : nullptr;
    ValueSet live =
        liveness_.walk_back(block, [&](Op* op, const ValueSet& after) { settle(op, after); });

    Values dying = dying_in_.lookup(block);
    for (Op* parameter : llvm::reverse(block->parameters)) {
      if (is_owned(parameter) && !live.contains(parameter)) dying.insert(parameter);
    }
    release(dying, block->ops.front()->position);
    block->ops.assign(reversed_.rbegin(), reversed_.rend());
  }

  void settle(Op* op, const ValueSet& after) {
    if (op->type.is(Kind::State)) return reversed_.push_back(op);
    if (op->is(Opcode::Receiver) && is_owned(op->operands[1]) && !after.contains(op->operands[1])) {
      op->code = Opcode::TakeReceiver;
    }
    Values used;
    op->for_each_value_used([&](Op* value) {
      if (is_owned(value)) used.insert(value);
    });
    Values moved;
    std::vector<Op*> copies = take_ownership(op, after, moved);

    Values dying;
    auto in_order = llvm::to_vector(used);
    if (module_.drops_last_operand_first(op->code)) std::reverse(in_order.begin(), in_order.end());
    for (Op* value : in_order) {
      if (!after.contains(value) && !moved.contains(value)) dying.insert(value);
    }
    if (op->is(Opcode::Yield)) dying.clear();  // The frame has them.
    if (op->info().exits() || (op->info().raises() && op != checked_)) {
      list_cleanup(op, after, op->info().exits() ? used : dying);
    }
    if (is_owned(op) && !after.contains(op) && op != checked_) dying.insert(op);

    if (op == checked_ || op->is(Opcode::Branch)) {
      release_on_edges(op, after, dying);
    } else {
      release(dying, op->position, op);
    }
    if (!op->is(Opcode::KeepAlive)) reversed_.push_back(op);
    llvm::append_range(reversed_, llvm::reverse(copies));
  }

  /// Gives each operand that the operation takes over a reference: its own, or else a new one.
  std::vector<Op*> take_ownership(Op* op, const ValueSet& after, Values& moved) {
    Values lent;
    for (auto [index, operand] : llvm::enumerate(op->operands)) {
      if (!takes_operand(op, index)) lent.insert(operand);
    }
    if (op->is(Opcode::Yield)) lent.insert(op->state->operands.begin(), op->state->operands.end());

    std::vector<Op*> copies;
    auto take = [&](Op*& value) {
      if (!value->type.is_counted()) return;
      if (is_owned(value) && !after.contains(value) && !lent.contains(value) && moved.insert(value))
        return;
      value = copies.emplace_back(copy_of(value, op));
    };
    for (auto [index, operand] : llvm::enumerate(op->operands)) {
      if (takes_operand(op, index)) take(operand);
    }
    for (Edge& edge : op->edges) llvm::for_each(edge.arguments, take);
    if (hands_over_arguments(op)) llvm::append_range(copies, give_temporaries(op, after, moved));
    return copies;
  }

  /// Hands over the arguments that nothing else needs, where their death could be seen.
  std::vector<Op*> give_temporaries(Op* call, const ValueSet& after, Values& moved) {
    std::vector<Op*> gifts;
    if (call->operands.size() > most_given_operands) return gifts;
    for (Op*& argument : llvm::drop_begin(call->operands)) {
      if (!is_owned(argument) || !has_finaliser(argument) || after.contains(argument)) continue;
      if (!moved.insert(argument)) gifts.insert(gifts.begin(), argument = copy_of(argument, call));
      argument = gifts.emplace_back(function_.make(Opcode::Give, {argument}, call->position));
    }
    return gifts;
  }

  Op* copy_of(Op* value, const Op* user) {
    Op* copy = function_.make(Opcode::Retain, {value}, user->position);
    copy->type = value->type;
    return copy;
  }

  /// By place, since an operation's id says only when some pass made it.
  void add_newest_first(Values& held, const ValueSet& values) const {
    auto sorted = llvm::to_vector(values);
    llvm::sort(sorted, [&](Op* a, Op* b) { return places_.lookup(a) > places_.lookup(b); });
    held.insert(sorted.begin(), sorted.end());
  }

  /// The operands go first and the rest from the newest, as the interpreter's stack would.
  void list_cleanup(Op* op, const ValueSet& after, Values held) const {
    add_newest_first(held, after);
    held.remove(op);
    if (op->state) op->state->for_each_value_handed_over([&](Op* value) { held.remove(value); });
    op->cleanup.assign(held.begin(), held.end());
  }

  void release_on_edges(Op* op, const ValueSet& after, const Values& dying) {
    for (auto [index, edge] : llvm::enumerate(op->block->edges())) {
      Values held = dying;
      add_newest_first(held, after);
      if (is_owned(op)) held.insert(op);
      if (index == 1) held.remove(op);  // It raised, and so gave nothing.
      held.remove_if([&](Op* value) { return liveness_.live_in(edge.target).contains(value); });
      dying_in_[edge.target] = std::move(held);
    }
  }

  /// What `after` has borrowed from these values is retained before they go.
  void release(const Values& values, Position position, const Op* after = nullptr) {
    if (values.empty()) return;
    bool is_retained = !reversed_.empty() && reversed_.back()->is(Opcode::Retain) &&
                       reversed_.back()->operands[0] == after && is_borrowed(after);
    reversed_.insert(reversed_.end() - (is_retained ? 1 : 0),
                     function_.make(Opcode::Release, values.getArrayRef(), position));
  }

  const Module& module_;
  Function& function_;
  Liveness liveness_;
  llvm::DenseMap<const Op*, size_t> places_;
  llvm::DenseMap<const Block*, Values> dying_in_;
  const Op* checked_ = nullptr;
  std::vector<Op*> reversed_;
};

}  // namespace

void count_references(const Module& module, Function& function) {
  retain_promoted(module, function);
  Accountant(module, function).run();
}

}  // namespace py2cpp::ir
