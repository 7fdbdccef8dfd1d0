// Keeps each NaN one object. `x in [x]` holds for a NaN only by identity, so a computed float that
// could be boxed twice is tested where it is made, and the interpreter makes it again if need be.
// Floats from objects and from callers have been tested already.
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool stores(const Op* user) {
  return user->is(Opcode::Box, Opcode::MakeInstance, Opcode::MakeTuple) ||
         user->info().effect == Effect::Writes;
}
bool passes_on(const Op* user) {
  return user->is(Opcode::CallDirect, Opcode::Dispatch, Opcode::Construct, Opcode::FloatMin,
                  Opcode::FloatMax, Opcode::NpMix);
}

bool may_make_nan(const Op* op) {
  return !op->is(Opcode::Parameter, Opcode::UnboxNonNan, Opcode::IntToFloat, Opcode::FloatOfInt,
                 Opcode::FloatOfWord, Opcode::IntTrueDiv, Opcode::ComplexPart, Opcode::ComplexAbs,
                 Opcode::FloatMin, Opcode::FloatMax, Opcode::ItemsCurrent) &&
         op->info().effect != Effect::Constant;
}

/// The floats that an exit may box while some other object has their value.
llvm::DenseSet<const Op*> find_held_after_boxing(const Function& function) {
  llvm::DenseSet<const Op*> boxed;
  llvm::DenseSet<const Op*> held;
  function.for_each_op([&](Op* op) {
    if (op->state && (op->info().exits() || op->is(Opcode::Yield))) {
      // What goes to the interpreter as it is gets one box, and each unmade object has its own.
      llvm::SmallDenseMap<const Op*, int> inside_unmade;
      llvm::SmallDenseSet<const Op*> direct;
      op->state->for_each_value_used([&](const Op* value) { ++inside_unmade[value]; });
      op->state->for_each_value_handed_over([&](const Op* value) {
        --inside_unmade[value];
        direct.insert(value);
      });
      for (auto [value, count] : inside_unmade) {
        if (boxed.contains(value) || count + direct.count(value) > 1) held.insert(value);
      }
    }
    if (stores(op)) boxed.insert(op->operands.begin(), op->operands.end());
  });
  return held;
}

llvm::DenseSet<const Op*> find_exposed(const Function& function) {
  Users users(function);
  llvm::DenseSet<const Op*> exposed = find_held_after_boxing(function);
  std::vector<const Op*> pending;
  function.for_each_op([&](const Op* value) {
    if (!value->type.is(Kind::F64)) return;
    llvm::ArrayRef<Op*> all = users.of(value);
    bool is_boxed_at_once = all.size() == 1 && all[0]->block == value->block && may_make_nan(value);
    if (llvm::any_of(all, passes_on) || (llvm::any_of(all, stores) && !is_boxed_at_once))
      exposed.insert(value);
    if (exposed.contains(value)) pending.push_back(value);
  });
  while (!pending.empty()) {
    const Op* value = pending.back();
    pending.pop_back();
    if (!value->is(Opcode::Parameter)) continue;
    size_t index = llvm::find(value->block->parameters, value) - value->block->parameters.begin();
    for (const Block* predecessor : value->block->predecessors) {
      const Op* source = Block::incoming(predecessor, index);
      if (exposed.insert(source).second) pending.push_back(source);
    }
  }
  return exposed;
}

}  // namespace

void guard_nans(const Module& module, Function& function) {
  llvm::DenseSet<const Op*> exposed = find_exposed(function);
  Rewriter rewriter(module, function);
  rewriter.run([&](Op* op) {
    if (!op->type.is(Kind::F64) || !exposed.contains(op) || !may_make_nan(op)) return;
    rewriter.keep();
    rewriter.emit(Opcode::GuardNotNan, {op});
  });
}

}  // namespace py2cpp::ir
