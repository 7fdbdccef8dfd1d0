// Keeps each NaN that is a NumPy scalar one object, as guard-nans does for Python's.
//
// Arrays often hold NaNs, so this exits on fewer: only where a value is boxed while it, or one that
// may be a copy of it, is still needed.
#include "ir/dtypes.h"
#include "ir/liveness.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

using Sources = llvm::DenseSet<Op*>;

bool is_numpy_float(const Op* op) { return op->type.is_machine() && has_float_dtype(op->type); }

/// The operations that may have made the value, which has only been passed on since.
Sources sources_of(Op* value) {
  Sources seen;
  Sources sources;
  llvm::SmallVector<Op*> pending = {value};
  while (!pending.empty()) {
    Op* op = pending.pop_back_val();
    if (!is_numpy_float(op) || op->is(Opcode::NpUnboxNonNan) || !seen.insert(op).second) continue;
    if (op->is(Opcode::NpMix, Opcode::NpSelect)) {
      llvm::append_range(pending, op->operands);
    } else if (op->is(Opcode::Parameter)) {
      const size_t index = llvm::find(op->block->parameters, op) - op->block->parameters.begin();
      for (const Block* from : op->block->predecessors)
        pending.push_back(Block::incoming(from, index));
    } else {
      sources.insert(op);
    }
  }
  return sources;
}

/// An exit makes a box for each value, however they are related, and one inside each unmade object.
void note_handed_over(Op* state, Sources& exposed) {
  llvm::SmallVector<Op*> boxed;
  state->for_each_value_used([&](Op* value) {
    if (is_numpy_float(value)) boxed.push_back(value);
  });
  llvm::SmallDenseSet<Op*> direct;
  state->for_each_value_handed_over([&](Op* value) {
    if (is_numpy_float(value) && !direct.insert(value).second)
      boxed.erase(llvm::find(boxed, value));
  });
  Sources seen;
  for (Op* value : boxed) {
    for (Op* source : sources_of(value)) {
      if (!seen.insert(source).second) exposed.insert(source);
    }
  }
}

Sources find_exposed_sources(const Function& function) {
  Sources exposed;
  const Liveness liveness(function, is_numpy_float);
  for (const Block* block : function.blocks) {
    liveness.walk_back(block, [&](Op* op, const ValueSet& after) {
      if (op->is(Opcode::Yield)) note_handed_over(op->state, exposed);
      if (!op->is(Opcode::Box) || !is_numpy_float(op->operands[0])) return;
      const Sources boxed = sources_of(op->operands[0]);
      for (Op* live : after) {
        for (Op* source : sources_of(live)) {
          if (boxed.contains(source)) exposed.insert(source);
        }
      }
    });
  }
  return exposed;
}

}  // namespace

void guard_numpy_nans(const Module& module, Function& function) {
  if (!uses_numpy(function)) return;
  const Sources exposed = find_exposed_sources(function);
  const Users users(function);
  Rewriter rewriter(module, function);
  rewriter.run([&](Op* op) {
    if (!exposed.contains(op)) return;
    if (op->is(Opcode::NpItem)) {
      for (Op* user : users.of(op->operands[0])) {
        if (user->is(Opcode::NpAdvance)) user->number = 1;
      }
      return;
    }
    rewriter.keep();
    rewriter.emit(Opcode::NpGuardNotNan, {op});
  });
}

}  // namespace py2cpp::ir
