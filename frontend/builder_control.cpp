// Jumps, loops, exception edges and yields.
//
// Each way into a block is a jump from a block of its own, so later passes have somewhere to put
// what belongs on one edge. Merges get a parameter for everything live; `simplify` prunes them.
#include "frontend/builder.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace py2cpp::frontend {

using ir::Kind;

void Builder::jump(int target) {
  const FlowBlock& next = graph_.blocks()[graph_.block_of(target)];
  const Instruction* first = &instructions_[target];
  while (first->action == Action::Nothing && first + 1 < instructions_.begin() + next.end) ++first;
  // Going round to send again must not raise: a signal is for the innermost generator.
  if (next.rank <= flow_block_->rank && first->action != Action::Send) {
    emit(Opcode::Poll, {}, position_.offset);
    // A loop that never ends would otherwise leave the iterators around it unused.
    for (Op* value : frame_.stack) emit(Opcode::KeepAlive, {value});
  }
  if (first->action == Action::ForNext) make_loop(peek(first->count));
  for (const size_t place : iterators_[target]) make_loop(frame_.stack[place]);

  llvm::SaveAndRestore live(live_, &next.live_in);
  checkpoint(instructions_[target].resume_offset);
  Entrance& entrance = entrances_[graph_.block_of(target)];
  if (next.entries == 1 && target != 0) {
    entrance = {function_.add_block(), frame_};
    emit(Opcode::Jump)->edges.push_back({entrance.block});
    return;
  }
  if (!entrance.block) entrance = make_merge(next.live_in);
  note_iterators(target, entrance);
  pass_frame(entrance, next.live_in);
}

void Builder::note_iterators(int target, const Entrance& entrance) {
  for (auto [place, value, expected] : llvm::enumerate(frame_.stack, entrance.frame.stack)) {
    if (value->type.is(Kind::Loop) == expected->type.is(Kind::Loop)) continue;
    missed_iterator_ |= iterators_[target].insert(place).second;
  }
}

Builder::Entrance Builder::make_merge(const llvm::BitVector& live) {
  Entrance merge = {function_.add_block(), {{}, Values(frame_.versions.size())}};
  auto add_parameter = [&](int64_t number) {
    Op* parameter = function_.make(Opcode::Parameter, {}, position_);
    parameter->number = number;
    merge.block->parameters.push_back(parameter);
    return parameter;
  };
  for (unsigned slot : live.set_bits()) merge.frame.versions[slot] = add_parameter(slot);
  for (Op* value : frame_.stack) {
    if (value->is(Opcode::Null)) {
      // A call has to see which of its heads is null, and it is the same one on every path.
      merge.block->ops.push_back(function_.make(Opcode::Null, {}, position_));
      merge.frame.stack.push_back(merge.block->ops.back());
    } else {
      merge.frame.stack.push_back(add_parameter(-1));
    }
    if (value->is(Opcode::Null) || !value->type.is_object()) {
      merge.frame.stack.back()->type = value->type;
    }
  }
  return merge;
}

void Builder::pass_frame(Entrance& entrance, const llvm::BitVector& live) {
  ir::Edge edge = {entrance.block};
  for (unsigned slot : live.set_bits()) edge.arguments.push_back(frame_.versions[slot]);
  for (auto [value, expected] : llvm::zip_equal(frame_.stack, entrance.frame.stack)) {
    if (!expected->is(Opcode::Parameter)) continue;
    edge.arguments.push_back(value);
    passed_on_.insert(value);
  }
  emit(Opcode::Jump)->edges.push_back(std::move(edge));
}

void Builder::branch(Op* condition, llvm::function_ref<void()> if_true,
                     llvm::function_ref<void()> if_false) {
  Op* terminator = emit(Opcode::Branch, {condition});
  Frame frame = frame_;
  Op* locals = locals_;
  for (llvm::function_ref<void()> build_arm : {if_true, if_false}) {
    block_ = function_.add_block();
    terminator->edges.push_back({block_});
    frame_ = frame;
    locals_ = locals;
    build_arm();
  }
}

