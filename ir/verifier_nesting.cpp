// Bounds how deeply a function's C++ could nest, since the emitter recurses as deeply.
#include "ir/dominators.h"
#include "ir/reading.h"
#include "ir/verifier_checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::ir::verifier {
namespace {

std::string too_deep(llvm::StringRef what) {
  return llvm::formatv("{0} nested past the limit of {1} levels", what, limits::code_depth);
}

/// Whether the value could be spelled inside its user, and not given a variable.
bool may_be_folded(const Op& value, const Op& user) {
  if (value.is(Opcode::Give)) return true;
  const bool is_named = value.variable >= 0 && value.type.is_machine();
  return value.block == user.block && value.info().failure == Failure::Never &&
         value.info().effect <= Effect::Reads && !is_named;
}

Finding check_expression_depth(const Function& function) {
  std::vector<int> depths(function.op_count());
  return first_complaint(function, [&](const Op& op) -> Complaint {
    int& depth = depths[op.id];
    for (const Op* operand : op.operands) {
      if (may_be_folded(*operand, op)) depth = std::max(depth, depths[operand->id] + 1);
    }
    return depth > limits::code_depth ? too_deep("its operands are") : Complaint();
  });
}

/// A block hangs from its immediate dominator, or from the outermost loop that it leaves. The last
/// block to hang from either follows on from it, and any other may be a level deeper.
class BlockDepths {
 public:
  explicit BlockDepths(const Function& function)
      : function_(function), places_(function.blocks.size()) {}

  bool are_within(int limit) {
    for (const Block* block : llvm::drop_begin(function_.blocks)) {
      if (loop_depth(block) > limit) return false;
      last_from(block) = block;
    }
    for (const Block* block : llvm::drop_begin(function_.blocks)) {
      int& depth = places_[block->id].depth;
      depth = places_[dominators_.immediate(block)->id].depth + (is_deeper(block) ? 1 : 0);
      if (depth + loop_depth(block) > limit) return false;
    }
    return true;
  }

 private:
  struct Place {
    const Block* last_child = nullptr;
    const Block* last_exit = nullptr;  ///< Of a loop's head.
    int depth = 0;
  };

  int loop_depth(const Block* block) const {
    int depth = 0;
    for (const Block* head = loops_.innermost(block); head; head = loops_.enclosing(head)) ++depth;
    return depth;
  }

  const Block*& last_from(const Block* block) {
    const Block* owner = dominators_.immediate(block);
    const Block** last = &places_[owner->id].last_child;
    const Block* head = loops_.innermost(owner);
    const int kept = loop_depth(block) - (loops_.is_head(block) ? 1 : 0);
    for (int left = loop_depth(owner) - kept; left > 0; --left, head = loops_.enclosing(head)) {
      last = &places_[head->id].last_exit;
    }
    return *last;
  }

  /// The way that a `check` takes after an error comes later, but is the one that nests.
  bool is_deeper(const Block* block) {
    const Op* above = dominators_.immediate(block)->terminator();
    const Block* last = last_from(block);
    if (!above->is(Opcode::Check)) return last != block;
    const Block* raised = above->edges.back().target;
    return block == raised || (last != block && last != raised);
  }

  const Function& function_;
  const Dominators dominators_{function_};
  const Loops loops_{function_, dominators_};
  std::vector<Place> places_;
};

}  // namespace

Finding check_nesting(const Function& function, const Module& /*module*/) {
  if (!BlockDepths(function).are_within(limits::code_depth))
    return Fault{too_deep("its blocks are")};
  return check_expression_depth(function);
}

}  // namespace py2cpp::ir::verifier
