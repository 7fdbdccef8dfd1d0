// Loops that need a real iterator, because it comes from elsewhere or lives across a yield, or that
// go over pairs. Where its kind is predicted, it is stepped in place.
#include "ir/passes/hints.h"
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {

void Specialiser::step_in_place(Op* advance) {
  Op* loop = advance->operands[0];
  const llvm::StringRef kind = iterator_kind(loop->hint);
  const Op* branch = users_.only(advance);
  if (kind.empty() || !advance->state || !branch || !branch->is(Opcode::Branch)) return;
  if (llvm::is_contained({"enumerate", "zip", "items"}, kind) && !can_skip_pairs(loop)) return;
  stepped_[loop] = kind;
  unfinished_[branch->edges.back().target] = loop;
  rewriter_.replace(rewriter_.emit(Opcode::Step, {loop}, 0, kind));
}

void Specialiser::finish_steps(const Op* next) {
  auto found = unfinished_.find(next->block);
  if (found == unfinished_.end()) return;
  rewriter_.emit(Opcode::FinishSteps, {found->second});
  unfinished_.erase(found);
}

void Specialiser::take_stepped_item(Op* op, llvm::StringRef kind) {
  auto part = [&](Opcode code, size_t index) {
    Op* value = rewriter_.box(rewriter_.emit(code, op->operands, 0, kind));
    value->hint = op->hint.is(Kind::Record) ? op->hint.argument(index) : Kind::Object;
    return value;
  };
  if (kind == "range") {
    rewriter_.replace(rewriter_.box(rewriter_.emit(Opcode::StepNumber, op->operands, 0, kind)));
  } else if (kind == "sequence" || kind == "reversed") {
    rewriter_.replace(rewriter_.emit(Opcode::StepItem, op->operands, 0, kind));
  } else {
    Op* first = part(kind == "enumerate" ? Opcode::StepNumber : Opcode::StepKey, 0);
    pairs_[op] = {first, part(Opcode::StepItem, 1)};
    rewriter_.remove();
  }
}

/// The interpreter's iterators hold their latest pair. That cannot be told while the loop's own
/// variables hold both of its items too.
bool Specialiser::can_skip_pairs(const Op* loop) const {
  return llvm::all_of(users_.of(loop), [&](const Op* user) {
    if (!user->is(Opcode::TakeItem)) return true;
    const Op* unpack = users_.only(user);
    return unpack && unpack->is(Opcode::Unpack) && unpack->number == 2 &&
           is_held_for_the_round(unpack, loops_.innermost(user->block));
  });
}

bool Specialiser::is_held_for_the_round(const Op* item, const Block* head) const {
  return !head || item->hint.is_inert() || llvm::all_of(users_.of(item), [&](const Op* user) {
    if (user->is(Opcode::Unpack, Opcode::TupleItem)) return is_held_for_the_round(user, head);
    if (!user->is(Opcode::StoreLocal)) return user->is(Opcode::KeepAlive, Opcode::StoreCell);
    return llvm::none_of(stores_[user->number], [&](const Op* other) {
      return other != user && loops_.contains(head, other->block);
    });
  });
}

}  // namespace py2cpp::ir
