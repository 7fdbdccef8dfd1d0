// Lets the lists of numbers that a loop works on hold machine values, until unknown code could see.
//
// Each such loop warms its lists, and the run time flattens those that grow hot. From there on any
// list may be flat: numbers are read and stored by operations that suit both forms, and the boxes
// are put back before anything else that needs them.
#include "ir/dominators.h"
#include "ir/inner_loop.h"
#include "ir/passes/gil_claims.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// What a loop is credited with if its rounds cannot be foreseen.
constexpr int64_t assumed_rounds = 8;

bool updates_item(const Op* op) {
  return op->is(Opcode::ListUpdateInt, Opcode::ListUpdateWord, Opcode::ListUpdateFloat,
                Opcode::ListUpdateBool);
}

/// Where a finaliser, a pause or an error could lead to unknown code, the run time reboxes.
bool needs_all_boxes(const Op* op) {
  if (updates_item(op) ||
      op->is(Opcode::Pack, Opcode::Escape, Opcode::PackedUpdate, Opcode::PackedAppend,
             Opcode::PackedPop) ||
      op->is(Opcode::Poll, Opcode::PollAndTell, Opcode::StoreLocal, Opcode::ClearLocal,
             Opcode::KeepAlive, Opcode::RangeAdvance, Opcode::TypedAdvance, Opcode::Enumerate,
             Opcode::UpdateField, Opcode::InitField, Opcode::UpdateGlobal, Opcode::UpdateCell,
             Opcode::BytesSet, Opcode::NpWrite, Opcode::ItemsWrite, Opcode::NpAdvance,
             Opcode::ItemsAdvance, Opcode::ListAppend, Opcode::ListAdd, Opcode::ListPop,
             Opcode::RepeatItem, Opcode::RepeatFlat, Opcode::Warm, Opcode::GilStart, Opcode::Jump,
             Opcode::Branch, Opcode::Check)) {
    return false;
  }
  // The interpreter serves signals during long arithmetic.
  return op->info().effect >= Effect::Writes || op->info().may_collect() ||
         op->info().result == "new:big";
}

llvm::StringRef way_of_reading(const Op* user) {
  switch (user->code) {
    case Opcode::Unbox:
      return user->type.is(Kind::I64, Kind::U64, Kind::F64, Kind::Bit) ? "exact" : "";
    case Opcode::UnboxNonNan:
      return "non_nan";
    case Opcode::UnboxReal:
      return "real";
    case Opcode::PeekTruth:
      return "truth";
    default:
      return "";
  }
}

/// How an item is used, if it is only ever wanted as one kind of number.
struct Reading {
  llvm::StringRef way;
  Type type;
};

class Flattener {
 public:
  Flattener(const Module& module, Function& function)
      : function_(function),
        users_(function),
        loops_(function, Dominators(function)),
        rewriter_(module, function),
        may_start_flat_(function.blocks.size()) {}

  void run() {
    if (!loops_.is_reducible()) return;
    function_.for_each_op([&](const Op* op) {
      if (op->type.is(Kind::State)) in_states_.insert(op->operands.begin(), op->operands.end());
    });
    for (std::vector<Block*>& body : loops_.innermost_bodies(function_))
      warm_lists(InnerLoop(std::move(body)));
    if (!has_warmed_) return;
    function_.for_each_op([&](Op* op) {
      if (op->is(Opcode::RepeatItem)) start_flat_if_written(op);
    });
    find_flat_blocks();
    rewriter_.run([&](Op* op) { visit(op); });
  }

 private:
  std::optional<Reading> reading_of(const Op* item) const {
    const llvm::ArrayRef<Op*> users = users_.of(item);
    if (users.empty() || users.front()->block != item->block) return std::nullopt;
    // An exact float also serves where any real number would.
    auto is_strict = [&](const Op* user) {
      return user->block == item->block && !user->is(Opcode::UnboxReal);
    };
    const Op* strictest =
        llvm::any_of(users, is_strict) ? *llvm::find_if(users, is_strict) : users.front();
    Reading reading = {way_of_reading(strictest), strictest->type};
    auto agrees = [&](const Op* user) {
      return user->type == reading.type &&
             (way_of_reading(user) == reading.way || user->is(Opcode::UnboxReal));
    };
    if (reading.way.empty() || !llvm::all_of(users, agrees)) return std::nullopt;
    if (!in_states_.contains(item)) return reading;
    // An exit has to make an equal item from the number.
    if (reading.way == "real" || reading.way == "truth") return std::nullopt;
    if (reading.type.is(Kind::F64)) reading.way = "non_nan";
    return reading;
  }

  /// The type of the numbers that an operation would like its list to hold, or `never`.
  Type wanted_by(const Op* op) const {
    if (updates_item(op)) return op->operands[0]->type;
    const std::optional<Reading> reading = op->is(Opcode::ListAt) ? reading_of(op) : std::nullopt;
    if (!reading) return Kind::Never;
    return reading->way != "truth" || op->hint.is(Kind::Bool) ? reading->type : Kind::Never;
  }

