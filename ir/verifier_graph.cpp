// Checks that blocks, terminators and edges make a graph, and that what is cached of it is fresh.
#include "ir/verifier_checks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::ir::verifier {
namespace {

Fault block_fault(size_t id, llvm::StringRef message) {
  return {llvm::formatv("b{0} {1}", id, message)};
}

bool is_terminator(const Op& op) { return op.info().effect == Effect::Terminator; }

size_t edges_required(const Op& op) {
  if (op.is(Opcode::Branch, Opcode::Check)) return 2;
  return op.is(Opcode::Jump) ? 1 : 0;
}

Finding check_edges(const Op& op, const Function& function) {
  if (op.edges.size() != edges_required(op)) {
    return Fault{llvm::formatv("it has {0} edges, not {1}", op.edges.size(), edges_required(op)),
                 &op};
  }
  for (const Edge& edge : op.edges) {
    const Block* target = edge.target;
    if (!target || target->id >= function.blocks.size() || function.blocks[target->id] != target) {
      return Fault{"its target is not in the function", &op};
    }
    if (target == function.entry()) return Fault{"it goes to the entry", &op};
    if (!edge.arguments.empty() && !op.is(Opcode::Jump)) {
      return Fault{"only a jump can pass arguments", &op};
    }
    if (edge.arguments.size() != target->parameters.size()) {
      return Fault{llvm::formatv("it passes {0} arguments for {1} parameters",
                                 edge.arguments.size(), target->parameters.size()),
                   &op};
    }
  }
  return {};
}

Finding check_order(const Block& block) {
  if (block.ops.empty() || !is_terminator(*block.terminator())) {
    return block_fault(block.id, "does not end in a terminator");
  }
  for (const Op* op : block.parameters) {
    if (!op->is(Opcode::Parameter)) return Fault{"it is among the block's parameters", op};
  }
  const Op* previous = nullptr;
  for (const Op* op : block.ops) {
    if (op->is(Opcode::Parameter)) return Fault{"it is among the block's operations", op};
    if (previous && is_terminator(*previous)) return Fault{"it follows a terminator", op};
    if (op->is(Opcode::Check) && !(previous && previous->info().raises())) {
      return Fault{"it does not follow an operation that raises", op};
    }
    previous = op;
  }
  return {};
}

Finding check_blocks(const Function& function) {
  llvm::DenseSet<const Op*> seen;
  for (auto [index, block] : llvm::enumerate(function.blocks)) {
    if (block->id != index) return block_fault(index, "has a stale id");
  }
  for (Block* block : function.blocks) {
    if (Finding fault = check_order(*block)) return fault;
    for (const Op* op : llvm::concat<Op*>(block->parameters, block->ops)) {
      if (!seen.insert(op).second) return Fault{"it is in the function twice", op};
      if (op->block != block) return Fault{"it has a stale block", op};
      if (op->replacement) return Fault{"its replacement was not applied", op};
      if (Finding fault = check_edges(*op, function)) return fault;
    }
  }
  return {};
}

Finding check_predecessors(const Function& function) {
  std::vector<std::vector<const Block*>> sources(function.blocks.size());
  for (const Block* block : function.blocks) {
    // Reverse postorder puts every block after one that leads to it.
    if (block != function.entry() && sources[block->id].empty()) {
      return block_fault(block->id, "is unreachable or out of order");
    }
    for (const Edge& edge : block->edges()) sources[edge.target->id].push_back(block);
  }
  for (auto [block, expected] : llvm::zip(function.blocks, sources)) {
    const auto& found = block->predecessors;
    if (!std::is_permutation(found.begin(), found.end(), expected.begin(), expected.end())) {
      return block_fault(block->id, "has stale predecessors");
    }
    for (const Block* source : expected) {
      if (expected.size() == 1 || source->terminator()->is(Opcode::Jump)) continue;
      return Fault{"only jumps can lead to a block with several predecessors",
                   source->terminator()};
    }
  }
  return {};
}

}  // namespace

Finding check_graph(const Function& function, const Module& /*module*/) {
  if (function.blocks.empty()) return Fault{"it has no blocks"};
  if (Finding fault = check_blocks(function)) return fault;
  return check_predecessors(function);
}

}  // namespace py2cpp::ir::verifier
