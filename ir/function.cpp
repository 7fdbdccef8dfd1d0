// Making operations, and keeping a function's graph in order.
#include "ir/function.h"

#include <algorithm>

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

// Later edges are searched first, which leaves a branch's first target first in the order.
std::vector<Block*> reverse_postorder(Block* entry) {
  std::vector<Block*> order;
  llvm::DenseSet<Block*> seen = {entry};
  std::vector<std::pair<Block*, size_t>> path = {{entry, entry->edges().size()}};
  while (!path.empty()) {
    auto& [block, remaining] = path.back();
    if (remaining == 0) {
      order.push_back(block);
      path.pop_back();
    } else if (Block* next = block->edges()[--remaining].target; seen.insert(next).second) {
      path.emplace_back(next, next->edges().size());
    }
  }
  std::reverse(order.begin(), order.end());
  return order;
}

}  // namespace

void Op::for_each_input(llvm::function_ref<void(Op*&)> visit) {
  for (Op*& operand : operands) visit(operand);
  if (state) visit(state);
  for (Edge& edge : edges) {
    for (Op*& argument : edge.arguments) visit(argument);
  }
}

void Op::for_each_value_used(llvm::function_ref<void(Op*)> visit) {
  for_each_input([&](Op* input) {
    if (input->type.is(Kind::State)) {
      input->for_each_value_used(visit);
    } else {
      visit(input);
    }
  });
}

void Op::for_each_value_handed_over(llvm::function_ref<void(Op*)> visit) const {
  for (Op* operand : operands) {
    if (operand->is(Opcode::Locals)) operand->for_each_value_handed_over(visit);
    if (!operand->type.is(Kind::State)) visit(operand);
  }
}

void Op::resolve_inputs() {
  for_each_input([](Op*& input) {
    while (input->replacement) input = input->replacement;
  });
}

Op*& Block::incoming(const Block* predecessor, size_t index) {
  return predecessor->edges().front().arguments[index];
}

void Block::remove_parameters(llvm::function_ref<bool(const Op*)> unwanted) {
  for (size_t index = parameters.size(); index-- > 0;) {
    if (!unwanted(parameters[index])) continue;
    parameters.erase(parameters.begin() + static_cast<ptrdiff_t>(index));
    for (Block* predecessor : predecessors) {
      auto& arguments = predecessor->edges().front().arguments;
      arguments.erase(arguments.begin() + index);
    }
  }
}

bool Function::is_pinned(int64_t slot) const {
  // Every exit lists the locals that are outside the frame, so their number has to be bounded.
  constexpr int64_t most_unboxed_locals = 64;
  if (slot >= most_unboxed_locals) return true;
  return slot == 0 &&
         llvm::any_of(locals, [](const Local& local) { return local.name == "__class__"; });
}

Op* Function::make(Opcode code, llvm::ArrayRef<Op*> operands, Position position) {
  Op& op = ops_.emplace_back();
  op.code = code;
  op.id = ops_.size() - 1;
  op.operands.assign(operands.begin(), operands.end());
  op.position = position;
  op.type = op.is(Opcode::State, Opcode::Locals) ? Kind::State : type_of_word(op.info().result);
  return &op;
}

Op* Function::copy(const Op* original) {
  Op& op = ops_.emplace_back(*original);
  op.id = ops_.size() - 1;
  return &op;
}

Block* Function::add_block() {
  Block& block = block_storage_.emplace_back();
  block.id = blocks.size();
  blocks.push_back(&block);
  return &block;
}

void Function::apply_replacements() {
  for (Block* block : blocks) {
    llvm::erase_if(block->ops, [](const Op* op) { return op->replacement != nullptr; });
    for (Op* op : block->ops) op->resolve_inputs();
  }
}

void Function::update_graph() {
  blocks = reverse_postorder(entry());
  for (auto [index, block] : llvm::enumerate(blocks)) {
    block->id = index;
    block->predecessors.clear();
  }
  for (Block* block : blocks) {
    for (const Edge& edge : block->edges()) edge.target->predecessors.push_back(block);
    for (Op* parameter : block->parameters) parameter->block = block;
    for (Op* op : block->ops) op->block = block;
  }
}

void Function::for_each_op(llvm::function_ref<void(Op*)> visit) const {
  for (const Block* block : blocks) {
    for (Op* parameter : block->parameters) visit(parameter);
    for (Op* op : block->ops) visit(op);
  }
}

}  // namespace py2cpp::ir
