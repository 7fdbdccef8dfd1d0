// Puts a bare copy before a range loop over flat lists or bytes. The copy takes the rounds whose
// indexes are all in range, with no checks of those and no polls, so that the C++ compiler can
// vectorise it.
//
// The original takes whatever rounds are left: all of them, if a list turns out not to be flat.
#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "ir/passes/passes.h"
#include "ir/passes/pauses.h"
#include "ir/values.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// In operations, states included.
constexpr size_t longest_peeled_body = 400;

Op* sequence_of(const Op* access) { return access->operands[access->operands.size() - 2]; }

/// The machine type that an access moves.
Type item_type(const Op* access) {
  if (access->is(Opcode::BytesAt)) return Kind::CodePoint;
  return access->is(Opcode::StoreAt) ? access->operands[0]->type : access->type;
}

class Peeler {
 public:
  Peeler(Function& function, InnerLoop loop) : function_(function), loop_(std::move(loop)) {}

  void run() {
    if (!loop_.preheader()) return;
    for (const Block* block : loop_.body()) llvm::append_range(ops_, block->ops);
    llvm::copy_if(ops_, std::back_inserter(viewed_), [&](const Op* op) { return can_view(op); });
    const bool views_numbers =
        llvm::any_of(viewed_, [](const Op* op) { return !op->is(Opcode::StrAt); });
    if (!views_numbers || ops_.size() > longest_peeled_body) return;
    if (!llvm::all_of(ops_, [&](const Op* op) { return keeps_views_valid(op); })) return;
    block_ = loop_.preheader();
    Op* entry = block_->ops.back();
    block_->ops.pop_back();
    position_ = entry->position;
    find_limit();
    // A round that would have counted itself at its pause does not.
    for (const Op* due : loop_.ops_that([](const Op* op) { return op->is(Opcode::GilIsDue); }))
      prepare(Opcode::GilCount, {due->operands[0], loop_.advance()->operands[0]});
    block_->ops.push_back(entry);
    copy_body();
    entry->edges.front().target = blocks_[loop_.head()];
  }

 private:
  bool can_view(const Op* op) const {
    if (!op->is(Opcode::NumberAt, Opcode::StoreAt, Opcode::StrAt, Opcode::BytesAt)) return false;
    if (op->text == "truth" && !op->hint.is(Kind::Bool)) return false;
    return !loop_.contains(sequence_of(op)->block) && loop_.offset_of(op->operands.back());
  }

  /// Whether it can neither rebox a list that is in view, nor take long.
  bool keeps_views_valid(const Op* op) const {
    if (op->is(Opcode::StoreAt)) {
      return llvm::is_contained(viewed_, op) || llvm::all_of(viewed_, [&](const Op* access) {
               return access->is(Opcode::StrAt, Opcode::BytesAt) ||
                      item_type(access) == item_type(op);
             });
    }
    if (op->is(Opcode::KeepAlive)) return loop_.is_invariant(op->operands[0]);
    if (op->is(Opcode::Poll, Opcode::RangeAdvance, Opcode::UpdateField, Opcode::UpdateGlobal,
               Opcode::UpdateCell, Opcode::BytesSet, Opcode::ItemsWrite, Opcode::GilIsDue,
               Opcode::Jump, Opcode::Branch)) {
      return true;
    }
    return op->info().effect <= Effect::Reads && !op->info().raises() && takes_constant_time(op) &&
           (!is_owned(op) || op->is(Opcode::Box));
  }

  Op* emit(Opcode code, llvm::ArrayRef<Op*> operands, llvm::StringRef text = "") {
    Op* op = block_->ops.emplace_back(function_.make(code, operands, position_));
    op->text = text.str();
    return op;
  }

  /// The operation that the preheader has, or gets, for this.
  Op* prepare(Opcode code, llvm::ArrayRef<Op*> operands, llvm::StringRef text = "",
              int64_t number = 0) {
    for (Op* op : block_->ops) {
      if (op->is(code) && llvm::equal(op->operands, operands) && op->text == text &&
          op->number == number)
        return op;
    }
    Op* op = emit(code, operands, text);
    op->number = number;
    return op;
  }

  Op* prepare_offset(const Op* index) {
    Op* offset = nullptr;
    for (auto [value, is_subtracted] : loop_.offset_of(index).value_or(InnerLoop::Offset())) {
      if (value->is(Opcode::IntLiteral)) value = prepare(Opcode::IntLiteral, {}, "", value->number);
      if (!offset && is_subtracted) offset = prepare(Opcode::IntLiteral, {});
      offset =
          offset ? prepare(Opcode::Offset, {offset, value}, is_subtracted ? "sub" : "add") : value;
    }
    return offset ? offset : prepare(Opcode::IntLiteral, {});
  }

