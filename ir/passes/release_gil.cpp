// Lets other threads run during a nest of loops that touches only numbers and the items of arrays.
//
// The nest counts its rounds, and lets go of the GIL once there have been many. It takes it back
// for its pauses, and on every way out: the `gil` is an owned value, which count-references
// releases.
#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "ir/passes/passes.h"
#include "ir/passes/pauses.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace py2cpp::ir {
namespace {

bool needs_no_gil(const Op* op) {
  if (op->type.is(Kind::State) || op->info().effect == Effect::Constant) return true;
  if (op->is(Opcode::LoadLocal, Opcode::KeepAlive, Opcode::NpAdvance, Opcode::NpItem,
             Opcode::ItemNumber))
    return true;
  auto is_counted = [](const Op* value) { return value->type.is_counted(); };
  if (is_counted(op) || llvm::any_of(op->operands, is_counted)) return false;
  // Another thread may be changing a header's objects.
  auto is_machine = [](const Op* value) { return value->type.is_machine(); };
  if (op->is(Opcode::ForeignCompute)) return llvm::all_of(op->operands, is_machine);
  return op->info().effect == Effect::Pure ||
         op->is(Opcode::Jump, Opcode::Branch, Opcode::WorkIsPending, Opcode::CountLoop,
                Opcode::RangeLoop, Opcode::RangeAdvance, Opcode::RangeItem, Opcode::GuardNotNan,
                Opcode::NpGuardNotNan, Opcode::NpRead, Opcode::NpWrite);
}

class GilReleaser {
 public:
  explicit GilReleaser(Function& function)
      : function_(function), dominators_(function), loops_(function, dominators_) {}

  void run() {
    if (!loops_.is_reducible()) return;
    llvm::SmallVector<const Block*> released;
    for (Block* head : function_.blocks) {
      auto is_around = [&](const Block* outer) { return loops_.contains(outer, head); };
      if (!loops_.is_head(head) || llvm::any_of(released, is_around)) continue;
      if (release(InnerLoop(loops_.body_of(head, function_)))) released.push_back(head);
    }
  }

 private:
  bool release(const InnerLoop& nest) {
    const std::vector<Op*> tests = nest.ops_that(is_pause_test);
    const InnerLoop working = without_pauses(nest, dominators_);
    if (!nest.preheader() || !find_arrays(working.body())) return false;

    Op* gil = insert_last(nest.preheader(), Opcode::GilStart, {});
    arrays_.insert(arrays_.begin(), gil);
    for (Block* block : working.body()) {
      if (loops_.is_head(block)) count_rounds(block, nest, tests);
    }
    for (Op* test : tests) {
      test->operands[0]->code = Opcode::GilIsDue;
      test->operands[0]->operands = {gil};
      // The end of the pause is the other way into the rest of the round.
      for (Block* from : test->edges.back().target->edges().front().target->predecessors) {
        if (!working.contains(from)) insert_last(from, Opcode::GilLetGo, arrays_);
      }
    }
    for (Block* latch : nest.head()->predecessors) {
      if (!nest.contains(latch)) continue;
      for (Op* held : arrays_) insert_last(latch, Opcode::KeepAlive, held);
    }
    return true;
  }

  /// False unless there are some, and the blocks can do without the GIL.
  bool find_arrays(llvm::ArrayRef<Block*> blocks) {
    llvm::SetVector<Op*> arrays;
    for (const Block* block : blocks) {
      if (!llvm::all_of(block->parameters, needs_no_gil) || !llvm::all_of(block->ops, needs_no_gil))
        return false;
      for (const Op* op : block->ops) {
        for (const Op* operand : op->operands) {
          if (operand->is(Opcode::NpView)) arrays.insert(operand->operands[0]);
        }
      }
    }
    arrays_.assign(arrays.begin(), arrays.end());
    return !arrays_.empty();
  }

  /// A loop with no pauses is counted as it starts.
  void count_rounds(Block* head, const InnerLoop& nest, llvm::ArrayRef<Op*> tests) {
    const InnerLoop loop(loops_.body_of(head, function_));
    const Op* advance = loop.advance();
    if (!advance || !loop.preheader() || loop.literal_rounds().value_or(INT64_MAX) < fewest_counted)
      return;
    auto is_paced = [&](const Block* around) {
      return llvm::any_of(tests,
                          [&](const Op* test) { return loops_.innermost(test->block) == around; });
    };
    if (is_paced(head)) return;
    insert_last(loop.preheader(), Opcode::GilCount, {arrays_.front(), advance->operands[0]});
    for (const Block* around = head; around != nest.head();) {
      if (around = loops_.enclosing(around); is_paced(around)) return;
    }
    insert_last(loop.preheader(), Opcode::GilLetGo, arrays_);
  }

  Op* insert_last(Block* block, Opcode code, llvm::ArrayRef<Op*> operands) {
    Op* op = function_.make(code, operands, {0, block->terminator()->position.offset});
    op->block = block;
    block->ops.insert(block->ops.end() - 1, op);
    return op;
  }

  static constexpr int64_t fewest_counted = 32;

  Function& function_;
  Dominators dominators_;
  Loops loops_;
  llvm::SmallVector<Op*> arrays_;  ///< Of the nest, after its `gil` once it has one.
};

}  // namespace

void release_gil(const Module& /*module*/, Function& function) {
  if (uses_numpy(function)) GilReleaser(function).run();
}

}  // namespace py2cpp::ir
