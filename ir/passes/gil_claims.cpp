// An operation that is not named here needs the GIL, unless it only computes with machine values.
#include "ir/passes/gil_claims.h"

#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool touches_no_object(const Op* op) {
  if (op->type.is(Kind::State) || op->info().effect == Effect::Constant) return true;
  if (op->is(Opcode::LoadLocal, Opcode::KeepAlive, Opcode::ItemNumber)) return true;
  auto is_counted = [](const Op* value) { return value->type.is_counted(); };
  if (is_counted(op) || llvm::any_of(op->operands, is_counted)) return false;
  // Another thread may be changing a header's objects.
  auto is_machine = [](const Op* value) { return value->type.is_machine(); };
  if (op->is(Opcode::ForeignCompute)) return llvm::all_of(op->operands, is_machine);
  return op->info().effect == Effect::Pure ||
         op->is(Opcode::Jump, Opcode::Branch, Opcode::WorkIsPending, Opcode::CountLoop,
                Opcode::RangeLoop, Opcode::RangeAdvance, Opcode::RangeItem, Opcode::RoundsLeft,
                Opcode::GuardNotNan, Opcode::NpGuardNotNan);
}

/// What the view or the loop was made of, if this operation made it.
Op* object_behind(const Op* value, Opcode maker) {
  return value->is(maker) ? value->operands[0] : nullptr;
}

// Each of these gives the object whose items the operation uses, if it is of that kind.

Op* array_used_by(const Op* op) {
  if (op->is(Opcode::NpRead, Opcode::NpWrite))
    return object_behind(op->operands[0], Opcode::NpView);
  return op->is(Opcode::NpAdvance, Opcode::NpItem) ? object_behind(op->operands[1], Opcode::NpView)
                                                   : nullptr;
}

Op* buffer_used_by(const Op* op) {
  if (op->is(Opcode::ItemsRead, Opcode::ItemsWrite))
    return object_behind(op->operands[0], Opcode::ItemsOf);
  if (op->is(Opcode::ItemsAdvance, Opcode::ItemsCurrent))
    return object_behind(op->operands[1], Opcode::ItemsOf);
  if (op->is(Opcode::ByteItem) || (op->is(Opcode::TypedAdvance) && op->text == "bytes"))
    return object_behind(op->operands[0], Opcode::IndexedLoop);
  if (op->is(Opcode::BytesSet)) return op->operands[1];
  return op->is(Opcode::BytesAt, Opcode::BytesLength) ? op->operands[0] : nullptr;
}

Op* flat_list_used_by(const Op* op) {
  if (op->is(Opcode::StoreAt)) return op->operands[1];
  return op->is(Opcode::NumberAt, Opcode::Warm, Opcode::ListLength) ? op->operands[0] : nullptr;
}

/// Such a local has a reference of its own, so the count tells whether anything else has one.
bool is_own_variable(const Function& function, const Op* value) {
  return value->is(Opcode::LoadLocal) && value->number >= function.parameter_count &&
         !function.is_pinned(value->number);
}

/// For a list of which the operation reads or stores an item, or else 0.
char letter_for_items(const Op* op) {
  const Type item = op->is(Opcode::StoreAt) ? op->operands[0]->type : op->type;
  if (!op->is(Opcode::NumberAt, Opcode::StoreAt)) return 0;
  if (item.is(Kind::I64, Kind::U64)) return item.is(Kind::I64) ? 'i' : 'w';
  return item.is(Kind::F64) ? 'f' : 'b';
}

class ClaimFinder {
 public:
  ClaimFinder(const Function& function, const InnerLoop& working)
      : function_(function), working_(working) {}

  std::optional<Claims> run() {
    // A read of another type would only exit, but a store would have to make boxes.
    for (const Op* store :
         working_.ops_that([](const Op* op) { return op->is(Opcode::StoreAt); })) {
      if (!admit(store) || letter_of(store->operands[1]) != letter_for_items(store))
        return std::nullopt;
    }
    for (const Block* block : working_.body()) {
      if (!llvm::all_of(block->parameters, touches_no_object) ||
          !llvm::all_of(block->ops, [&](const Op* op) { return admit(op); }))
        return std::nullopt;
    }
    return llvm::is_contained(claims_.letters, '\0') ? std::nullopt : std::optional(claims_);
  }

 private:
  bool admit(const Op* op) {
    if (Op* array = array_used_by(op)) return claim(array, 'a');
    if (Op* buffer = buffer_used_by(op))
      return claim(buffer, is_own_variable(function_, buffer) ? 'p' : 's');
    if (Op* list = flat_list_used_by(op))
      return is_own_variable(function_, list) && claim(list, letter_for_items(op));
    return touches_no_object(op);
  }

  bool claim(Op* object, char letter) {
    if (working_.contains(object->block)) return false;
    char& known = letter_of(object);
    if (known == 0) known = letter;
    auto is_for_list = [](char each) { return !llvm::StringRef("aps").contains(each); };
    return known == letter || (is_for_list(known) && is_for_list(letter));
  }

  char& letter_of(Op* object) {
    for (auto [known, letter] : llvm::zip_equal(claims_.objects, claims_.letters)) {
      const bool are_loads = known->is(Opcode::LoadLocal) && object->is(Opcode::LoadLocal);
      if (known == object || (are_loads && known->number == object->number)) return letter;
    }
    claims_.objects.push_back(object);
    claims_.letters.push_back(0);
    return claims_.letters.back();
  }

  const Function& function_;
  const InnerLoop& working_;
  Claims claims_;
};

}  // namespace

std::optional<Claims> find_claims(const Function& function, const InnerLoop& working) {
  return ClaimFinder(function, working).run();
}

bool may_be_long(const InnerLoop& loop) {
  constexpr int64_t fewest_rounds = 32;
  return loop.literal_rounds().value_or(INT64_MAX) >= fewest_rounds;
}

Op* gil_started_for(const InnerLoop& nest) {
  if (!nest.preheader()) return nullptr;
  for (Op* op : llvm::reverse(llvm::drop_end(nest.preheader()->ops))) {
    if (op->is(Opcode::GilStart)) return op;
    // What it reads could be reused after the nest.
    if (op->info().effect > Effect::Pure && !op->is(Opcode::Warm, Opcode::RoundsLeft)) break;
  }
  return nullptr;
}

bool may_come_to_need_no_gil(const Function& function, const Op* op) {
  if (op->is(Opcode::ClearLocal)) return op->text == "stale";
  if (is_unboxing(op) || op->is(Opcode::PeekTruth)) return op->operands[0]->is(Opcode::ListAt);
  if (const Op* list = list_indexed_by(op)) return is_own_variable(function, list);
  // The boxes that are left are mostly unused.
  return op->is(Opcode::Box, Opcode::BoxBool, Opcode::Poll, Opcode::Check) || buffer_used_by(op) ||
         array_used_by(op) || touches_no_object(op);
}

}  // namespace py2cpp::ir
