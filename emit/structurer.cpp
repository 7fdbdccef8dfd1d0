// Each write_ function gives the block that is to be written next at the same depth, if any, so
// that a long function does not mean deep recursion.
#include "emit/structurer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace py2cpp::emit {
namespace {

// Past this, a chain of `elif` goes on with gotos instead of nesting.
constexpr int deepest_else = 16;
// A way out of a loop with more blocks than this is written after the loop.
constexpr unsigned largest_inline_exit = 4;

std::string label_of(const ir::Block* block) { return "block_" + std::to_string(block->id); }
std::string next_round_of(const ir::Block* head) { return "next_" + std::to_string(head->id); }

}  // namespace

Structurer::Structurer(const ir::Function& function, BlockWriter& writer)
    : function_(function),
      writer_(writer),
      dominators_(function),
      loops_(function, dominators_),
      after_block_(function.blocks.size()),
      after_loop_(function.blocks.size()),
      has_label_(function.blocks.size()) {
  for (const Block* block : llvm::drop_begin(function.blocks)) place(block);
}

void Structurer::place(const Block* block) {
  const Block* owner = dominators_.immediate(block);
  const Block* left = nullptr;
  for (const Block* head = loops_.innermost(owner); head && !loops_.contains(head, block);
       head = loops_.enclosing(head)) {
    left = head;
  }
  bool is_merge = llvm::count_if(block->predecessors, [&](const Block* from) {
                    return !dominators_.dominates(block, from);
                  }) > 1;
  if (!is_merge && !(left && is_main_exit(left, block))) return;
  has_label_[block->id] = true;
  (left ? after_loop_[left->id] : after_block_[owner->id]).push_back(block);
}

bool Structurer::is_main_exit(const Block* head, const Block* block) const {
  if (dominators_.subtree_size(block) > largest_inline_exit) return true;
  const Block* from = dominators_.immediate(block);
  if (!from->terminator()->is(ir::Opcode::Branch)) return false;
  auto is_latch = [&](const ir::Edge& edge) {
    return llvm::is_contained(head->predecessors, edge.target);
  };
  bool tests_at_bottom =
      llvm::any_of(from->edges(), is_latch) && block->terminator()->is(ir::Opcode::Jump);
  return from == head || tests_at_bottom;
}

Statements Structurer::build() {
  Statements body;
  write_from(function_.entry(), body);
  return body;
}

void Structurer::write_from(const Block* block, Statements& out) {
  while (block) {
    if (loops_.is_head(block)) {
      write_loop(block, out);
      block = write_followers(after_loop_[block->id], nullptr, out);
    } else {
      block = write_block(block, out);
    }
  }
}

void Structurer::write_loop(const Block* head, Statements& out) {
  Statement loop = {Statement::While, {"true"}};
  write_from(write_block(head, loop.body), loop.body);
  loop.body.push_back({Statement::Label, {next_round_of(head)}});
  out.push_back(std::move(loop));
}

const ir::Block* Structurer::write_block(const Block* block, Statements& out) {
  Expression condition = writer_.write(block, out);
  const Block* next = nullptr;
  if (block->edges().size() == 1) next = follow(block, block->edges().front().target, out);
  if (block->edges().size() == 2) next = write_branch(block, std::move(condition), out);
  return write_followers(after_block_[block->id], next, out);
}

const ir::Block* Structurer::write_branch(const Block* block, Expression condition,
                                          Statements& out) {
  const Block* first = block->edges().front().target;
  const Block* second = block->edges().back().target;
  bool is_check = block->terminator()->is(ir::Opcode::Check);
  bool has_else = !is_check && depth_ < deepest_else;
  if (is_check ||
      (!has_else && dominators_.subtree_size(second) < dominators_.subtree_size(first))) {
    condition = condition.negated();
    std::swap(first, second);
  }
  Statement branch = {Statement::If, std::move(condition), nullptr,
                      block->terminator()->position.line};
  llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  write_from(follow(block, first, branch.body), branch.body);
  if (has_else) write_from(follow(block, second, branch.otherwise), branch.otherwise);
  out.push_back(std::move(branch));
  return has_else ? nullptr : follow(block, second, out);
}

const ir::Block* Structurer::write_followers(llvm::ArrayRef<const Block*> followers,
                                             const Block* next, Statements& out) {
  for (const Block* follower : followers) {
    write_from(next, out);
    out.push_back({Statement::Label, {label_of(follower)}});
    next = follower;
  }
  return next;
}

const ir::Block* Structurer::follow(const Block* from, const Block* to, Statements& out) {
  bool goes_back = dominators_.dominates(to, from);
  if (!goes_back && !has_label_[to->id]) return to;
  out.push_back({Statement::Goto, {goes_back ? next_round_of(to) : label_of(to)}});
  return nullptr;
}

}  // namespace py2cpp::emit
