// Checks that every value is defined wherever it is used.
#include "ir/dominators.h"
#include "ir/verifier_checks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir::verifier {
namespace {

/// The block that is entered only when this operation has raised, if there is one.
const Block* failure_block(const Op& op) {
  const std::vector<Op*>& ops = op.block->ops;
  if (!ops.back()->is(Opcode::Check) || ops[ops.size() - 2] != &op) return nullptr;
  return ops.back()->edges[1].target;
}

class DominanceCheck {
 public:
  explicit DominanceCheck(const Function& function) : function_(function), dominators_(function) {}

  Finding run() {
    function_.for_each_op([&](Op* op) {
      op->for_each_input([&](Op*& input) { check_use(input, *op); });
      for (const Op* released : op->cleanup) check_use(released, *op);
      defined_.insert(op);
    });
    return fault_;
  }

 private:
  void check_use(const Op* value, const Op& user) {
    if (fault_) return;
    // A block comes after its dominators, so a sound definition has been visited by now.
    if (!defined_.contains(value) || !dominators_.dominates(value->block, user.block)) {
      fault_ = {"it uses a value whose definition does not dominate it", &user};
    } else if (value->type.is(Kind::Void)) {
      fault_ = {"it uses an operation that has no result", &user};
    } else if (const Block* failed = failure_block(*value);
               failed && dominators_.dominates(failed, user.block)) {
      fault_ = {"it uses the result of an operation that has raised", &user};
    }
  }

  const Function& function_;
  Dominators dominators_;
  llvm::DenseSet<const Op*> defined_;
  Finding fault_;
};

}  // namespace

Finding check_dominance(const Function& function, const Module& /*module*/) {
  return DominanceCheck(function).run();
}

}  // namespace py2cpp::ir::verifier
