// Answers the read of a field or a global with the number that has just been stored there.
#include "ir/memory.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool stores_number(const Op* op) {
  return op->is(Opcode::UpdateField, Opcode::UpdateGlobal) &&
         op->operands.back()->is(Opcode::Box) && !op->operands.back()->type.is(Kind::Char);
}

bool reads_back(const Op* read, const Op* store) {
  if (read->number != store->number) return false;
  if (read->is(Opcode::PeekGlobal)) return store->is(Opcode::UpdateGlobal);
  return read->is(Opcode::PeekField) && store->is(Opcode::UpdateField) &&
         identity_of(read->operands[1]) == identity_of(store->operands[1]);
}

}  // namespace

void forward_stores(const Module& module, Function& function) {
  bool has_stores = false;
  function.for_each_op([&](const Op* op) { has_stores |= stores_number(op); });
  if (!has_stores) return;
  const Memory memory(module, function);
  llvm::DenseMap<const Block*, llvm::SmallVector<Op*>> stores;
  Rewriter rewriter(module, function);
  rewriter.run([&](Op* op) {
    llvm::SmallVector<Op*>& standing = stores[op->block];
    auto* store = llvm::find_if(standing, [&](const Op* each) { return reads_back(op, each); });
    if (store != standing.end())
      return rewriter.replace(rewriter.box((*store)->operands.back()->operands[0]));
    const Changes changes = memory.changes_of(op);
    llvm::erase_if(standing, [&](const Op* each) {
      return changes.everything ||
             llvm::is_contained(changes.names, module.constants[each->number].text);
    });
    if (stores_number(op) && !changes.everything) standing.push_back(op);
    if (!op->is(Opcode::Branch)) return;
    const llvm::SmallVector<Op*> inherited = standing;
    for (const Edge& edge : op->edges) stores[edge.target] = inherited;
  });
}

}  // namespace py2cpp::ir
