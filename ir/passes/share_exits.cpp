// Lets the guards of one statement exit to its start, while nothing has been done that could not
// be done again. There are then fewer exits, and intermediate values need not be kept for them.
#include "ir/passes/passes.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// Whether holding on to the earlier state's stack would put off some object's death.
bool outlives(const Op* earlier, const Op* later) {
  return llvm::any_of(llvm::drop_begin(earlier->operands), [&](Op* value) {
    return is_owned(value) && has_finaliser(value) && !llvm::is_contained(later->operands, value);
  });
}

}  // namespace

void share_exits(const Module& /*module*/, Function& function) {
  for (const Block* block : function.blocks) {
    Op* shared = nullptr;
    for (Op* op : block->ops) {
      if (op->is(Opcode::State)) {
        // Statistics name the line that an exit resumes at.
        if (!shared || shared->position.line != op->position.line || outlives(shared, op))
          shared = op;
      } else if (op->state && shared && !op->is(Opcode::Yield)) {
        op->state = shared;
      }
      if (!op->info().repeatable()) shared = nullptr;
    }
  }
}

}  // namespace py2cpp::ir
