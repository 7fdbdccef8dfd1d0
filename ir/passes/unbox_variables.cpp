// Takes numbers out of the frame. A version of a local that is unboxed is replaced by the machine
// value itself, and so is a block parameter; each load then boxes, which cancels the use's unbox.
#include "ir/dtypes.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// Chooses the stores and block parameters to unbox.
class Choice {
 public:
  explicit Choice(const Function& function) : function_(function), users_(function) {
    while (for_each_candidate(&Choice::add_if_worthwhile)) {
    }
    while (for_each_candidate(&Choice::remove_if_impossible)) {
    }
  }

  /// `never` for what stays an object.
  Type machine_type(const Op* op) const { return chosen_.lookup(op); }

 private:
  struct Uses {
    bool as_number = false;
    bool as_object = false;
  };

  bool for_each_candidate(bool (Choice::*visit)(const Op*)) {
    bool changed = false;
    function_.for_each_op([&](const Op* op) {
      bool is_merge = op->is(Opcode::Parameter) && op->block->id != 0;
      // A frame starts with the arguments that are objects.
      if (!is_merge && (!op->is(Opcode::StoreLocal) || stores_argument(op))) return;
      if (op->type.is(Kind::Unbound) || !op->type.is_object() || function_.is_pinned(op->number))
        return;
      changed |= (this->*visit)(op);
    });
    return changed;
  }

  static llvm::SmallVector<std::pair<const Op*, const Op*>> inputs_of(const Op* op) {
    if (op->is(Opcode::StoreLocal)) return {{op->operands[0], op->state}};
    size_t index = llvm::find(op->block->parameters, op) - op->block->parameters.begin();
    llvm::SmallVector<std::pair<const Op*, const Op*>> inputs;
    for (const Block* from : op->block->predecessors) {
      inputs.emplace_back(Block::incoming(from, index), from->terminator()->state);
    }
    return inputs;
  }

  /// The machine value that is at hand for this object or version, with no guard.
  Type computed(const Op* value) const {
    if (value->is(Opcode::Box, Opcode::BoxBool)) return value->operands[0]->type;
    return machine_type(value->is(Opcode::LoadLocal) ? value->operands[0] : value);
  }

  bool is_at_hand(const Op* value, Type machine) const {
    return computed(value) == machine || can_mix(computed(value), machine);
  }

  /// An argument or a result that is annotated `bool` is too often something else that has a truth.
  static bool is_predicted_item(const Op* op) {
    return op->is(Opcode::StoreLocal) && op->hint.is(Kind::Bool) &&
           op->operands[0]->is(Opcode::PeekItem, Opcode::StepItem, Opcode::ListAt);
  }

  /// Whether the stored value only goes on to a merge that has it unboxed.
  bool is_carried_unboxed(const Op* store) const {
    const Op* jump = users_.only(store);
    if (!jump || !jump->is(Opcode::Jump)) return false;
    const Edge& edge = jump->edges.front();
    const size_t index = llvm::find(edge.arguments, store) - edge.arguments.begin();
    const Type machine = machine_type(edge.target->parameters[index]);
    return !machine.is(Kind::Never) && machine == store->hint.unboxed();
  }

  Uses uses_of(const Op* op) const {
    Uses uses = {.as_number = op->is(Opcode::StoreLocal) && is_carried_unboxed(op)};
    auto note = [&](const Op* user) {
      // A return boxes only once.
      if (user->is(Opcode::KeepAlive, Opcode::Return)) return;
      if (user->is(Opcode::StoreLocal) && is_carried_unboxed(user)) return;
      bool unboxes = is_unboxing(user) || (user->is(Opcode::Truth, Opcode::PeekTruth) &&
                                           (op->type.is(Kind::Bool) || is_predicted_item(op)));
      (unboxes ? uses.as_number : uses.as_object) = true;
    };
    for (const Op* user : users_.of(op)) {
      if (user->is(Opcode::LoadLocal)) llvm::for_each(users_.of(user), note);
      if (!is_version(op)) note(user);
    }
    return uses;
  }

  bool is_constant(const Op* value) const {
    const Op* source = value->is(Opcode::StoreLocal) ? value->operands[0] : value;
    return source->is(Opcode::Constant) && !source->type.unboxed().is(Kind::Never);
  }

  bool is_stored_unboxed(const Op* value) const {
    const Op* user = users_.only(value);
    return user && user->is(Opcode::StoreLocal) && chosen_.contains(user);
  }

