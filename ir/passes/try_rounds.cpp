// Puts a bare copy before a range loop over arrays, which runs the rounds on trial. Its indexes are
// checked beforehand and its arithmetic afterwards, so that the C++ compiler can vectorise it.
//
// Every way out of the copy leads to the original loop: at its end if all was well, and otherwise
// at the first round that was in doubt, with the stores since then undone.
#include "ir/dominators.h"
#include "ir/passes/passes.h"
#include "ir/passes/pauses.h"
#include "ir/passes/trial_plan.h"
#include "ir/passes/watched_floats.h"
#include "ir/values.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace py2cpp::ir {
namespace {

using Mode = TrialPlan::Mode;

/// Fewer would not pay for the backups.
constexpr int64_t fewest_storing_rounds = 8;

class TrialWriter {
 public:
  TrialWriter(Function& function, const TrialPlan& plan)
      : function_(function),
        loop_(plan.loop),
        plan_(plan),
        watched_(find_watched_floats(loop_)),
        bound_for_ints_(find_floats_bound_for_ints(loop_)),
        range_(loop_.advance()->operands[0]),
        block_(loop_.preheader()) {}

  void run() {
    const Op* entry = block_->ops.back();
    block_->ops.pop_back();
    position_ = {0, entry->position.offset};
    const llvm::ArrayRef<Op*> initial = entry->edges.front().arguments;
    trial_ = emit(Opcode::NpTrial, {range_}, plan_.mode == Mode::Undo ? fewest_storing_rounds : 1);
    for (const Op* access : loop_.ops_that([&](const Op* op) { return plan_.traced.contains(op); }))
      lines_[access] = trace(access);
    unless(emit(Opcode::NpIsSound, {trial_}), [&] { jump(loop_.head(), initial); });

    // A round that would have counted itself at its pause does not.
    for (const Op* due : loop_.ops_that([](const Op* op) { return op->is(Opcode::GilIsDue); }))
      prepare(Opcode::GilCount, {due->operands[0], range_});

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
    for (auto [value, is_subtracted] : terms) {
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

  /// The index where the loop inside, if it has a part in it, is at its first round or at its last.
  Op* offset_of(const IndexSum& sum, bool is_last) {
    InnerLoop::Offset terms = sum.fixed;
    if (const auto [item, is_subtracted] = sum.inner; item) {
      terms.push_back({item->operands[0]->operands[is_last ? 1 : 0], is_subtracted});
      if (is_last) terms.push_back({prepare(Opcode::IntLiteral, {}, 1), !is_subtracted});
    }
    return sum_of(terms);
  }

  Op* trace(const Op* access) {
    const llvm::ArrayRef<IndexSum> sums = plan_.traced.at(access);
    int64_t moving = 0;
    int64_t swept = 0;
    for (auto [axis, sum] : llvm::enumerate(sums)) {
      moving |= int64_t{sum.has_counter} << axis;
      swept |= int64_t{sum.inner.value != nullptr} << axis;
    }
    // Only a loop that stores can be vectorised, since a sum of floats has to keep its order.
    const bool is_dense = plan_.mode == Mode::Undo && moving == int64_t{1} << (sums.size() - 1);
    const llvm::StringRef spacing = moving == 0 ? "fixed" : is_dense ? "dense" : "strided";
    Op* view = access->operands[0];
    Op* line = nullptr;
    for (const bool is_last : {true, false}) {
      llvm::SmallVector<Op*> operands = {trial_, range_, view};
      for (const IndexSum& sum : sums) operands.push_back(offset_of(sum, is_last));
      line = prepare(Opcode::NpLine, operands, moving | swept << 4);
      line->type = Type::named(Kind::NpLine, spacing, view->type.arguments());
    }
    if (access->is(Opcode::NpWrite) && plan_.mode == Mode::Undo) written_.insert(line);
    return line;
  }

  /// Follows the loops inside.
  Op* line_for(const Op* access) {
    Op* line = lines_.lookup(access);
    for (auto [axis, sum] : llvm::enumerate(plan_.traced.at(access))) {
      if (!sum.inner.value) continue;
      Op* to = values_.lookup(sum.inner.value);
      Op* from = values_.lookup(sum.inner.value->operands[0])->operands[0];
      if (sum.inner.is_subtracted) std::swap(to, from);
      line = emit(Opcode::NpLineBeside, {line, access->operands[0], to, from},
                  static_cast<int64_t>(axis));
      line->type = line->operands[0]->type;
    }
    return line;
  }

  Block* copy_head(const Block* original) {
    Block* block = function_.add_block();
    for (const Op* parameter : original->parameters)
      block->parameters.push_back(values_[parameter] = function_.copy(parameter));
    return block;
  }

  void start_strip() {
    if (plan_.mode == Mode::Forget) copy_starting_state();
    strip_ = values_[range_] =
        plan_.mode == Mode::Commit
            ? range_
            : emit(plan_.mode == Mode::Undo ? Opcode::NpStrip : Opcode::NpRounds, {range_});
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
    if (plan_.mode != Mode::Commit) op->state = nullptr;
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
    if (is_pause_test(original)) return jump(blocks_[original->edges.back().target], {});
    if (lines_.contains(original)) {
      Op* line = line_for(original);
      Op* counter = emit(Opcode::RangeItem, {strip_});
      Op* op = copy(original);
      const bool writes = op->is(Opcode::NpWrite);
      op->code = writes ? Opcode::NpLineSet : Opcode::NpLineAt;
      op->state = nullptr;
      op->operands.truncate(writes ? 2 : 1);
      op->operands.front() = line;
      op->operands.insert(op->operands.begin() + 1, counter);
      if (plan_.mode == Mode::Undo && watched_.contains(original))
        emit(Opcode::NpWatch, {trial_, op->operands.back()});
      return;
    }
    Op* op = copy(original);
    if (!op->info().exits()) return;
    if (plan_.mode == Mode::Commit) {
      if (bound_for_ints_.contains(original)) put_on_trial(op);
      return;
    }
    if (plan_.mode == Mode::Undo || needs_watching(op)) {
      put_on_trial(op);
    } else {
      op->state = exit_;
    }
    if (watched_.contains(original)) emit(Opcode::NpWatch, {trial_, op});
  }

  void put_on_trial(Op* op) const {
    if (op->is(Opcode::NpCompute)) op->operands.erase(op->operands.begin());
    op->operands.insert(op->operands.begin(), trial_);
    op->state = nullptr;
    if (op->text.empty()) op->text = op->info().name;
    op->code = op->is(Opcode::NpCompute)   ? Opcode::NpTryCompute
               : op->is(Opcode::NpCompare) ? Opcode::NpTryCompare
               : op->is(Opcode::NpCast)    ? Opcode::NpTryCast
                                           : Opcode::NpTry;
  }

  void finish_strip(Block* start) {
    const std::vector<Op*>& results = blocks_[loop_.head()]->parameters;
    if (plan_.mode == Mode::Commit) return jump(loop_.head(), results);
    for (auto [parameter, result] : llvm::zip_equal(loop_.head()->parameters, results)) {
      if (watched_.contains(parameter)) emit(Opcode::NpWatch, {trial_, result});
    }
    unless(emit(Opcode::NpIsSound, {trial_}), [&] {
      for (Op* backup : backups_) emit(Opcode::NpRestore, {backup});
      jump(loop_.head(), start->parameters);
    });
    Op* has_more = emit(Opcode::NpSkip, {range_, strip_});
    if (plan_.mode == Mode::Undo) unless(has_more, [&] { jump(loop_.head(), results); });
    jump(plan_.mode == Mode::Undo ? start : loop_.head(), results);
  }

  Function& function_;
  const InnerLoop& loop_;
  const TrialPlan& plan_;
  const llvm::DenseSet<const Op*> watched_;
  const llvm::DenseSet<const Op*> bound_for_ints_;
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
  const Dominators dominators(function);
  const Loops loops(function, dominators);
  if (!loops.is_reducible()) return;
  std::vector<TrialPlan> plans;
  for (const Block* head : function.blocks) {
    auto is_around = [&](const TrialPlan& each) { return loops.contains(each.loop.head(), head); };
    if (!loops.is_head(head) || llvm::any_of(plans, is_around)) continue;
    if (std::optional<TrialPlan> plan = plan_trial(function, dominators, loops, head))
      plans.push_back(*std::move(plan));
  }
  for (const TrialPlan& plan : plans) {
    TrialWriter(function, plan).run();
    function.update_graph();
  }
}

}  // namespace py2cpp::ir
