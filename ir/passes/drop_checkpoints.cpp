// Takes the state from every operation that has turned out not to exit.
#include "ir/passes/passes.h"

namespace py2cpp::ir {

void drop_checkpoints(const Module& /*module*/, Function& function) {
  function.for_each_op([](Op* op) {
    if (!op->info().exits() && !op->is(Opcode::Yield)) op->state = nullptr;
  });
}

}  // namespace py2cpp::ir
