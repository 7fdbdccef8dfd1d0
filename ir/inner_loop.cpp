// Answers inner_loop.h by looking through the body each time, which is short.
#include "ir/inner_loop.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {

bool InnerLoop::is_invariant(const Op* value) const {
  return value->info().effect == Effect::Constant || !contains(value->block);
}

bool InnerLoop::any_op(llvm::function_ref<bool(Op*)> test) const {
  return llvm::any_of(body_, [&](const Block* block) { return llvm::any_of(block->ops, test); });
}

Block* InnerLoop::preheader() const {
  auto outside = llvm::make_filter_range(head()->predecessors,
                                         [&](const Block* from) { return !contains(from); });
  return llvm::hasSingleElement(outside) ? *outside.begin() : nullptr;
}

Op* InnerLoop::advance() const {
  const Op* branch = head()->terminator();
  if (!branch->is(Opcode::Branch) || contains(branch->edges.back().target)) return nullptr;
  Op* test = branch->operands[0];
  const bool is_first = llvm::all_of(head()->ops, [&](const Op* op) {
    return op == test || op == branch || op->type.is(Kind::State) ||
           op->info().effect == Effect::Constant;
  });
  const bool advances = test->is(Opcode::RangeAdvance, Opcode::TypedAdvance);
  return advances && is_first && test->block == head() && is_invariant(test->operands[0]) ? test
                                                                                          : nullptr;
}

bool InnerLoop::runs_to_its_end() const {
  return advance() && llvm::all_of(llvm::drop_begin(body_), [&](const Block* block) {
           return llvm::all_of(block->edges(),
                               [&](const Edge& edge) { return contains(edge.target); });
         });
}

std::optional<InnerLoop::Offset> InnerLoop::offset_of(const Op* index) const {
  Offset offset;
  while (index->is(Opcode::IntAdd, Opcode::IntSub)) {
    const bool subtracts = index->is(Opcode::IntSub);
    const size_t fixed = !subtracts && is_invariant(index->operands[0]) ? 0 : 1;
    if (!is_invariant(index->operands[fixed])) return std::nullopt;
    offset.push_back({index->operands[fixed], subtracts});
    index = index->operands[1 - fixed];
  }
  const Op* step = advance();
  if (!step || !index->is(Opcode::RangeItem) || index->operands[0] != step->operands[0])
    return std::nullopt;
  return offset;
}

}  // namespace py2cpp::ir
