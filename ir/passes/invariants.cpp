// What hoist-guards and hoist-nests have in common.
#include "ir/passes/invariants.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool sets_local(const Op* op) { return op->is(Opcode::StoreLocal, Opcode::ClearLocal); }

/// Whether one of the guards makes the value fit this word of the table.
bool is_guarded(const Op* value, llvm::StringRef word, llvm::ArrayRef<Op*> guards) {
  const Type type = type_of_word(word);
  if (!type.is_object() || type.is(Kind::Object) || type.kind() == value->type.kind()) return true;
  return llvm::any_of(guards, [&](const Op* op) {
    return op->is(Opcode::GuardType) && op->text == word &&
           identity_of(op->operands[0]) == identity_of(value);
  });
}

}  // namespace

std::optional<Changes> quiet_changes(const InnerLoop& loop, const Memory& memory,
                                     llvm::function_ref<bool(const Op*)> excuses) {
  Changes changes;
  for (const Block* block : loop.body()) {
    for (const Op* op : block->ops) {
      if (!excuses(op) && !(sets_local(op) && op->state)) changes.add(memory.changes_of(op));
    }
  }
  return changes.everything ? std::nullopt : std::optional(changes);
}

std::vector<Op*> find_invariants(const InnerLoop& loop, const Memory& memory,
                                 const Changes& changes,
                                 llvm::function_ref<bool(const Op*)> is_wanted) {
  std::vector<Op*> found;
  auto is_outside = [&](const Op* value) {
    return !loop.contains(value->block) || llvm::is_contained(found, value);
  };
  auto is_invariant = [&](const Op* op) {
    if (!llvm::all_of(op->operands, is_outside)) return false;
    if (op->is(Opcode::LoadLocal)) return !op->type.is(Kind::Unbound);
    if (op->info().effect == Effect::Constant) return !op->is(Opcode::Null);
    return !memory.invalidates(changes, op) &&
           llvm::all_of(llvm::enumerate(op->operands), [&](const auto& each) {
             return is_guarded(each.value(), op->info().operand(each.index()), found);
           });
  };
  for (const Block* block : loop.body()) {
    for (Op* op : block->ops) {
      if (is_invariant(op) && is_wanted(op)) found.push_back(op);
    }
  }
  return found;
}

bool has_sure_operands(const Op* guard) {
  return llvm::none_of(guard->operands, [&](const Op* operand) {
    const bool is_read_here = operand->block == guard->block && !operand->is(Opcode::LoadLocal);
    return !is_read_here && operand->hint.is(Kind::Optional, Kind::Object, Kind::Number);
  });
}

void guard_stores(const InnerLoop& loop, const Memory& memory, Function& function) {
  for (Block* block : loop.body()) {
    std::vector<Op*> ops;
    for (Op* op : block->ops) {
      if (sets_local(op) && memory.may_finalise(op) && op->text != "quiet") {
        Op* guard =
            ops.emplace_back(function.make(Opcode::GuardQuietStore, op->operands, op->position));
        guard->number = op->number;
        guard->state = op->state;
        guard->block = block;
        op->text = "quiet";
      }
      ops.push_back(op);
    }
    block->ops = std::move(ops);
  }
}

void drop_poll(Op* poll) {
  std::vector<Op*>& ops = poll->block->ops;
  if (ops.back()->is(Opcode::Check) && ops[ops.size() - 2] == poll) {
    ops.back()->code = Opcode::Jump;
    ops.back()->edges.pop_back();
  }
  llvm::erase(ops, poll);
}

}  // namespace py2cpp::ir
