// Does without the index tuple of `a[i, j]`, the row of `a[i][j]` and the shape of `a.shape[0]`.
//
// Only states still want such an object. If nothing has been done since it was made that could not
// be done again, they can give way to the state from before it.
#include "ir/dtypes.h"
#include "ir/passes/passes.h"
#include "ir/values.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

class Skipper {
 public:
  explicit Skipper(Function& function) : function_(function) {
    function.for_each_op([&](Op* op) {
      for (const Op* operand : op->operands) users_[operand].push_back(op);
      for (const Edge& edge : op->edges) {
        for (const Op* argument : edge.arguments) users_[argument].push_back(op);
      }
    });
  }

  void run() {
    for (Block* block : function_.blocks) {
      // Backwards, so that a row of a row has gone before that is looked at.
      for (Op* op : llvm::to_vector(llvm::reverse(block->ops))) {
        if (op->is(Opcode::NpRow, Opcode::NpShape, Opcode::MakeTuple)) skip(op);
      }
    }
    function_.apply_replacements();
  }

 private:
  /// What follows the operation, up to and with the first that cannot be repeated.
  static llvm::ArrayRef<Op*> run_after(const Op* op) {
    const std::vector<Op*>& ops = op->block->ops;
    const auto first = llvm::find(ops, op) + 1;
    const auto last =
        std::find_if(first, ops.end(), [](const Op* each) { return !each->info().repeatable(); });
    return {&*first, &*last + 1};
  }

  void skip(Op* temporary) {
    const llvm::ArrayRef<Op*> run = run_after(temporary);
    auto is_near = [&](const Op* user) { return llvm::is_contained(run, user); };
    auto can_do_without = [&](const Op* user) {
      if (user->is(Opcode::NpView) && temporary->is(Opcode::NpRow))
        return is_near(user) && llvm::all_of(users_.lookup(user), [&](const Op* access) {
                 return is_near(access) && !access->is(Opcode::NpAdvance, Opcode::NpItem);
               });
      return user->is(Opcode::State) && is_near(user);
    };
    const llvm::SmallVector<Op*, 2> users = users_.lookup(temporary);
    if (!llvm::all_of(users, can_do_without) || !is_checked_again(temporary, users, run)) return;
    for (Op* user : users) {
      if (user->is(Opcode::NpView)) {
        widen_view(user, temporary);
      } else {
        user->replacement = temporary->state;
      }
    }
    for (const Op* operand : temporary->operands) llvm::erase(users_[operand], temporary);
    llvm::erase(temporary->block->ops, temporary);
  }

  /// Whether what would have gone wrong in making it is sure to cause an exit all the same.
  bool is_checked_again(const Op* temporary, llvm::ArrayRef<Op*> users, llvm::ArrayRef<Op*> run) {
    if (temporary->is(Opcode::NpRow)) {
      return llvm::any_of(
          users, [&](const Op* user) { return user->is(Opcode::NpView) && !users_[user].empty(); });
    }
    return llvm::any_of(run, [&](const Op* op) {
      if (temporary->is(Opcode::MakeTuple)) return op->is(Opcode::NpRead, Opcode::NpWrite);
      return op->is(Opcode::NpExtent) && op->operands[0] == temporary->operands[0];
    });
  }

  /// Makes the view of a row one of the whole array.
  void widen_view(Op* view, const Op* row) {
    Op* array = view->operands[0] = row->operands[0];
    users_[array].push_back(view);
    view->type = view_type(view->type.argument(0), rank_of_view(view->type) + 1);
    for (Op* access : users_[view]) {
      if (!access->is(Opcode::NpRead, Opcode::NpWrite)) continue;
      access->operands.insert(access->operands.begin() + access->info().fixed_operands(),
                              row->operands[1]);
    }
  }

  Function& function_;
  llvm::DenseMap<const Op*, llvm::SmallVector<Op*, 2>> users_;
};

}  // namespace

void skip_temporaries(const Module& /*module*/, Function& function) {
  if (uses_numpy(function)) Skipper(function).run();
}

}  // namespace py2cpp::ir
