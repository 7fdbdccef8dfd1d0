// Puts a bare copy before a range loop over arrays, which runs the rounds on trial. Its indexes are
// checked beforehand and its arithmetic afterwards, so that the C++ compiler can vectorise it.
//
// Every way out of the copy leads to the original loop: at its end if all was well, and otherwise
// at the first round that was in doubt, with the stores since then undone.
#include "ir/dominators.h"
#include "ir/passes/passes.h"
#include "ir/passes/trial_plan.h"
#include "ir/passes/watched_floats.h"
#include "ir/values.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace py2cpp::ir {
namespace {

/// Fewer would not pay for the backups.
constexpr int64_t fewest_storing_rounds = 8;

class TrialWriter {
 public:
  TrialWriter(Function& function, const InnerLoop& loop, TrialPlan plan)
      : function_(function),
        loop_(loop),
        plan_(std::move(plan)),
        watched_(find_watched_floats(loop)),
        range_(loop.advance()->operands[0]),
        block_(loop.preheader()) {}

  void run() {
    const Op* entry = block_->ops.back();
    block_->ops.pop_back();
    position_ = {0, entry->position.offset};
    const llvm::ArrayRef<Op*> initial = entry->edges.front().arguments;
    trial_ = emit(Opcode::NpTrial, {range_}, plan_.has_stores ? fewest_storing_rounds : 1);
    for (const Op* access : loop_.ops_that([&](const Op* op) { return plan_.traced.contains(op); }))
      lines_[access] = trace(access);
    unless(emit(Opcode::NpIsSound, {trial_}), [&] { jump(loop_.head(), initial); });

    Block* start = copy_head(loop_.head());
    jump(start, initial);
    block_ = start;
    start_strip();
    copy_body();
    finish_strip(start);
  }

 private:
  Op* emit(Opcode code, llvm::ArrayRef<Op*> operands, int64_t number = 0,
           llvm::StringRef text = "") {
    Op* op = block_->ops.emplace_back(function_.make(code, operands, position_));
    op->number = number;
    op->text = text.str();
    op->block = block_;
    return op;
  }

  /// The same, unless the block has such an operation already.
  Op* prepare(Opcode code, llvm::ArrayRef<Op*> operands, int64_t number = 0,
              llvm::StringRef text = "") {
    auto known = llvm::find_if(block_->ops, [&](const Op* op) {
      return op->is(code) && llvm::equal(op->operands, operands) && op->number == number &&
             op->text == text;
    });
    return known == block_->ops.end() ? emit(code, operands, number, text) : *known;
  }

  void jump(Block* target, llvm::ArrayRef<Op*> arguments) {
    emit(Opcode::Jump, {})->edges.push_back({target, llvm::to_vector<2>(arguments)});
  }

  /// Writes a block that is left by a jump, and goes on in the block for the condition's holding.
  void unless(Op* condition, llvm::function_ref<void()> otherwise) {
    Block* holds = function_.add_block();
    Block* fails = function_.add_block();
    emit(Opcode::Branch, {condition})->edges = {{holds}, {fails}};
    block_ = fails;
    otherwise();
    block_ = holds;
  }

  Op* sum_of(const InnerLoop::Offset& terms) {
    Op* sum = nullptr;
    for (auto [value, is_subtracted] : llvm::reverse(terms)) {
      if (value->is(Opcode::IntLiteral)) value = prepare(Opcode::IntLiteral, {}, value->number);
      if (sum || is_subtracted) {
        if (!sum) sum = prepare(Opcode::IntLiteral, {});
        value =
            prepare(Opcode::NpTry, {trial_, sum, value}, 0, is_subtracted ? "int_sub" : "int_add");
        value->type = Kind::I64;
      }
      sum = value;
    }
    return sum ? sum : prepare(Opcode::IntLiteral, {});
  }

  Op* trace(const Op* access) {
    Op* view = access->operands[0];
    const llvm::ArrayRef<Op*> indexes = indexes_of(access);
    llvm::SmallVector<Op*> operands = {trial_, range_, view};
    int64_t moving = 0;
    for (auto [axis, index] : llvm::enumerate(indexes)) {
      if (!loop_.is_invariant(index)) {
        moving |= int64_t{1} << axis;
        operands.push_back(sum_of(loop_.offset_of(index).value_or(InnerLoop::Offset())));
      } else {
        operands.push_back(index->is(Opcode::IntLiteral) ? prepare(index->code, {}, index->number)
                                                         : index);
      }
    }
    // Only a loop that stores can be vectorised, since a sum of floats has to keep its order.
    const bool is_dense = plan_.has_stores && moving == int64_t{1} << (indexes.size() - 1);
    Op* line = prepare(Opcode::NpLine, operands, moving);
    line->type = Type::named(Kind::NpLine,
                             moving == 0 ? "fixed"
                             : is_dense  ? "dense"
                                         : "strided",
                             view->type.arguments());
    if (access->is(Opcode::NpWrite)) written_.insert(line);
    return line;
  }

  Block* copy_head(const Block* original) {
    Block* block = function_.add_block();
    for (const Op* parameter : original->parameters)
      block->parameters.push_back(values_[parameter] = function_.copy(parameter));
    return block;
  }

