// Does without a list that is made only for the next operation: that of `[x] * n`, and the slice
// that is assigned to another.
#include <limits>

#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool is_literal(const Op* op, int64_t value) {
  return op->is(Opcode::IntLiteral) && op->number == value;
}

/// Whether it is `[::-1]`.
bool reverses(const Op* slice) {
  using Limits = std::numeric_limits<int64_t>;
  return is_literal(slice->operands[1], Limits::max()) &&
         is_literal(slice->operands[2], Limits::min()) && is_literal(slice->operands[3], -1);
}

class ListFuser {
 public:
  ListFuser(const Module& module, Function& function)
      : function_(function), rewriter_(module, function), uses_(function.op_count()) {
    function.for_each_op(
        [&](Op* op) { op->for_each_input([&](const Op* input) { ++uses_[input->id]; }); });
  }

  void run() {
    rewriter_.run([&](Op* op) {
      if (op->is(Opcode::Binary) && op->text == "mul") fuse_repeat(op);
      if (op->is(Opcode::SetListSlice)) fuse_copy(op);
    });
    for (Block* block : function_.blocks) {
      llvm::erase_if(block->ops, [&](const Op* op) { return fused_.contains(op); });
    }
  }

 private:
  /// Whether nothing could tell if the list were made only when its one user needs it.
  bool can_wait(const Op* list, Opcode code, const Op* user) const {
    if (!list->is(code) || list->block != user->block || uses_[list->id] != 1) return false;
    const std::vector<Op*>& ops = user->block->ops;
    const auto made = llvm::find(ops, list);
    return made != ops.end() && std::all_of(made, llvm::find(ops, user),
                                            [](const Op* op) { return op->info().repeatable(); });
  }

  void fuse_repeat(Op* op) {
    const size_t side = op->operands[0]->is(Opcode::BuildList) ? 0 : 1;
    const Op* list = op->operands[side];
    if (!can_wait(list, Opcode::BuildList, op) || list->operands.size() != 1) return;
    // It would die a little later, if the count were zero.
    if (is_owned(list->operands[0]) && has_finaliser(list->operands[0])) return;
    Op* count = rewriter_.known_unboxed(op->operands[1 - side], Kind::I64);
    if (!count) return;
    fused_.insert(list);
    op->code = Opcode::RepeatItem;
    op->type = Kind::List;
    op->text.clear();
    op->operands = {list->operands[0], count};
  }

  void fuse_copy(Op* op) {
    const Op* slice = op->operands[0];
    if (!can_wait(slice, Opcode::ListSlice, op)) return;
    const bool is_reversed =
        reverses(slice) && can_wait(slice->operands[0], Opcode::ListSlice, slice);
    const Op* source = is_reversed ? slice->operands[0] : slice;
    // Its other items would die later.
    if (is_owned(source->operands[0])) return;
    fused_.insert(slice);
    fused_.insert(source);
    op->code = Opcode::CopySlice;
    op->number = is_reversed ? -1 : 1;
    op->operands.erase(op->operands.begin());
    llvm::append_range(op->operands, source->operands);
  }

  Function& function_;
  Rewriter rewriter_;
  std::vector<int> uses_;
  llvm::DenseSet<const Op*> fused_;
};

}  // namespace

void fuse_lists(const Module& module, Function& function) { ListFuser(module, function).run(); }

}  // namespace py2cpp::ir