  bool add_if_worthwhile(const Op* op) {
    if (chosen_.contains(op)) return false;
    auto inputs = inputs_of(op);
    Type machine = op->is(Opcode::StoreLocal) ? computed(op->operands[0]) : Kind::Never;
    if (machine.is(Kind::Never)) machine = op->hint.unboxed();
    if (machine.is(Kind::Never)) return false;

    Uses uses = uses_of(op);
    // Two boxes of one character may be two strings, which `is` could tell apart.
    if (machine.is(Kind::CodePoint) && (uses.as_object || !op->is(Opcode::StoreLocal)))
      return false;
    bool is_computed =
        llvm::any_of(inputs, [&](auto input) { return is_at_hand(input.first, machine); });
    // As in `1 if found else 0`, for a store that is unboxed.
    is_computed |= op->number < 0 && is_stored_unboxed(op) &&
                   llvm::all_of(inputs, [&](auto input) { return is_constant(input.first); });
    bool is_literal = op->is(Opcode::StoreLocal) && is_constant(op);
    if (!is_computed && (uses.as_object || !(uses.as_number || is_literal))) return false;
    chosen_[op] = machine;
    return true;
  }

  bool remove_if_impossible(const Op* op) {
    Type machine = machine_type(op);
    if (machine.is(Kind::Never)) return false;
    auto can_pass = [&](std::pair<const Op*, const Op*> input) {
      auto [value, state] = input;
      if (is_at_hand(value, machine)) return true;
      if (value->is(Opcode::Constant) && value->type.unboxed() == machine && !machine.is(Kind::F64))
        return true;
      // What a generator keeps in its frame would only be boxed again at the next yield.
      return state && !value->is(Opcode::FrameLocal);
    };
    return !llvm::all_of(inputs_of(op), can_pass) && chosen_.erase(op);
  }

  const Function& function_;
  Users users_;
  llvm::DenseMap<const Op*, Type> chosen_;
};

class Unboxer {
 public:
  Unboxer(const Module& module, Function& function)
      : function_(function), choice_(function), rewriter_(module, function) {}

  void run() {
    function_.for_each_op([&](Op* op) {
      if (op->is(Opcode::Parameter)) retype(op);
    });
    rewriter_.run([&](Op* op) { visit(op); });
    for (Block* block : function_.blocks) {
      for (Op*& parameter : block->parameters) {
        if (Op* unboxed = stack_entries_.lookup(parameter)) parameter = unboxed;
      }
    }
    function_.update_graph();
  }

 private:
  void retype(Op* parameter) {
    Type machine = choice_.machine_type(parameter);
    if (machine.is(Kind::Never)) return;
    if (parameter->number < 0) {
      Op* unboxed = function_.make(Opcode::Parameter, {}, parameter->position);
      unboxed->number = -1;
      stack_entries_[parameter] = unboxed;
      parameter = unboxed;
    }
    parameter->type = machine;
    parameter->variable = static_cast<int>(parameter->number);
  }

  void visit(Op* op) {
    if (Op* unboxed = stack_entries_.lookup(op)) {
      op->replacement = rewriter_.box(unboxed);
    } else if (op->is(Opcode::LoadLocal) && op->operands[0]->type.is_machine()) {
      rewriter_.replace(rewriter_.box(op->operands[0]));
    } else if (op->is(Opcode::StoreLocal)) {
      store(op);
    } else if (op->is(Opcode::Jump)) {
      pass_arguments(op->edges.front());
    } else if (op->is(Opcode::Return) && function_.result_type.is(Kind::Result)) {
      Op* known = rewriter_.known_unboxed(op->operands[0], function_.result_type.argument(0));
      if (known) op->operands[0] = known;
    }
  }

  Op* unbox_for(int64_t slot, Op* object, Type machine) {
    Op* value = rewriter_.unbox(object, machine, /*keeps_identity=*/true);
    if (value->variable < 0) value->variable = static_cast<int>(slot);
    return value;
  }

  void store(Op* op) {
    Type machine = choice_.machine_type(op);
    if (machine.is(Kind::Never)) return;
    Op* value = unbox_for(op->number, op->operands[0], machine);
    rewriter_.emit(Opcode::ClearLocal, {}, op->number, "stale");
    rewriter_.replace(value);
  }

  // All guards come before any store, which an exit would repeat.
  void pass_arguments(Edge& edge) {
    for (auto [argument, parameter] : llvm::zip_equal(edge.arguments, edge.target->parameters)) {
      Type machine = choice_.machine_type(parameter);
      if (machine.is(Kind::Never) || argument->type == machine) continue;
      Op* object = rewriter_.box(argument);
      if (object == argument && parameter->number >= 0) {
        object = rewriter_.emit(Opcode::LoadLocal, {argument}, parameter->number);
      }
      argument = unbox_for(parameter->number, object, machine);
    }
    for (auto [argument, parameter] : llvm::zip_equal(edge.arguments, edge.target->parameters)) {
      if (argument->type.is_machine() && choice_.machine_type(parameter).is(Kind::Never)) {
        argument = rewriter_.emit(Opcode::StoreLocal, {rewriter_.box(argument)}, parameter->number);
      }
    }
  }

  Function& function_;
  Choice choice_;
  Rewriter rewriter_;
  llvm::DenseMap<const Op*, Op*> stack_entries_;  ///< The machine parameter for each object one.
};

}  // namespace

void unbox_variables(const Module& module, Function& function) { Unboxer(module, function).run(); }

}  // namespace py2cpp::ir