  void warm_lists(const InnerLoop& loop) {
    Block* preheader = loop.preheader();
    if (!preheader || loop.any_op(needs_all_boxes)) return;
    const bool is_counted = loop.runs_to_its_end();
    const bool may_let_go = is_in_free_nest(loop);
    if (!is_counted && !may_let_go && !is_repeated_quietly(loop)) return;
    llvm::MapVector<Op*, Type> lists;
    bool gains = false;
    for (const Block* block : loop.body()) {
      for (const Op* op : block->ops) {
        const Type type = wanted_by(op);
        if (type.is(Kind::Never)) continue;
        Op* list = op->operands[op->operands.size() - 2];
        if (loop.contains(list->block)) continue;
        lists.try_emplace(list, type);
        if (updates_item(op)) stored_types_.push_back(type);
        gains |=
            may_let_go || updates_item(op) || (is_counted && loop.offset_of(op->operands.back()));
      }
    }
    if (!gains) return;
    Op* rounds = is_counted ? append(preheader, Opcode::RoundsLeft, loop.advance()->operands)
                            : append(preheader, Opcode::IntLiteral, {});
    if (!is_counted) rounds->number = assumed_rounds;
    for (auto [list, type] : lists)
      append(preheader, Opcode::Warm, {list, rounds})->text = name_of(type.kind());
    has_warmed_ = true;
  }

  /// Only flat lists can be used without the GIL.
  bool is_in_free_nest(const InnerLoop& loop) const {
    for (const Block* head = loop.head(); head; head = loops_.enclosing(head)) {
      if (gil_started_for(InnerLoop(loops_.body_of(head, function_)))) return true;
    }
    return false;
  }

  /// Whether an outer loop comes back to this one within an era.
  bool is_repeated_quietly(const InnerLoop& loop) const {
    const Block* outer = loops_.enclosing(loop.head());
    // The loop that guards again after a pause is none of the program's.
    if (outer && loop.any_op([](const Op* op) { return op->is(Opcode::PollAndTell); }))
      outer = loops_.enclosing(outer);
    return outer && llvm::none_of(function_.blocks, [&](const Block* block) {
             return loops_.contains(outer, block) && llvm::any_of(block->ops, needs_all_boxes);
           });
  }

  Op* append(Block* block, Opcode code, llvm::ArrayRef<Op*> operands) {
    Op* op = function_.make(code, operands, block->terminator()->position);
    op->block = block;
    block->ops.insert(block->ops.end() - 1, op);
    return op;
  }

  void start_flat_if_written(Op* repeat) {
    const Op* store = users_.only(repeat);
    if (!store || !store->is(Opcode::StoreLocal)) return;
    const Type type = store->hint.item().unboxed();
    if (!llvm::is_contained(stored_types_, type)) return;
    repeat->code = Opcode::RepeatFlat;
    repeat->text = name_of(type.kind());
  }

  static bool may_be_flat_after(const Op* op, bool before) {
    return op->is(Opcode::Warm, Opcode::RepeatFlat) || (before && !needs_all_boxes(op));
  }

  void find_flat_blocks() {
    for (bool changed = true; changed;) {
      changed = false;
      for (const Block* block : function_.blocks) {
        bool may_be_flat = may_start_flat_[block->id];
        for (const Op* op : block->ops) may_be_flat = may_be_flat_after(op, may_be_flat);
        for (const Edge& edge : block->edges()) {
          if (!may_be_flat || may_start_flat_[edge.target->id]) continue;
          may_start_flat_.set(edge.target->id);
          changed = true;
        }
      }
    }
  }

  void visit(Op* op) {
    if (op->is(Opcode::Parameter)) return;
    if (std::exchange(block_, op->block) != op->block) may_be_flat_ = may_start_flat_[block_->id];
    if (!way_of_reading(op).empty() && op->operands[0]->is(Opcode::NumberAt))
      return rewriter_.replace(op->operands[0]);
    if (!std::exchange(may_be_flat_, may_be_flat_after(op, may_be_flat_))) return;
    if (needs_all_boxes(op)) {
      rewriter_.emit(Opcode::ReboxAll, {})->state = nullptr;
    } else if (updates_item(op)) {
      op->code = Opcode::StoreAt;
    } else if (op->is(Opcode::PeekItem)) {
      rewriter_.emit(Opcode::Rebox, op->operands);
    } else if (op->is(Opcode::ListAt)) {
      read_item(op);
    }
  }

  void read_item(Op* item) {
    auto rules_out_numbers = [&](const Op* user) {
      return user->block == item->block && user->is(Opcode::GuardType) && user->text != "big";
    };
    if (const std::optional<Reading> reading = reading_of(item)) {
      item->code = Opcode::NumberAt;
      item->text = reading->way;
      item->type = reading->type;
      item->variable = users_.of(item).front()->variable;
    } else if (llvm::any_of(users_.of(item), rules_out_numbers)) {
      rewriter_.emit(Opcode::GuardBoxed, {item->operands[0]});
    } else {
      rewriter_.emit(Opcode::Rebox, {item->operands[0]})->state = nullptr;
    }
  }

  Function& function_;
  Users users_;
  Loops loops_;
  Rewriter rewriter_;
  llvm::DenseSet<const Op*> in_states_;
  llvm::SmallVector<Type> stored_types_;  ///< Of the numbers that warmed loops store.
  bool has_warmed_ = false;
  llvm::BitVector may_start_flat_;  ///< By block.
  const Block* block_ = nullptr;
  bool may_be_flat_ = false;
};

}  // namespace

void flatten_lists(const Module& module, Function& function) { Flattener(module, function).run(); }

}  // namespace py2cpp::ir
