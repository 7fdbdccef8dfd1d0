// The builder's walk over blocks and instructions, and its record of where an exit can resume.
#include "frontend/builder.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::frontend {

Builder::Builder(const ir::Module& module, ir::Function& function, const Code& code,
                 llvm::ArrayRef<Instruction> instructions, Iterators& iterators)
    : module_(module),
      function_(function),
      code_(code),
      instructions_(instructions),
      iterators_(iterators),
      graph_(instructions, code.slots.size()),
      entrances_(graph_.blocks().size()) {}

bool Builder::build() {
  enter_function();
  for (int index : graph_.order()) {
    // A handler has no entrance if nothing that it protects can raise.
    if (entrances_[index].block) build_block(graph_.blocks()[index], entrances_[index]);
  }
  function_.update_graph();
  return !missed_iterator_;
}

void Builder::enter_function() {
  block_ = function_.add_block();
  position_ = {function_.line, 0};
  const bool has_prologue = can_exit() && !function_.is_resumable();
  for (auto [index, slot] : llvm::enumerate(code_.slots)) {
    auto number = static_cast<int64_t>(index);
    bool is_parameter = number < code_.parameter_count;
    if (is_parameter && has_prologue) {
      Op* parameter = function_.make(Opcode::Parameter, {}, position_);
      parameter->number = number;
      block_->parameters.push_back(parameter);
      frame_.versions.push_back(emit(Opcode::StoreLocal, {parameter}, number));
      continue;
    }
    Op* version = emit(Opcode::FrameLocal, {}, number);
    bool is_set = !has_prologue && (is_parameter || slot.kind != SlotKind::Plain);
    if (!is_set) version->type = ir::Type(ir::Kind::Unbound, {ir::Kind::Never});
    frame_.versions.push_back(version);
  }
  Entrance& first = entrances_.front();
  first = make_merge(graph_.blocks().front().live_in);
  pass_frame(first, graph_.blocks().front().live_in);
}

void Builder::build_block(const FlowBlock& block, const Entrance& entrance) {
  flow_block_ = &block;
  block_ = entrance.block;
  frame_ = entrance.frame;
  checkpoint_ = locals_ = nullptr;
  handler_ = instructions_[block.begin].handler;
  position_ = instructions_[block.begin].position;
  if (auto found = wants_offset_.find(graph_.block_of(block.begin)); found != wants_offset_.end()) {
    if (found->second) push(emit(Opcode::RaisedAt));
    push(emit(Opcode::Caught));
  }

  std::vector<llvm::BitVector> live = graph_.live_through(block);
  for (int index = block.begin; index < block.end; ++index) {
    const Instruction& instruction = instructions_[index];
    // The first instruction is a RESUME, which tells a tracer of the call and not of a line.
    const bool starts_line =
        index == block.begin ? index > 0 : instruction.position.line != position_.line;
    position_ = instruction.position;
    if (starts_line && position_.line != 0 && !can_exit()) emit(Opcode::Line);
    live_ = &live[index - block.begin];
    if (instruction.resume_offset >= 0) checkpoint(instruction.resume_offset);
    build_instruction(instruction);
  }
  if (block_) jump(block.end);
}

void Builder::build_instruction(const Instruction& instruction) {
  auto number = static_cast<int>(instruction.number);
  switch (instruction.action) {
    case Action::Nothing:
      return;
    case Action::Apply:
      return apply(instruction);
    case Action::Copy:
      return push(peek(instruction.count));
    case Action::Swap:
      return std::swap(peek(1), peek(instruction.count));
    case Action::Pop:
      return drop_to(frame_.stack.size() - 1);
    case Action::LoadLocal:
      return push(load_bound_local(number));
    case Action::PeekLocal:
      return push(load_local(number));
    case Action::StoreLocal:
      return define(Opcode::StoreLocal, number, pop(1));
    case Action::DeleteLocal:
      load_bound_local(number);
      [[fallthrough]];
    case Action::ClearLocal:
      return define(Opcode::ClearLocal, number);
    case Action::LoadMethod:
      return load_method(number);
    case Action::Call:
      return call(instruction);
    case Action::Spread:
      return spread(instruction.count);
    case Action::Yield:
      return yield();
    case Action::StartGenerator:
      for (int depth = 0; depth < instruction.count; ++depth) {
        push(emit(Opcode::Resumed, {}, depth));
        peek(1)->type = ir::Kind::Unbound;
      }
      return push(emit(Opcode::Constant, {}, module_.none));
    case Action::Jump:
      return jump(instruction.target);
    case Action::JumpIfTrue:
    case Action::JumpIfFalse:
      return jump_if(instruction.action == Action::JumpIfTrue, instruction.target);
    case Action::ForNext:
      return for_next(instruction);
    case Action::Send:
      return can_exit() ? send(instruction) : delegate(instruction);
    case Action::Return: {
      Op* result = pop();
      drop_to(0);
      emit(Opcode::Return, {result});
      return;
    }
    case Action::Raise:
      apply(instruction);
      return unwind();
  }
}

ir::Op* Builder::emit(Opcode code, llvm::ArrayRef<Op*> operands, int64_t number) {
  Op* op = function_.make(code, operands, position_);
  op->number = number;
  if (code == Opcode::Constant) op->type = module_.constants[number].type;
  if (code == Opcode::Null) op->type = ir::Type(ir::Kind::Unbound, {ir::Kind::Never});
  if (!op->type.is(ir::Kind::State)) op->state = checkpoint_;
  if (!op->info().repeatable()) checkpoint_ = nullptr;
  block_->ops.push_back(op);
  if (op->info().effect == ir::Effect::Terminator) block_ = nullptr;
  if (op->info().raises() && handler_.target >= 0) check();
  return op;
}

ir::Op* Builder::emit_state(int offset) {
  Values versions;
  llvm::SmallVector<int, 0> slots;
  for (unsigned slot : live_->set_bits()) {
    versions.push_back(frame_.versions[slot]);
    slots.push_back(static_cast<int>(slot));
  }
  if (!locals_ || llvm::ArrayRef(locals_->operands) != llvm::ArrayRef(versions) ||
      locals_->slots != slots) {
    locals_ = emit(Opcode::Locals, versions);
    locals_->slots = std::move(slots);
  }
  Op* state = emit(Opcode::State, {locals_}, offset);
  llvm::append_range(state->operands, frame_.stack);
  return state;
}

void Builder::checkpoint(int offset) {
  checkpoint_ = offset >= 0 && can_exit() ? emit_state(offset) : nullptr;
}

Builder::Values Builder::pop(int count) {
  Values values(llvm::ArrayRef(frame_.stack).take_back(count));
  frame_.stack.pop_back_n(count);
  return values;
}

void Builder::drop_to(size_t depth) {
  while (frame_.stack.size() > depth) {
    // Nothing sees a constant go, so the instruction can still be repeated after that.
    if (Op* value = pop(); !value->is(Opcode::Constant)) emit(Opcode::KeepAlive, {value});
  }
}

}  // namespace py2cpp::frontend