  void find_limit() {
    Op* range = loop_.advance()->operands[0];
    limit_ = emit(Opcode::RangeStop, {range});
    llvm::DenseSet<std::pair<Op*, Op*>> clipped;
    for (const Op* access : viewed_) {
      const Type item = item_type(access);
      Op* view = prepare(Opcode::ViewOf, {sequence_of(access)}, name_of(item.kind()));
      view->type = Type(Kind::View, {item});
      Op* offset = prepare_offset(access->operands.back());
      places_[access] = {view, offset};
      indexes_.insert(access->operands.back());
      if (clipped.insert({view, offset}).second)
        limit_ = emit(Opcode::Clip, {range, limit_, view, offset});
    }
  }

  void copy_body() {
    for (const Block* original : loop_.body()) {
      Block* block = blocks_[original] = function_.add_block();
      for (const Op* parameter : original->parameters)
        block->parameters.push_back(values_[parameter] = function_.copy(parameter));
    }
    // The one way out leads to the original loop.
    block_ = blocks_[loop_.head()->edges().back().target] = function_.add_block();
    emit(Opcode::Jump, {})
        ->edges.push_back({loop_.head(), llvm::to_vector<2>(blocks_[loop_.head()]->parameters)});
    for (const Block* original : loop_.body()) {
      block_ = blocks_[original];
      for (const Op* op : original->ops) {
        if (is_pause_test(op)) {
          emit(Opcode::Jump, {})->edges.push_back({blocks_[op->edges.back().target]});
        } else if (!op->is(Opcode::Poll, Opcode::WorkIsPending, Opcode::GilIsDue)) {
          copy(op);
        }
      }
    }
  }

  void copy(const Op* original) {
    Op* op = values_[original] = function_.copy(original);
    op->for_each_input([&](Op*& input) {
      if (Op* copied = values_.lookup(input)) input = copied;
    });
    for (Edge& edge : op->edges) edge.target = blocks_[edge.target];
    if (op->is(Opcode::RangeAdvance)) {
      op->code = Opcode::AdvanceBefore;
      op->operands.push_back(limit_);
    }
    if (op->is(Opcode::IntAdd) && indexes_.contains(original)) {
      op->code = Opcode::ViewIndex;
      op->state = nullptr;
    }
    if (!places_.contains(original)) return block_->ops.push_back(op);

    const auto [view, offset] = places_.lookup(original);
    position_ = op->position;
    Op* index = emit(Opcode::RangeItem, loop_.advance()->operands);
    if (!offset->is(Opcode::IntLiteral) || offset->number != 0)
      index = emit(Opcode::ViewIndex, {index, offset});
    op->code = op->is(Opcode::StoreAt) ? Opcode::ViewSet : Opcode::ViewAt;
    op->operands.pop_back_n(2);
    op->operands.append({view, index});
    Op* state = std::exchange(op->state, nullptr);
    block_->ops.push_back(op);
    if (original->is(Opcode::BytesAt)) {
      op->type = Kind::CodePoint;
      values_[original] = emit(Opcode::CharOrd, {op});
    }
    if (std::exchange(op->text, "") == "non_nan") emit(Opcode::GuardNotNan, {op})->state = state;
  }

  Function& function_;
  InnerLoop loop_;
  std::vector<const Op*> ops_;
  std::vector<const Op*> viewed_;
  llvm::DenseMap<const Op*, std::pair<Op*, Op*>> places_;  ///< The view and the offset of each.
  llvm::DenseSet<const Op*> indexes_;  ///< Of those. Being in range, they cannot overflow.
  Op* limit_ = nullptr;
  Block* block_ = nullptr;
  Position position_;
  llvm::DenseMap<const Op*, Op*> values_;
  llvm::DenseMap<const Block*, Block*> blocks_;
};

}  // namespace

void peel_loops(const Module& /*module*/, Function& function) {
  const Dominators dominators(function);
  const Loops loops(function, dominators);
  if (!loops.is_reducible()) return;
  for (std::vector<Block*>& body : loops.innermost_bodies(function)) {
    const InnerLoop loop(std::move(body));
    if (loop.runs_to_its_end()) Peeler(function, without_pauses(loop, dominators)).run();
  }
  function.update_graph();
}

}  // namespace py2cpp::ir
