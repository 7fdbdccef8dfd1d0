// Grades operations by their effects. The exceptions are those whose effect overstates their cost.
#include "emit/report/work.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::report {
namespace {

using ir::Effect;
using ir::Op;
using ir::Opcode;

/// These may run code only through a finaliser or a signal, or are the first half of a call.
bool is_bookkeeping(const Op* op) {
  return op->is(Opcode::StoreLocal, Opcode::ClearLocal, Opcode::KeepAlive, Opcode::Release,
                Opcode::Poll, Opcode::PollAndTell, Opcode::FinishSteps, Opcode::Give,
                Opcode::LoadMethod, Opcode::LoadOverridden, Opcode::Receiver, Opcode::TakeReceiver,
                Opcode::Resumed, Opcode::Sent, Opcode::TakeItem, Opcode::TakeResult);
}

/// These only tidy up after an exception, often in a handler that the source does not show.
bool is_cleanup(const Op* op) { return op->is(Opcode::Reraise, Opcode::PopException); }

/// A typed loop allocates only at an exit, and a literal is boxed to start a variable off.
/// A constant that is called is the hook with which a module's loop starts.
bool costs_next_to_nothing(const Op* op) {
  if (!op->is(Opcode::Box, Opcode::Call)) return op->is(Opcode::CountLoop, Opcode::IndexedLoop);
  const Op* value = op->operands[0];
  if (value->is(Opcode::Retain)) value = value->operands[0];
  return value->info().effect == Effect::Constant;
}

/// These may run code, but what they do does not depend on a type that is unknown.
bool is_undispatched(const Op* op) {
  return op->is(Opcode::Construct, Opcode::ListSet, Opcode::PackedSet, Opcode::SetListSlice,
                Opcode::CopySlice, Opcode::StoreCell, Opcode::DeleteCell, Opcode::LoadGlobal,
                Opcode::StoreGlobal, Opcode::DeleteGlobal, Opcode::Yield, Opcode::Raise,
                Opcode::Caught, Opcode::GetIter, Opcode::Iterate, Opcode::IterateObject,
                Opcode::BuildDict, Opcode::BuildKeyedDict, Opcode::BuildSet);
}

}  // namespace

llvm::StringRef name_of(Grade grade) {
  return grade == Grade::Native ? "native" : grade == Grade::Object ? "object" : "generic";
}

Grade grade_of(const Op* op) {
  if (is_bookkeeping(op) || is_cleanup(op) || costs_next_to_nothing(op) ||
      op->is(Opcode::CallDirect, Opcode::Dispatch, Opcode::ForeignCall)) {
    return Grade::Native;
  }
  const ir::OpInfo& info = op->info();
  if (info.effect == Effect::Runs) return is_undispatched(op) ? Grade::Object : Grade::Generic;
  const bool makes_object = info.effect == Effect::Allocates || info.result.starts_with("new");
  return makes_object || (info.effect == Effect::Writes && info.raises()) ? Grade::Object
                                                                          : Grade::Native;
}

// A number that goes back into its variable is boxed at the end of the block, on some other line.
ir::Position position_of(const Op* op) {
  if (!op->is(Opcode::Box) || op->operands[0]->is(Opcode::Parameter)) return op->position;
  const Op* number = op->operands[0];
  const bool goes_back = llvm::any_of(op->block->ops, [&](const Op* user) {
    return user->is(Opcode::StoreLocal) && user->operands[0] == op &&
           user->number == number->variable;
  });
  return goes_back ? number->position : op->position;
}

Work work_of(const ir::Function& function) {
  Work work;
  function.for_each_op([&](const Op* op) {
    if (grade_of(op) == Grade::Native || position_of(op).line <= 0) return;
    const Op*& worst = work[position_of(op).offset];
    if (!worst || grade_of(op) >= grade_of(worst)) worst = op;
  });
  return work;
}

}  // namespace py2cpp::emit::report
