// Ends the tracking of versions: what is still in the frame is simply read and written there.
#include "ir/memory.h"
#include "ir/passes/appends.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

using Stores = llvm::DenseSet<const Op*>;

/// A number left behind in a slot does no harm: an exit overwrites it if it matters.
void drop_needless_clears(Function& function, const Stores& finalising) {
  llvm::BitVector stored(function.locals.size(), function.is_resumable());
  function.for_each_op([&](const Op* op) {
    if (op->is(Opcode::StoreLocal)) stored.set(op->number);
  });
  for (Block* block : function.blocks) {
    llvm::erase_if(block->ops, [&](const Op* op) {
      if (!op->is(Opcode::ClearLocal)) return false;
      return op->text == "stale" ? !finalising.contains(op) : !stored[op->number];
    });
  }
}

void mark_quiet_stores(const Function& function, const Stores& finalising) {
  function.for_each_op([&](Op* op) {
    if (op->is(Opcode::StoreLocal) && !finalising.contains(op)) op->text = "quiet";
  });
}

/// For each slot, the argument or free cell that it holds from start to finish, if any.
std::vector<Op*> find_lent_values(const Function& function) {
  std::vector<Op*> lent(function.locals.size());
  std::vector<int> writes(function.locals.size());
  function.for_each_op([&](Op* op) {
    if (!op->is(Opcode::StoreLocal, Opcode::ClearLocal)) return;
    Op* value = op->operands.empty() ? op : op->operands[0];
    const bool is_given = value->is(Opcode::FreeCell) || stores_argument(op);
    lent[op->number] = ++writes[op->number] == 1 && is_given ? value : nullptr;
  });
  return lent;
}

void keep_unboxed_locals(Op* locals) {
  for (size_t index = locals->operands.size(); index-- > 0;) {
    if (locals->operands[index]->type.is_machine() || locals->operands[index]->is_unmade())
      continue;
    locals->operands.erase(locals->operands.begin() + index);
    locals->slots.erase(locals->slots.begin() + index);
  }
}

/// Where the table lets an operand be either.
void pass_numbers_unboxed(Op* op) {
  for (auto [index, operand] : llvm::enumerate(op->operands)) {
    const llvm::StringRef word = op->info().operand(index);
    if (!word.starts_with("any|") || !operand->is(Opcode::Box)) continue;
    const Type machine = operand->operands[0]->type;
    const bool stores_word =
        machine.is(Kind::U64) && op->is(Opcode::UpdateField, Opcode::UpdateGlobal);
    if (machine.is(Kind::I64) || stores_word || (machine.is(Kind::F64) && word == "any|number")) {
      operand = operand->operands[0];
    }
  }
}

void lower(Op* op, llvm::ArrayRef<Op*> lent, Rewriter& rewriter) {
  pass_numbers_unboxed(op);
  if (op->is(Opcode::LoadLocal)) {
    op->operands.clear();
    if (lent[op->number]) rewriter.replace(lent[op->number]);
  } else if (stores_argument(op)) {
    rewriter.remove();  // The frame starts with it.
  } else if (op->is(Opcode::StoreLocal, Opcode::ClearLocal)) {
    op->type = Kind::Void;
    if (lent[op->number]) {
      op->code = Opcode::Lend;
      op->text.clear();
    }
  } else if (op->is(Opcode::FrameLocal)) {
    rewriter.remove();
  } else if (op->is(Opcode::Locals)) {
    keep_unboxed_locals(op);
  } else if (op->is(Opcode::State)) {
    // An exit boxes for itself.
    for (Op*& value : op->operands) {
      if (value->is(Opcode::Box, Opcode::BoxBool)) value = value->operands[0];
    }
  }
}

}  // namespace

void lower_variables(const Module& module, Function& function) {
  const llvm::DenseMap<const Op*, int64_t> appends = find_appends(function);
  const Stores finalising = find_finalising_stores(function);
  drop_needless_clears(function, finalising);
  mark_quiet_stores(function, finalising);
  std::vector<Op*> lent = find_lent_values(function);
  for (auto [local, value] : llvm::zip_equal(function.locals, lent)) local.lent = value != nullptr;
  for (Block* block : function.blocks) {
    block->remove_parameters([](const Op* op) { return is_version(op) && !op->type.is_machine(); });
  }
  Rewriter rewriter(module, function);
  rewriter.run([&](Op* op) {
    lower(op, lent, rewriter);
    if (!appends.contains(op)) return;
    op->code = Opcode::AddToLocal;
    op->number = appends.lookup(op);
    op->operands.erase(op->operands.begin());
  });
}

}  // namespace py2cpp::ir
