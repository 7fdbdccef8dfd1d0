// The rewriting walk, and conversions between objects and machine values.
#include "ir/rewriter.h"

#include <cmath>

#include "ir/dtypes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

namespace py2cpp::ir {
namespace {

Opcode literal_of(Type machine) {
  switch (machine.kind()) {
    case Kind::I64:
      return Opcode::IntLiteral;
    case Kind::U64:
      return Opcode::WordLiteral;
    case Kind::F64:
      return Opcode::FloatLiteral;
    case Kind::Bit:
      return Opcode::BoolLiteral;
    default:
      return Opcode::CharLiteral;
  }
}

}  // namespace

void Rewriter::run(llvm::function_ref<void(Op*)> visit) {
  for (Block* block : function_.blocks) rewrite(block, visit);
  function_.apply_replacements();
  function_.update_graph();
}

void Rewriter::rewrite(Block* block, llvm::function_ref<void(Op*)> visit) {
  output_ = carried_.lookup(block);
  placed_ = true;
  checked_ = false;
  for (Op* parameter : block->parameters) visit(current_ = parameter);

  Op* last = block->terminator();
  for (auto [index, op] : llvm::enumerate(block->ops)) {
    current_ = op;
    placed_ = false;
    checked_ = last->is(Opcode::Check) && index + 2 == block->ops.size();
    size_t first_emitted = output_.size();
    op->resolve_inputs();
    visit(op);
    keep();
    if (checked_) settle_check(last, first_emitted);
  }
  block->ops = std::move(output_);
}

void Rewriter::settle_check(Op* check, size_t first_emitted) {
  size_t end = output_.size();
  while (end > first_emitted && !output_[end - 1]->info().raises()) --end;
  if (end == first_emitted) {
    check->code = Opcode::Jump;
    check->edges.pop_back();
    return;
  }
  carried_[check->edges.front().target] = llvm::ArrayRef(output_).drop_front(end).vec();
  output_.resize(end);
}

Op* Rewriter::emit(Opcode code, llvm::ArrayRef<Op*> operands, int64_t number,
                   llvm::StringRef text) {
  Op* op = function_.make(code, operands, current_->position);
  op->number = number;
  op->text = text.str();
  op->block = current_->block;
  if (!op->type.is(Kind::State)) op->state = current_->state;
  output_.push_back(op);
  return op;
}

void Rewriter::keep() {
  if (!std::exchange(placed_, true)) output_.push_back(current_);
}

void Rewriter::replace(Op* value) {
  if (value->hint.is(Kind::Never)) value->hint = current_->hint;
  current_->replacement = value;
  remove();
}

Op* Rewriter::box(Op* value) {
  if (!value->type.is_machine()) return value;
  Op* boxed = emit(value->type.is(Kind::Bit) ? Opcode::BoxBool : Opcode::Box, {value});
  boxed->type = boxed->hint = value->type.boxed();
  return boxed;
}

Op* Rewriter::known_unboxed(Op* object, Type machine) {
  bool is_box = object->is(Opcode::Box, Opcode::BoxBool);
  if (is_box && object->operands[0]->type == machine) return object->operands[0];

  Type type = object->type.unboxed();
  if (can_mix(type, machine)) {
    Op* number = known_unboxed(object, type);
    Op* mixed = number ? emit(Opcode::NpMix, {number}, 0, alias_of(machine)) : nullptr;
    if (mixed) mixed->type = machine;
    return mixed;
  }
  int64_t bits = 0;
  if (object->is(Opcode::Constant)) {
    bits = module_.constants[object->number].bits;
  } else if (is_box && object->operands[0]->is(Opcode::IntLiteral)) {
    bits = object->operands[0]->number;
  } else {
    return nullptr;
  }
  bool fits = type == machine || (type.is(Kind::I64) && machine.is(Kind::U64) && bits >= 0);
  bool is_nan = type.is(Kind::F64) && std::isnan(llvm::bit_cast<double>(bits));
  return fits && !is_nan ? emit(literal_of(machine), {}, bits) : nullptr;
}

Op* Rewriter::unbox(Op* object, Type machine, bool keeps_identity) {
  if (Op* known = known_unboxed(object, machine)) return known;
  if (machine.is(Kind::U64) && object->is(Opcode::Box) && object->type.is(Kind::Int)) {
    return emit(Opcode::IntToWord, object->operands);
  }
  if (machine.is(Kind::I64) && object->is(Opcode::Box) && object->type.is(Kind::Word)) {
    return emit(Opcode::IntOfWord, object->operands);
  }
  bool rejects_nan = keeps_identity && machine.is(Kind::F64);
  Op* guard = emit(rejects_nan ? Opcode::UnboxNonNan : Opcode::Unbox, {object});
  if (keeps_identity && has_float_dtype(machine)) guard->code = Opcode::NpUnboxNonNan;
  guard->type = machine;
  return guard;
}

}  // namespace py2cpp::ir