void Builder::jump_if(bool wanted, int target) {
  Op* value = pop();
  Op* condition = value->is(Opcode::BoxBool) ? value->operands[0] : emit(Opcode::Truth, {value});
  int next = flow_block_->end;
  branch(condition, [&] { jump(wanted ? target : next); }, [&] { jump(wanted ? next : target); });
}

void Builder::for_next(const Instruction& instruction) {
  make_loop(peek(instruction.count));
  Op* loop = peek(instruction.count);
  auto take_item = [&] {
    push(emit(Opcode::TakeItem, {loop}));
    jump(flow_block_->end);
  };
  auto finish = [&] {
    drop_to(frame_.stack.size() - instruction.count);
    jump(instruction.target);
  };
  branch(emit(Opcode::Advance, {loop}), take_item, finish);
}

void Builder::make_loop(Op*& iterator) {
  if (iterator->type.is(Kind::Loop)) return;
  if (iterator->is(Opcode::GetIter) && !passed_on_.contains(iterator)) {
    iterator->code = Opcode::Iterate;
    iterator->type = Kind::Loop;
  } else {
    iterator = emit(Opcode::AdoptIterator, {iterator});
  }
}

void Builder::send(const Instruction& instruction) {
  Op* delegate = peek(instruction.count);
  Op* outcome = emit(Opcode::Send, {delegate, pop()});
  auto finish = [&] {
    drop_to(frame_.stack.size() - instruction.number);
    push(outcome);
    jump(instruction.target);
  };
  auto pass_on = [&] {
    push(outcome);
    jump(flow_block_->end);
  };
  branch(emit(Opcode::SendFinished), finish, pass_on);
}

// The whole loop that a Send starts, which uses up the delegate.
void Builder::delegate(const Instruction& instruction) {
  const Values operands = pop(instruction.count);
  Op* outcome = emit(Opcode::Delegate, {operands.front(), operands.back()});
  for (int64_t kept = instruction.count - 1 - instruction.number; kept > 0; --kept) {
    push(emit(Opcode::Null));
  }
  push(outcome);
  jump(instruction.target);
}

void Builder::yield() {
  Op* value = pop();
  checkpoint(position_.offset);
  emit(Opcode::Yield, {value});
  if (can_exit()) reload_frame();
  push(emit(Opcode::Sent));
}

// No value of the C++ function survives a yield: all are read from the frame again.
void Builder::reload_frame() {
  for (auto [depth, entry] : llvm::enumerate(frame_.stack)) {
    if (entry->is(Opcode::Null)) continue;
    Opcode code = entry->type.is(Kind::Loop)     ? Opcode::ResumedLoop
                  : entry->type.is(Kind::Method) ? Opcode::ResumedMethod
                                                 : Opcode::Resumed;
    entry = emit(code, {}, static_cast<int64_t>(depth));
  }
  for (unsigned slot : live_->set_bits()) define(Opcode::FrameLocal, static_cast<int>(slot));
}

void Builder::check() {
  Op* state = checkpoint_;
  Op* terminator = emit(Opcode::Check);
  terminator->state = nullptr;
  terminator->edges = {{function_.add_block()}, {function_.add_block()}};
  {
    llvm::SaveAndRestore stack(frame_.stack);
    block_ = terminator->edges.back().target;
    unwind();
  }
  block_ = terminator->edges.front().target;
  checkpoint_ = state;
}

// No line, since nothing on the way to a handler may move the frame from where it raised.
void Builder::unwind() {
  llvm::SaveAndRestore position(position_, ir::Position{0, position_.offset});
  checkpoint_ = nullptr;
  if (handler_.target < 0) {
    drop_to(0);
    emit(Opcode::Unwind);
    return;
  }
  drop_to(handler_.depth);
  int index = graph_.block_of(handler_.target);
  const llvm::BitVector& live = graph_.blocks()[index].live_in;
  if (!entrances_[index].block) {
    entrances_[index] = make_merge(live);
    wants_offset_[index] = handler_.wants_offset;
  }
  pass_frame(entrances_[index], live);
}

}  // namespace py2cpp::frontend
