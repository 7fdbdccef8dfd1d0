// Checks the work of count-references: on every path, each owned reference is given up exactly once
// and is not used afterwards, and no borrowed one is used once its holder may have let it go.
#include "ir/liveness.h"
#include "ir/memory.h"
#include "ir/values.h"
#include "ir/verifier_checks.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir::verifier {
namespace {

/// Nothing before count-references makes any of these.
bool counts_references(const Function& function) {
  bool found = false;
  function.for_each_op([&](const Op* op) {
    found |= op->is(Opcode::Retain, Opcode::Release) || !op->cleanup.empty();
  });
  return found;
}

/// Walks forwards with the references that are held.
class Ledger {
 public:
  explicit Ledger(const Function& function)
      : function_(function), on_entry_(function.blocks.size()) {}

  Finding run() {
    for (const Block* block : function_.blocks) {
      visit(*block);
      if (fault_) break;
    }
    return fault_;
  }

 private:
  void visit(const Block& block) {
    held_ = on_entry_[block.id].value_or(ValueSet());
    for (Op* parameter : block.parameters) acquire(parameter);

    const bool is_checked = block.terminator()->is(Opcode::Check);
    Op* checked = is_checked ? block.ops[block.ops.size() - 2] : nullptr;
    for (Op* op : block.ops) {
      if (!op->type.is(Kind::State)) step(*op, op == checked);
    }
    leave(*block.terminator(), checked);
  }

  void step(Op& op, bool is_checked) {
    op_ = &op;
    op.for_each_value_used([&](Op* value) {
      if (is_owned(value) && !held_.contains(value))
        fail("it uses a reference that was given up", value);
    });
    // An exit leaves the operands alone, but raising consumes them.
    if (op.info().exits()) give_up_all(held_, "when it exits");
    for (auto [index, operand] : llvm::enumerate(op.operands)) {
      if (takes_operand(&op, index)) give_up(held_, operand);
    }
    if (op.info().raises() && !is_checked) give_up_all(held_, "when it raises");
    if (op.is(Opcode::Yield)) give_up_all(std::exchange(held_, {}), "when it suspends");
    acquire(&op);
  }

  void leave(const Op& terminator, Op* checked) {
    if (terminator.edges.empty()) give_up_all(held_, "when it leaves");
    for (auto [index, edge] : llvm::enumerate(terminator.edges)) {
      ValueSet passed = held_;
      for (Op* argument : edge.arguments) give_up(passed, argument);
      if (checked && index == 1) passed.erase(checked);
      arrive(*edge.target, std::move(passed));
    }
  }

  void arrive(const Block& target, ValueSet held) {
    std::optional<ValueSet>& expected = on_entry_[target.id];
    if (!expected) {
      expected = std::move(held);
      return;
    }
    std::vector<Op*> odd;
    std::ranges::set_symmetric_difference(held, *expected, std::back_inserter(odd), ById());
    if (!odd.empty()) fail("the paths to its target disagree on holding a reference", odd.front());
  }

  void acquire(Op* value) {
    if (is_owned(value)) held_.insert(value);
  }

  void give_up(ValueSet& held, Op* value) {
    if (!value->type.is_counted() || held.erase(value) != 0) return;
    fail(is_owned(value) ? "it gives up a reference twice"
                         : "it gives up a reference that is not owned",
         value);
  }

  /// The interpreter or the frame takes what is in the state, and the cleanup must have the rest.
  void give_up_all(ValueSet held, const std::string& when) {
    if (op_->state) op_->state->for_each_value_handed_over([&](Op* value) { held.erase(value); });
    for (Op* value : op_->cleanup) give_up(held, value);
    if (!held.empty()) fail(when + " it leaks a reference", *held.begin());
  }

  void fail(std::string message, const Op* value) {
    if (!fault_) fault_ = {std::move(message), op_, value};
  }

  const Function& function_;
  std::vector<std::optional<ValueSet>> on_entry_;
  ValueSet held_;
  const Op* op_ = nullptr;
  Finding fault_;
};

/// Whether the operation can free an object that it was not given.
bool may_free_others(const Op& op) {
  if (op.is(Opcode::Release)) return llvm::any_of(op.operands, has_finaliser);
  return op.info().effect == Effect::Runs;
}

/// Only its own function's code changes a local.
bool endangers(const Op& op, const Op& borrowed) {
  if (!borrowed.is(Opcode::LoadLocal)) return may_free_others(op) && !outlasts(&borrowed, &op);
  const bool writes = op.is(Opcode::StoreLocal, Opcode::ClearLocal, Opcode::AddToLocal);
  return op.is(Opcode::Yield) || (writes && op.number == borrowed.number);
}

/// An assignment to its local may free an argument.
Finding check_arguments_in_use(const Function& function) {
  Finding fault;
  function.for_each_op([&](Op* op) {
    op->for_each_value_used([&](const Op* value) {
      if (is_argument(value) && value->type.is_object() && !function.locals[value->number].lent) {
        fault = {"it uses an argument that only its local holds", op, value};
      }
    });
  });
  return fault;
}

Finding check_borrowing(const Function& function) {
  const Liveness liveness(function, is_borrowed);
  Finding fault;
  for (const Block* block : function.blocks) {
    liveness.walk_back(block, [&](Op* op, const ValueSet& live_after) {
      for (const Op* borrowed :
           op->is(Opcode::PollAndTell) ? liveness.live_in(way_after_pause(op)) : live_after) {
        if (!endangers(*op, *borrowed)) continue;
        fault = {"it may free a borrowed reference that is used later", op, borrowed};
      }
    });
    if (fault) break;
  }
  return fault;
}

}  // namespace

Finding check_ownership(const Function& function, const Module& /*module*/) {
  if (Finding fault = Ledger(function).run()) return fault;
  if (Finding fault = check_arguments_in_use(function)) return fault;
  return check_borrowing(function);
}

Finding check_ownership_if_counted(const Function& function, const Module& module) {
  return counts_references(function) ? check_ownership(function, module) : Finding();
}

}  // namespace py2cpp::ir::verifier
