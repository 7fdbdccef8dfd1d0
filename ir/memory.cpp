// An operation that is not named here is taken to read or to change everything.
#include "ir/memory.h"

#include "ir/liveness.h"
#include "ir/values.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

void note_contents(const Op* op, const Op* previous, llvm::BitVector& finalisable) {
  if (op->is(Opcode::StoreLocal)) finalisable[op->number] = has_finaliser(op->operands[0]);
  if (op->is(Opcode::ClearLocal)) finalisable.reset(op->number);
  if (is_unboxing(op) && op->operands[0] == previous && previous->is(Opcode::LoadLocal))
    finalisable.reset(previous->number);
}

bool is_finalisable(const Op* value) {
  return (is_owned(value) || is_borrowed(value)) && has_finaliser(value);
}

/// No pass removes such a use, so a value is sure to live until then.
bool is_firm_user(const Op* op) { return !op->info().repeatable(); }

/// The values whose release may be an object's last: those that are owned, and those that are
/// borrowed while their holder could let go.
llvm::DenseSet<const Op*> find_mortal_values(const Function& function, const Memory& memory) {
  llvm::DenseSet<const Op*> mortal;
  const Liveness liveness(function, is_finalisable);
  for (const Block* block : function.blocks) {
    liveness.walk_back(block, [&](Op* op, const ValueSet& after) {
      if (op->info().effect != Effect::Runs) return;
      const bool is_store = op->is(Opcode::StoreLocal, Opcode::ClearLocal);
      auto may_free = [&](const Op* value) {
        if (value->is(Opcode::LoadLocal)) return is_store && op->number == value->number;
        return !is_store || (memory.may_finalise(op) && !outlasts(value, op));
      };
      for (const Op* value :
           op->is(Opcode::PollAndTell) ? liveness.live_in(way_after_pause(op)) : after) {
        if (may_free(value)) mortal.insert(value);
      }
    });
  }
  function.for_each_op([&](const Op* op) {
    if (is_owned(op) && has_finaliser(op)) mortal.insert(op);
  });
  // Once it has passed this guard, it is a number.
  function.for_each_op([&](const Op* op) {
    if (is_unboxing(op) && op->operands[0]->block == op->block) {
      mortal.erase(op->operands[0]);
    }
  });
  return mortal;
}

}  // namespace

llvm::DenseSet<const Op*> find_finalising_stores(const Function& function) {
  std::vector on_entry(function.blocks.size(), llvm::BitVector(function.locals.size()));
  if (function.is_resumable()) on_entry.front().set(0, function.parameter_count);
  llvm::DenseSet<const Op*> found;
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block* block : function.blocks) {
      llvm::BitVector slots = on_entry[block->id];
      const Op* previous = nullptr;
      for (const Op* op : block->ops) {
        if (op->is(Opcode::StoreLocal, Opcode::ClearLocal) && slots[op->number]) found.insert(op);
        note_contents(op, std::exchange(previous, op), slots);
      }
      for (const Edge& edge : block->edges()) {
        changed |= slots.test(on_entry[edge.target->id]);
        on_entry[edge.target->id] |= slots;
      }
    }
  }
  return found;
}

llvm::DenseSet<const Op*> find_rows(const Function& function) {
  llvm::DenseSet<const Op*> rows;
  llvm::DenseSet<const Op*> unchanged;
  function.for_each_op([&](const Op* op) {
    if (op->is(Opcode::ListAt)) unchanged.insert(op);
    if (op->is(Opcode::GuardType) && op->text == "list" && unchanged.contains(op->operands[0]))
      rows.insert(op->operands[0]);
    if (!op->info().repeatable()) unchanged.clear();
  });
  return rows;
}

bool outlasts(const Op* value, const Op* store) {
  if (!store->is(Opcode::StoreLocal, Opcode::ClearLocal) || store->text != "quiet") return false;
  while (value->is(Opcode::Retain, Opcode::PeekField, Opcode::PeekModuleAttr, Opcode::PeekCell,
                   Opcode::ListAt, Opcode::TupleAt, Opcode::TupleItem, Opcode::PeekCallee,
                   Opcode::PeekDefault, Opcode::PeekKeywordDefault)) {
    value = value->operands[value->is(Opcode::PeekField) ? 1 : 0];
  }
  if (value->is(Opcode::LoadLocal)) return value->number != store->number;
  return value->is(Opcode::PeekGlobal, Opcode::FreeCell) || is_argument(value);
}

const Block* way_after_pause(const Op* poll) {
  const Block* block = poll->block;
  if (block->terminator()->is(Opcode::Check)) block = block->edges().front().target;
  return block->edges().front().target;
}

const Op* identity_of(const Op* value) {
  while (value->is(Opcode::LoadLocal, Opcode::StoreLocal)) value = value->operands[0];
  return value;
}

void Changes::add(const Changes& more) {
  everything |= more.everything;
  cells |= more.cells;
  items |= more.items;
  lengths |= more.lengths;
  if (!everything) llvm::append_range(names, more.names);
}

Memory::Memory(const Module& module, const Function& function)
    : module_(module),
      finalising_stores_(find_finalising_stores(function)),
      rows_(find_rows(function)) {
  find_last_uses(function);
}

