// Answers values.h from the operation table.
#include "ir/values.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {

bool is_version(const Op* op) {
  if (op->is(Opcode::Parameter)) return op->number >= 0 && op->block->id != 0;
  return op->is(Opcode::FrameLocal, Opcode::StoreLocal, Opcode::ClearLocal);
}

bool is_argument(const Op* op) { return op->is(Opcode::Parameter) && op->block->id == 0; }

bool stores_argument(const Op* op) {
  return op->is(Opcode::StoreLocal) && is_argument(op->operands[0]) &&
         op->operands[0]->number == op->number;
}

bool is_owned(const Op* op) {
  if (!op->type.is_counted() || is_version(op)) return false;
  if (op->is(Opcode::Parameter)) return op->block->id != 0;
  return op->info().result != "ref" && op->info().effect != Effect::Constant;
}

bool is_borrowed(const Op* op) {
  return op->info().result == "ref" && op->info().effect != Effect::Constant &&
         !op->is(Opcode::FreeCell, Opcode::BoxBool);
}

bool has_finaliser(const Op* op) {
  if (op->is(Opcode::IndexedLoop) || op->info().effect == Effect::Constant) return false;
  if (op->is(Opcode::SequenceLoop) && op->operands[0]->is(Opcode::Constant)) return false;
  return op->type.is_counted() && !op->type.is_inert();
}

bool hands_over_arguments(const Op* op) {
  return op->is(Opcode::Call, Opcode::CallMethod, Opcode::CallKeywords, Opcode::CallMethodKeywords,
                Opcode::CallDirect, Opcode::Dispatch);
}

bool takes_operand(const Op* op, size_t index) {
  const Op* operand = op->operands[index];
  return op->info().operand(index) == "own" || op->is(Opcode::Release) ||
         (operand->type.is(Kind::Result) && !op->is(Opcode::KeepAlive)) ||
         (hands_over_arguments(op) && (index == 0 || operand->is(Opcode::Give)));
}

bool is_unboxing(const Op* op) {
  return op->is(Opcode::Unbox, Opcode::UnboxNonNan, Opcode::UnboxReal, Opcode::NpUnboxNonNan);
}

bool takes_constant_time(const Op* op) {
  if (op->is(Opcode::CharIn, Opcode::StrIn, Opcode::StrEq, Opcode::StrNe))
    return op->operands[1]->is(Opcode::Constant);
  return op->info().result != "new:big" &&
         !op->is(Opcode::ForeignRead, Opcode::StrSlice, Opcode::StrIsDigit, Opcode::StrIsAlpha,
                 Opcode::StrIsAlnum, Opcode::StrIsSpace);
}

llvm::StringRef plain_operation(const Op* op) {
  llvm::StringRef text = op->text;
  text.consume_front("inplace_");
  return text;
}

Op* list_indexed_by(const Op* op) {
  const bool indexes = op->is(Opcode::ListAt, Opcode::ListUpdateInt, Opcode::ListUpdateWord,
                              Opcode::ListUpdateFloat, Opcode::ListUpdateBool);
  return indexes ? op->operands[op->operands.size() - 2] : nullptr;
}

llvm::ArrayRef<Op*> indexes_of(const Op* access) {
  if (!access->is(Opcode::NpRead, Opcode::NpWrite, Opcode::ItemsRead, Opcode::ItemsWrite))
    return {};
  return llvm::ArrayRef(access->operands).drop_front(access->info().fixed_operands());
}

bool uses_numpy(const Function& function) {
  bool found = false;
  function.for_each_op(
      [&](const Op* op) { found |= is_array_op(op) || op->type.is(Kind::NpValue, Kind::NpMixed); });
  return found;
}

llvm::SmallVector<const Op*, 2> carriers_of(const Op* value, const Op* user) {
  if (user->is(Opcode::StoreLocal, Opcode::LoadLocal)) return {user};
  llvm::SmallVector<const Op*, 2> carriers;
  if (!user->is(Opcode::Jump)) return carriers;
  const Edge& edge = user->edges.front();
  for (auto [argument, parameter] : llvm::zip_equal(edge.arguments, edge.target->parameters)) {
    if (argument == value) carriers.push_back(parameter);
  }
  return carriers;
}

std::optional<int64_t> constant_int(const Module& module, const Op* op) {
  if (op->is(Opcode::Box)) op = op->operands[0];
  if (op->is(Opcode::IntLiteral)) return op->number;
  if (op->is(Opcode::Constant) && op->type.is(Kind::Int)) return module.constants[op->number].bits;
  return std::nullopt;
}

llvm::ArrayRef<int> constant_bounds(const Module& module, const Op* op) {
  if (!op->is(Opcode::Constant)) return {};
  return module.constants[op->number].bounds;
}

bool is_slice(const Module& module, const Op* op) {
  return op->is(Opcode::BuildSlice) || !constant_bounds(module, op).empty();
}

Op* before_yield(const Op* yield, const Op* reloaded) {
  const Op* state = yield->state;
  if (!reloaded->is(Opcode::FrameLocal)) return state->operands[1 + reloaded->number];
  const Op* locals = state->operands[0];
  const auto* slot = llvm::find(locals->slots, reloaded->number);
  return slot == locals->slots.end() ? nullptr : locals->operands[slot - locals->slots.begin()];
}

Users::Users(const Function& function) : users_(function.op_count()) {
  function.for_each_op([&](Op* op) {
    if (op->type.is(Kind::State)) return;
    op->for_each_input([&](Op* input) {
      if (input != op->state) users_[input->id].push_back(op);
    });
  });
}

Op* Users::only(const Op* value) const {
  auto real = llvm::make_filter_range(of(value), [](Op* op) { return !op->is(Opcode::KeepAlive); });
  return llvm::hasSingleElement(real) ? *real.begin() : nullptr;
}

}  // namespace py2cpp::ir
