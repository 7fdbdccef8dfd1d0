// Splits instructions into blocks, drops the dead ones, and solves for liveness.
#include "frontend/flow_graph.h"

#include <algorithm>

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::frontend {
namespace {

bool ends_block(const Instruction& instruction) { return instruction.action >= Action::Jump; }

bool falls_through(const Instruction& instruction) {
  return !llvm::is_contained({Action::Jump, Action::Return, Action::Raise}, instruction.action);
}

void step_back(const Instruction& instruction, llvm::BitVector& live) {
  Action action = instruction.action;
  if (action == Action::StoreLocal || action == Action::ClearLocal) {
    live.reset(instruction.number);
  } else if (action == Action::LoadLocal || action == Action::PeekLocal ||
             action == Action::DeleteLocal) {
    live.set(instruction.number);
  }
}

}  // namespace

FlowGraph::FlowGraph(llvm::ArrayRef<Instruction> instructions, size_t slot_count)
    : instructions_(instructions), slot_count_(slot_count) {
  split();
  for (FlowBlock& block : blocks_) link(block);
  sort();
  find_live_slots();
}

void FlowGraph::split() {
  int count = static_cast<int>(instructions_.size());
  llvm::BitVector starts(count + 1);
  starts.set(0);
  for (auto [index, instruction] : llvm::enumerate(instructions_)) {
    if (ends_block(instruction)) starts.set(index + 1);
    if (instruction.target >= 0) starts.set(instruction.target);
    if (instruction.handler.target >= 0) starts.set(instruction.handler.target);
    if (index > 0 && instruction.handler != instructions_[index - 1].handler) starts.set(index);
  }
  for (int index = 0; index < count; ++index) {
    if (starts[index]) blocks_.push_back({.begin = index, .live_in = llvm::BitVector(slot_count_)});
    blocks_.back().end = index + 1;
    block_of_.push_back(static_cast<int>(blocks_.size()) - 1);
  }
}

void FlowGraph::link(FlowBlock& block) {
  const Instruction& last = instructions_[block.end - 1];
  bool has_next = static_cast<size_t>(block.end) < instructions_.size();
  if (falls_through(last) && has_next) block.successors.push_back(block_of(block.end));
  if (last.target >= 0) block.successors.push_back(block_of(last.target));
  if (last.handler.target >= 0) block.handler = block_of(last.handler.target);
}

void FlowGraph::sort() {
  llvm::BitVector seen(blocks_.size());
  std::vector<std::pair<int, llvm::SmallVector<int, 2>>> path;
  auto enter = [&](int index) {
    const FlowBlock& block = blocks_[index];
    seen.set(index);
    path.emplace_back(index, block.successors);
    if (block.handler >= 0) path.back().second.push_back(block.handler);
    for (int successor : block.successors) ++blocks_[successor].entries;
  };
  for (enter(0); !path.empty();) {
    auto& [index, unvisited] = path.back();
    if (unvisited.empty()) {
      order_.push_back(index);
      path.pop_back();
    } else if (int next = unvisited.pop_back_val(); !seen[next]) {
      enter(next);
    }
  }
  std::reverse(order_.begin(), order_.end());
  for (auto [rank, index] : llvm::enumerate(order_)) blocks_[index].rank = static_cast<int>(rank);
}

void FlowGraph::find_live_slots() {
  for (bool changed = true; changed;) {
    changed = false;
    for (int index : llvm::reverse(order_)) {
      FlowBlock& block = blocks_[index];
      llvm::BitVector live = live_through(block).front();
      changed |= live != block.live_in;
      block.live_in = std::move(live);
    }
  }
}

std::vector<llvm::BitVector> FlowGraph::live_through(const FlowBlock& block) const {
  llvm::BitVector live(slot_count_);
  for (int successor : block.successors) live |= blocks_[successor].live_in;
  std::vector<llvm::BitVector> result(block.end - block.begin + 1);
  for (int index = block.end; index >= block.begin; --index) {
    if (index < block.end) step_back(instructions_[index], live);
    if (block.handler >= 0) live |= blocks_[block.handler].live_in;
    result[index - block.begin] = live;
  }
  return result;
}

}  // namespace py2cpp::frontend