void Memory::find_last_uses(const Function& function) {
  const llvm::DenseSet<const Op*> mortal = find_mortal_values(function, *this);
  const Liveness liveness(function, is_finalisable, is_firm_user);
  for (const Block* block : function.blocks) {
    liveness.walk_back(block, [&](Op* op, const ValueSet& after) {
      if (op->type.is(Kind::State)) return;
      auto note = [&](Op* value) {
        if (mortal.contains(value) && !after.contains(value)) last_uses_.insert(op);
      };
      llvm::SmallVector<Op*> taken;
      for (auto [index, operand] : llvm::enumerate(op->operands)) {
        op->info().operand(index) == "own" ? taken.push_back(operand) : note(operand);
      }
      if (!op->state || !op->info().exits()) return;
      op->state->for_each_value_used([&](Op* value) {
        if (!llvm::is_contained(taken, value)) note(value);
      });
    });
  }
}

Region Memory::region_of(const Op* read) const {
  switch (read->code) {
    case Opcode::Unbox:
    case Opcode::UnboxNonNan:
    case Opcode::UnboxReal:
      return read->operands[0]->type.is_object() ? Region::Nothing : Region::Unknown;
    case Opcode::GuardType:
    case Opcode::GuardConstant:
    case Opcode::GuardBuiltin:
    case Opcode::GuardForeign:
    case Opcode::GuardFits:
    case Opcode::GuardUnchanged:
    case Opcode::NpUnboxNonNan:
    case Opcode::NpGuardCallee:
    case Opcode::ItemsGuardFlat:
    case Opcode::NpGuardWritable:
    case Opcode::NpGuardUnderflow:
      return Region::Nothing;
    case Opcode::GuardRecord:
    case Opcode::GuardMaker:
    case Opcode::GuardMachineType:
    case Opcode::GuardReadsAsList:
    case Opcode::GuardInlined:
    case Opcode::PeekCallee:
    case Opcode::PeekInitializer:
    case Opcode::PeekDefault:
    case Opcode::PeekClassMethod:
    case Opcode::PeekOperator:
    case Opcode::ClassOf:
    case Opcode::FieldsOf:
    case Opcode::ForeignAddress:
    case Opcode::TupleAt:
    case Opcode::ItemsOf:
    case Opcode::NpView:
    case Opcode::NpExtent:
    case Opcode::NpSize:
    case Opcode::NpErrors:
      return Region::Classes;
    case Opcode::PeekGlobal:
    case Opcode::PeekModuleAttr:
    case Opcode::PeekField:
    case Opcode::PeekMethod:
    case Opcode::GuardForeignMethod:
    case Opcode::GuardForeignGetter:
      return Region::Name;
    case Opcode::PeekKeywordDefault:
      return Region::AnyName;
    case Opcode::PeekCell:
      return Region::Cells;
    case Opcode::ListAt:
      return rows_.contains(read) ? Region::Lengths : Region::Items;
    case Opcode::BytesAt:
      return Region::Items;
    case Opcode::BytesLength:
    case Opcode::ListLength:
    case Opcode::ListTruth:
      return Region::Lengths;
    default:
      // Two floats are kept apart, since each NaN is an object of its own.
      const bool is_integral = read->type.is(Kind::I64, Kind::U64, Kind::Bit, Kind::CodePoint);
      const bool is_pure = read->info().effect == Effect::Pure && !read->is(Opcode::Parameter);
      return is_pure && is_integral ? Region::Nothing : Region::Unknown;
  }
}

Changes Memory::changes_of(const Op* op) const {
  if (last_uses_.contains(op)) return {.everything = true};
  switch (op->code) {
    case Opcode::StoreLocal:
    case Opcode::ClearLocal:
      return {.everything = may_finalise(op) && op->text != "quiet"};
    case Opcode::KeepAlive:
    case Opcode::RangeAdvance:
    case Opcode::TypedAdvance:
    case Opcode::Step:
    case Opcode::Enumerate:
    case Opcode::NpAdvance:
    case Opcode::ItemsAdvance:
    case Opcode::NpRow:
      return {};
    case Opcode::UpdateField:
    case Opcode::InitField:
    case Opcode::UpdateGlobal:
      return {.names = {name_in(op)}};
    case Opcode::UpdateCell:
      return {.cells = true};
    case Opcode::ListUpdateInt:
    case Opcode::ListUpdateWord:
    case Opcode::ListUpdateFloat:
    case Opcode::ListUpdateBool:
    case Opcode::BytesSet:
    case Opcode::ItemsWrite:
    case Opcode::NpWrite:
      return {.items = true};
    case Opcode::ListAdd:
    case Opcode::ListAppend:
    case Opcode::ListPop:
      return {.items = true, .lengths = true};
    default:
      const OpInfo& info = op->info();
      return {.everything = info.may_collect() || info.effect == Effect::Writes ||
                            info.effect == Effect::Runs};
  }
}

bool Memory::invalidates(const Changes& changes, const Op* read) const {
  switch (region_of(read)) {
    case Region::Nothing:
      return false;
    case Region::Classes:
      return changes.everything;
    case Region::Name:
      return changes.everything || llvm::is_contained(changes.names, name_in(read));
    case Region::AnyName:
      return changes.everything || !changes.names.empty();
    case Region::Cells:
      return changes.everything || changes.cells;
    case Region::Items:
      return changes.everything || changes.items;
    case Region::Lengths:
      return changes.everything || changes.lengths;
    default:
      return true;
  }
}

}  // namespace py2cpp::ir
