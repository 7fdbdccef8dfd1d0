// Calls of a header's functions and methods, and reads of its fields. A guard exits wherever the
// binding would refuse an argument, or might choose another overload.
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {

bool Specialiser::specialise_foreign(Op* op) {
  if (op->is(Opcode::LoadMethod)) return load_foreign_method(op);
  if (op->is(Opcode::GetAttr) && op->operands[0]->hint.is(Kind::External) &&
      foreign_attribute_hint(module_, op->operands[0]->hint, name_in(op))) {
    rewriter_.replace(rewriter_.emit(Opcode::PeekModuleAttr, op->operands, op->number));
    return true;
  }
  const std::optional<ForeignCall> call = find_foreign_call(module_, op);
  if (!call) return false;
  const bool is_getter = op->is(Opcode::GetAttr);
  rewriter_.emit(is_getter ? Opcode::GuardForeignGetter : Opcode::GuardForeign, {op->operands[0]},
                 is_getter ? op->number : 0, call->symbol);
  call_foreign(op, *call, llvm::ArrayRef(op->operands).drop_front(is_getter ? 0 : 1));
  return true;
}

// The receiver is guarded here and the call is rewritten later, so the call must be sure to follow.
bool Specialiser::load_foreign_method(Op* op) {
  const Op* user = only_call_of(op);
  if (!user || !user->state) return false;
  const std::optional<ForeignCall> call = find_foreign_call(module_, user);
  if (!call) return false;
  rewriter_.emit(Opcode::GuardForeignMethod, op->operands, op->number, call->symbol);
  Op* method = rewriter_.emit(Opcode::ForeignMethod, {}, 0, call->symbol);
  foreign_methods_[method] = *call;
  rewriter_.replace(method);
  return true;
}

void Specialiser::call_foreign(Op* op, const ForeignCall& call, llvm::ArrayRef<Op*> arguments) {
  llvm::SmallVector<Op*> operands;
  for (auto [index, argument] : llvm::enumerate(arguments))
    operands.push_back(foreign_argument(call, index, argument));

  const Type number = machine_type_of(call.result);
  Opcode code = Opcode::ForeignCall;
  if (number.is_machine() && call.purity == Purity::Simple) code = Opcode::ForeignCompute;
  if (number.is_machine() && call.purity == Purity::Reads && !rewriter_.is_checked())
    code = Opcode::ForeignRead;
  Op* result = rewriter_.emit(code, operands, 0, call.symbol);

  auto held = llvm::to_vector(arguments);
  if (module_.drops_last_operand_first(Opcode::Call)) std::ranges::reverse(held);
  for (Op* argument : held) {
    auto points_into = [&](const Op* each) {
      return each->is(Opcode::ForeignAddress) && each->operands[0] == argument;
    };
    if (llvm::any_of(operands, points_into))
      rewriter_.emit(Opcode::KeepAlive, {argument})->state = nullptr;
  }

  if (!number.is_machine()) {
    result->type = Kind::Object;
    rewriter_.replace(result);
  } else if (code == Opcode::ForeignCall) {
    result->type = Type(Kind::Result, {number});
    settle_later(op, result);
  } else {
    result->type = number;
    rewriter_.replace(rewriter_.box(result));
  }
}

Op* Specialiser::foreign_argument(const ForeignCall& call, size_t index, Op* argument) {
  const Type parameter = call.parameters[index];
  const Type machine = machine_type_of(parameter);
  if (!machine.is_machine())
    return rewriter_.emit(Opcode::ForeignAddress, {argument}, index, call.symbol);

  const Type expected = call.arguments[index];
  Op* value = nullptr;
  if (machine.is(Kind::F64) && expected.is(Kind::Int)) {
    value = rewriter_.emit(Opcode::IntToFloat, {rewriter_.unbox(argument, Kind::I64)});
  } else if (expected.is(Kind::Number) && !argument->type.is(Kind::Float)) {
    value = rewriter_.emit(Opcode::UnboxReal, {argument});
  } else {
    value = rewriter_.unbox(argument, machine);
  }
  if (!machine.is(Kind::Bit) && !parameter.name().ends_with("64"))
    rewriter_.emit(Opcode::GuardFits, {value}, 0, parameter.name());
  return value;
}

}  // namespace py2cpp::ir
