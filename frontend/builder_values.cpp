// The instructions that compute values, use locals and make calls.
#include "frontend/builder.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::frontend {

void Builder::apply(const Instruction& instruction) {
  Values operands = pop(instruction.count);
  const ir::OpInfo& info = info_of(instruction.op);
  for (auto [index, operand] : llvm::enumerate(operands)) {
    if (info.operand(index) == "bool") operand = emit(Opcode::Truth, {operand});
  }
  Op* op = emit(instruction.op, operands, instruction.number);
  op->text = instruction.text;
  if (op->type.is(ir::Kind::Bit)) op = emit(Opcode::BoxBool, {op});
  if (!op->type.is(ir::Kind::Void)) push(op);
}

ir::Op* Builder::load_local(int slot) {
  return emit(Opcode::LoadLocal, {frame_.versions[slot]}, slot);
}

// Most checks go once types are known; those that are plainly needless are never made.
ir::Op* Builder::load_bound_local(int slot) {
  Op* value = load_local(slot);
  const Op* version = frame_.versions[slot];
  bool is_bound = version->is(Opcode::StoreLocal) &&
                  !version->operands[0]->is(Opcode::LoadLocal, Opcode::Parameter, Opcode::Resumed);
  if (!is_bound) emit(Opcode::CheckBound, {value}, slot);
  return value;
}

void Builder::define(Opcode code, int slot, llvm::ArrayRef<Op*> value) {
  frame_.versions[slot] = emit(code, value, slot);
}

void Builder::load_method(int name) {
  Op* object = pop();
  Op* method = emit(Opcode::LoadMethod, {object}, name);
  push(method);
  // The interpreter lets go of an object here unless the method wants it.
  bool outlives_call = object->is(Opcode::LoadLocal, Opcode::Constant);
  push(outlives_call ? object : emit(Opcode::Receiver, {method, object}));
}

void Builder::call(const Instruction& instruction) {
  Values arguments = pop(instruction.count);
  Values operands = pop(2);
  bool is_method = operands.front()->type.is(ir::Kind::Method);
  llvm::erase_if(operands, [](const Op* head) { return head->is(Opcode::Null); });
  llvm::append_range(operands, arguments);
  if (instruction.number < 0) {
    push(emit(is_method ? Opcode::CallMethod : Opcode::Call, operands));
  } else {
    Opcode code = is_method ? Opcode::CallMethodKeywords : Opcode::CallKeywords;
    push(emit(code, operands, instruction.number));
  }
}

void Builder::spread(int count) {
  Op* tuple = pop();
  for (int index = count; index-- > 0;) push(emit(Opcode::TupleItem, {tuple}, index));
}

}  // namespace py2cpp::frontend