  void start_strip() {
    if (!plan_.has_stores) copy_starting_state();
    strip_ = values_[range_] =
        emit(plan_.has_stores ? Opcode::NpStrip : Opcode::NpRounds, {range_});
    for (Op* line : written_) {
      backups_.push_back(emit(Opcode::NpBackup, {line, strip_}));
      backups_.back()->type = Type(Kind::NpBackup, line->type.arguments());
    }
  }

  void copy_starting_state() {
    for (const Op* op : loop_.head()->ops) {
      exit_ = copy(op);
      if (op == loop_.starting_state()) return;
    }
  }

  Op* copy(const Op* original) {
    Op* op = block_->ops.emplace_back(function_.copy(original));
    op->state = nullptr;
    op->for_each_input([&](Op*& input) {
      if (Op* copied = values_.lookup(input)) input = copied;
    });
    for (Edge& edge : op->edges) edge.target = blocks_[edge.target];
    return values_[original] = op;
  }

  /// Leaves off in the block that the copy ends at.
  void copy_body() {
    for (const Block* original : loop_.body()) blocks_[original] = copy_head(original);
    jump(blocks_[loop_.head()], block_->parameters);
    Block* end = blocks_[loop_.head()->edges().back().target] = function_.add_block();
    for (const Block* original : loop_.body()) {
      block_ = blocks_[original];
      for (const Op* op : original->ops) {
        if (!plan_.omitted.contains(op)) copy_bare(op);
      }
    }
    block_ = end;
  }

  void copy_bare(const Op* original) {
    if (Op* line = lines_.lookup(original)) {
      Op* counter = emit(Opcode::RangeItem, {strip_});
      Op* op = copy(original);
      const bool writes = op->is(Opcode::NpWrite);
      op->code = writes ? Opcode::NpLineSet : Opcode::NpLineAt;
      op->operands.truncate(writes ? 2 : 1);
      op->operands.front() = line;
      op->operands.insert(op->operands.begin() + 1, counter);
      return;
    }
    Op* op = copy(original);
    if (!op->info().exits()) return;
    if (plan_.has_stores || needs_watching(op)) {
      put_on_trial(op);
    } else {
      op->state = exit_;
    }
    if (watched_.contains(original)) emit(Opcode::NpWatch, {trial_, op});
  }

  void put_on_trial(Op* op) const {
    if (op->is(Opcode::NpCompute)) op->operands.erase(op->operands.begin());
    op->operands.insert(op->operands.begin(), trial_);
    if (op->text.empty()) op->text = op->info().name;
    op->code = op->is(Opcode::NpCompute)   ? Opcode::NpTryCompute
               : op->is(Opcode::NpCompare) ? Opcode::NpTryCompare
               : op->is(Opcode::NpCast)    ? Opcode::NpTryCast
                                           : Opcode::NpTry;
  }

  void finish_strip(Block* start) {
    const std::vector<Op*>& results = blocks_[loop_.head()]->parameters;
    for (auto [parameter, result] : llvm::zip_equal(loop_.head()->parameters, results)) {
      if (watched_.contains(parameter)) emit(Opcode::NpWatch, {trial_, result});
    }
    unless(emit(Opcode::NpIsSound, {trial_}), [&] {
      for (Op* backup : backups_) emit(Opcode::NpRestore, {backup});
      jump(loop_.head(), start->parameters);
    });
    Op* has_more = emit(Opcode::NpSkip, {range_, strip_});
    if (plan_.has_stores) unless(has_more, [&] { jump(loop_.head(), results); });
    jump(plan_.has_stores ? start : loop_.head(), results);
  }

  Function& function_;
  const InnerLoop& loop_;
  const TrialPlan plan_;
  const llvm::DenseSet<const Op*> watched_;
  Op* range_;
  Block* block_;
  Position position_;
  Op* trial_ = nullptr;
  Op* strip_ = nullptr;
  Op* exit_ = nullptr;                    ///< The state from before the loop.
  llvm::DenseMap<const Op*, Op*> lines_;  ///< Of each access that is traced.
  llvm::SetVector<Op*> written_;
  llvm::SmallVector<Op*> backups_;
  llvm::DenseMap<const Op*, Op*> values_;
  llvm::DenseMap<const Block*, Block*> blocks_;
};

}  // namespace

void try_rounds(const Module& /*module*/, Function& function) {
  if (!uses_numpy(function)) return;
  const Loops loops(function, Dominators(function));
  if (!loops.is_reducible()) return;
  std::vector<std::pair<InnerLoop, TrialPlan>> chosen;
  for (Block* head : function.blocks) {
    auto is_around = [&](const auto& each) { return each.first.contains(head); };
    if (!loops.is_head(head) || llvm::any_of(chosen, is_around)) continue;
    InnerLoop loop(loops.body_of(head, function));
    if (std::optional<TrialPlan> plan = plan_trial(loop))
      chosen.emplace_back(std::move(loop), *std::move(plan));
  }
  for (auto& [loop, plan] : chosen) {
    TrialWriter(function, loop, std::move(plan)).run();
    function.update_graph();
  }
}

}  // namespace py2cpp::ir
