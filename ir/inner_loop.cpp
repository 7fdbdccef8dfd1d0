// Answers inner_loop.h by looking through the body each time, which is short.
#include "ir/inner_loop.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace py2cpp::ir {

bool InnerLoop::is_invariant(const Op* value) const {
  return value->info().effect == Effect::Constant || !contains(value->block);
}

bool InnerLoop::any_op(llvm::function_ref<bool(Op*)> test) const {
  return llvm::any_of(body_, [&](const Block* block) { return llvm::any_of(block->ops, test); });
}

std::vector<Op*> InnerLoop::ops_that(llvm::function_ref<bool(Op*)> test) const {
  std::vector<Op*> found;
  for (const Block* block : body_) llvm::copy_if(block->ops, std::back_inserter(found), test);
  return found;
}

Op* InnerLoop::starting_state() const {
  for (Op* op : head()->ops) {
    if (!op->type.is(Kind::State) && !op->is(Opcode::Null)) return nullptr;
    if (op->is(Opcode::State)) return op;
  }
  return nullptr;
}

std::optional<int64_t> InnerLoop::literal_rounds() const {
  const Op* range = advance() ? advance()->operands[0] : nullptr;
  if (!range || !range->is(Opcode::CountLoop) ||
      !llvm::all_of(range->operands, [](const Op* bound) { return bound->is(Opcode::IntLiteral); }))
    return std::nullopt;
  return llvm::checkedSub(range->operands[1]->number, range->operands[0]->number);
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
