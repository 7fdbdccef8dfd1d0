// Removes a guard or a read that every path has made already, with nothing since to change it.
#include "ir/dominators.h"
#include "ir/memory.h"
#include "ir/passes/passes.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

// Keeps the pass linear, and few values live across a long function.
constexpr size_t most_known = 96;

using Known = std::vector<Op*>;

bool is_same_value(const Op* left, const Op* right) {
  left = identity_of(left);
  right = identity_of(right);
  return left == right || (left->info().effect == Effect::Constant && left->code == right->code &&
                           left->number == right->number && left->text == right->text);
}

bool answers(const Op* earlier, const Op* op) {
  const bool is_as_strict =
      earlier->code == op->code ||
      (earlier->is(Opcode::Unbox, Opcode::UnboxNonNan) && op->is(Opcode::Unbox, Opcode::UnboxReal));
  return is_as_strict && earlier->type == op->type && earlier->number == op->number &&
         earlier->text == op->text && llvm::equal(earlier->operands, op->operands, is_same_value);
}

class Reuse {
 public:
  Reuse(const Module& module, Function& function)
      : function_(function),
        memory_(module, function),
        dominators_(function),
        loops_(function, dominators_),
        in_loop_(function.blocks.size()),
        on_exit_(function.blocks.size()) {}

  void run() {
    if (!loops_.is_reducible()) return;
    for (const Block* block : function_.blocks) note_changes(block);
    for (const Block* block : function_.blocks) {
      Known known = on_entry(block);
      for (Op* op : block->ops) visit(op, known);
      on_exit_[block->id] = std::move(known);
    }
    function_.apply_replacements();
  }

 private:
  void note_changes(const Block* block) {
    for (const Op* op : block->ops) {
      const Block* head = loops_.innermost(block);
      if (!head) return;
      // After a pause the innermost loop starts again, from outside.
      if (op->is(Opcode::PollAndTell)) head = loops_.enclosing(head);
      const Changes changes = memory_.changes_of(op);
      for (; head; head = loops_.enclosing(head)) {
        in_loop_[head->id].add(changes);
        if (op->is(Opcode::Yield)) suspending_.insert(head);
      }
    }
  }

  Known on_entry(const Block* block) const {
    std::optional<Known> known;
    for (const Block* from : block->predecessors) {
      if (dominators_.dominates(block, from)) continue;
      const Known& offered = on_exit_[from->id];
      if (!known) known = offered;
      llvm::erase_if(*known, [&](Op* op) { return !llvm::is_contained(offered, op); });
    }
    if (!known || suspending_.contains(block)) return {};
    forget(in_loop_[block->id], *known);
    return *known;
  }

  void forget(const Changes& changes, Known& known) const {
    llvm::erase_if(known, [&](const Op* read) { return memory_.invalidates(changes, read); });
  }

  void visit(Op* op, Known& known) {
    op->resolve_inputs();
    // Two variables that held one character would share a string after an exit.
    const bool is_named_char = op->type.is(Kind::CodePoint) && op->variable >= 0;
    if (memory_.region_of(op) != Region::Unknown && !is_named_char) {
      auto earlier = llvm::find_if(known, [&](const Op* each) { return answers(each, op); });
      if (earlier != known.end()) {
        op->replacement = *earlier;
      } else {
        if (known.size() == most_known) known.erase(known.begin());
        known.push_back(op);
      }
    }
    if (op->is(Opcode::Yield)) known.clear();  // No variable of the C++ function survives it.
    forget(memory_.changes_of(op), known);
  }

  Function& function_;
  Memory memory_;
  Dominators dominators_;
  Loops loops_;
  std::vector<Changes> in_loop_;
  llvm::DenseSet<const Block*> suspending_;
  std::vector<Known> on_exit_;
};

}  // namespace

void reuse_values(const Module& module, Function& function) { Reuse(module, function).run(); }

}  // namespace py2cpp::ir
