// Runs a lone range loop that lets go of the GIL in strips, with its pause between them. A round
// then has one test in place of two, and the C++ compiler can unroll and vectorise the strip.
#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "ir/passes/passes.h"
#include "ir/passes/pauses.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

class StripMiner {
 public:
  StripMiner(Function& function, InnerLoop loop, const Dominators& dominators)
      : function_(function),
        loop_(std::move(loop)),
        working_(without_pauses(loop_, dominators)),
        head_(loop_.head()) {}

  void run() {
    if (!find_pause() || !find_carried_values()) return;
    Block* outer_head = function_.add_block();
    for (const Op* parameter : head_->parameters)
      outer_head->parameters.push_back(function_.copy(parameter));
    loop_.preheader()->edges().front().target = outer_head;

    Op* advance = loop_.advance();
    Op* range = advance->operands[0];
    Op* limit = append(outer_head, Opcode::StripStop, range);
    append(outer_head, Opcode::Jump)->edges = {{head_, llvm::to_vector<2>(outer_head->parameters)}};
    advance->code = Opcode::AdvanceBefore;
    advance->operands.push_back(limit);

    Block* strip_end = function_.add_block();
    Block* between = function_.add_block();
    Op* has_more =
        append(strip_end, Opcode::IntLt, {limit, append(strip_end, Opcode::RangeStop, range)});
    Block* done = std::exchange(head_->edges().back().target, strip_end);
    append(strip_end, Opcode::Branch, has_more)->edges = {{between}, {done}};
    append(between, Opcode::GilCount, {due_->operands[0], range});
    move_pause(between, outer_head);
  }

 private:
  /// There must be one, at the end of the round.
  bool find_pause() {
    const std::vector<Op*> tests = loop_.ops_that(is_pause_test);
    if (tests.size() != 1 || !loop_.advance() || head_->predecessors.size() != 2 ||
        !loop_.advance()->operands[0]->is(Opcode::CountLoop))
      return false;
    test_ = tests.front();
    due_ = test_->operands[0];
    const Op* onward = test_->edges.back().target->ops.front();
    if (!onward->is(Opcode::Jump)) return false;
    latch_ = onward->edges.front().target;
    llvm::copy_if(loop_.body(), std::back_inserter(pause_),
                  [&](const Block* block) { return !working_.contains(block); });
    auto stays_inside = [&](const Edge& edge) { return loop_.contains(edge.target); };
    return due_->is(Opcode::GilIsDue) && due_->operands[0]->block == loop_.preheader() &&
           latch_->parameters.empty() && latch_->terminator()->is(Opcode::Jump) &&
           latch_->edges().front().target == head_ &&
           llvm::all_of(llvm::drop_end(latch_->ops),
                        [](const Op* op) { return op->is(Opcode::KeepAlive); }) &&
           llvm::all_of(pause_, [&](const Block* block) {
             return llvm::all_of(block->edges(), stays_inside);
           });
  }

  /// Of what a round computes, the pause can have only what the next round is given.
  bool find_carried_values() {
    for (auto [argument, parameter] :
         llvm::zip_equal(latch_->edges().front().arguments, head_->parameters)) {
      if (working_.contains(argument->block)) stand_ins_[argument] = parameter;
    }
    bool has_all = true;
    for (const Block* block : pause_) {
      for (Op* op : block->ops) op->for_each_input([&](Op* input) { has_all &= carry(input); });
    }
    return has_all;
  }

  bool carry(Op* value) {
    if (!working_.contains(value->block) || stand_ins_.contains(value)) return true;
    const bool can_be_copied =
        value->type.is(Kind::State) || value->info().effect == Effect::Constant;
    if (!can_be_copied || !llvm::all_of(value->operands, [&](Op* each) { return carry(each); }))
      return false;
    Op* copy = copies_.emplace_back(function_.copy(value));
    use_stand_ins(copy);
    stand_ins_[value] = copy;
    return true;
  }

  void use_stand_ins(Op* op) const {
    op->for_each_input([&](Op*& input) {
      if (Op* stand_in = stand_ins_.lookup(input)) input = stand_in;
    });
  }

  void move_pause(Block* between, Block* outer_head) {
    Block* round_end = test_->block;
    Block* unpaused = test_->edges.back().target;
    llvm::erase(round_end->ops, due_);
    round_end->ops.pop_back();
    append(round_end, Opcode::Jump)->edges = {{unpaused}};

    Block* skipped = function_.add_block();
    Block* outer_latch = function_.add_block();
    llvm::append_range(between->ops, copies_);
    between->ops.insert(between->ops.end(), {due_, test_});
    test_->edges.back().target = skipped;
    append(skipped, Opcode::Jump)->edges = {{outer_latch}};
    for (const Block* block : pause_) {
      for (Op* op : block->ops) use_stand_ins(op);
      for (Edge& edge : block->edges()) {
        if (edge.target == latch_) edge.target = outer_latch;
      }
    }
    append(outer_latch, Opcode::Jump)->edges = {
        {outer_head, llvm::to_vector<2>(head_->parameters)}};
  }

  Op* append(Block* block, Opcode code, llvm::ArrayRef<Op*> operands = {}) {
    return block->ops.emplace_back(function_.make(code, operands, due_->position));
  }

  Function& function_;
  const InnerLoop loop_;
  const InnerLoop working_;
  Block* head_;
  Block* latch_ = nullptr;
  Op* test_ = nullptr;
  Op* due_ = nullptr;
  std::vector<Block*> pause_;
  std::vector<Op*> copies_;  ///< Of the states and constants that the pause takes from the round.
  llvm::DenseMap<const Op*, Op*> stand_ins_;
};

}  // namespace

void mine_strips(const Module& /*module*/, Function& function) {
  const Dominators dominators(function);
  const Loops loops(function, dominators);
  if (!loops.is_reducible()) return;
  std::vector<StripMiner> miners;
  for (std::vector<Block*>& body : loops.innermost_bodies(function))
    miners.emplace_back(function, InnerLoop(std::move(body)), dominators);
  for (StripMiner& miner : miners) miner.run();
  function.update_graph();
}

}  // namespace py2cpp::ir
