// Jumps, loops, generators, context managers and exceptions.
#include "emit/bytecode/selector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::bytecode {
namespace {

// Arguments of RESUME.
constexpr int after_yield = 1;
constexpr int after_yield_from = 2;
constexpr int after_await = 3;

constexpr int yield_from_iterator = 3;  // An argument of GET_ITER.

}  // namespace

bool Selector::select_control(const Op* op) {
  switch (op->code) {
    case Opcode::KeepAlive:
      begin({}).step().kept = entries_of(op->operands[0]);
      return true;
    case Opcode::Poll:  // The jump that goes back does it.
      if (const auto& handler = chain_->links[index_].handler)
        signal_handler_ = transfer_for(*handler);
      return true;
    case Opcode::Jump:
      begin().step().handler = signal_handler_;
      sequence_.next = transfer_for(chain_->routes[0]);
      return true;
    case Opcode::Branch:
      begin().write(since(12) ? "POP_JUMP_IF_FALSE" : "POP_JUMP_FORWARD_IF_FALSE");
      step().exit = transfer_for(chain_->routes[1]);
      begin({});
      sequence_.next = transfer_for(chain_->routes[0]);
      return true;
    case Opcode::AdoptIterator:
      begin(entries_of(op->operands[0]));
      if (step().inputs.size() < step().outputs.size()) write("PUSH_NULL");
      return true;
    case Opcode::Advance:
      advance(op);
      return true;
    case Opcode::StartGenerator:
      begin().write("RETURN_GENERATOR").write("POP_TOP").write("RESUME");
      return since(15) && function_.is_resumable();
    case Opcode::Yield:
      yield(op);
      return true;
    case Opcode::GetDelegate:
      since(15) ? begin().write("GET_ITER", yield_from_iterator)
                : begin().write("GET_YIELD_FROM_ITER");
      return true;
    case Opcode::Delegate:
      delegate(op);
      return function_.is_resumable();
    default:
      return false;
  }
}

void Selector::advance(const Op* op) {
  if (!next()->is(Opcode::Branch) || users_.only(op) != next()) {
    return refusal_.note(op, "the branch on its result has to come next");
  }
  begin(entries_of(op->operands[0])).write("FOR_ITER");
  step().exit = transfer_for(chain_->routes[1]);
  if (since(12)) step().landing.push_back({"END_FOR"});
  if (since(13)) step().landing.push_back({since(14) ? "POP_ITER" : "POP_TOP"});
  fuse();
  begin({});
  sequence_.next = transfer_for(chain_->routes[0]);
}

void Selector::yield(const Op* op) {
  if (!next()->is(Opcode::Sent)) return refusal_.note(op, "a sent has to come next");
  fuse();
  begin(operands_of(op));
  // Told that the function has no handler here, close() does not go into it.
  const bool is_bare = !step().handler;
  const int bare_flag = since(15) ? 8 : since(13) ? 4 : 0;
  write("YIELD_VALUE", module_.python_minor != 12 ? 0 : is_bare ? 1 : 2);
  write("RESUME", after_yield | (is_bare ? bare_flag : 0));
}

// throw() and close() recognise just this loop, and find the delegate under it.
void Selector::delegate(const Op* op) {
  Entries inputs = entries_of(op->operands[0]);
  if (since(15) && inputs.size() == 1) inputs.push_back(null_entry);
  inputs.push_back(entry_of(op->operands[1]));
  const bool awaits = function_.kind != ir::FunctionKind::Generator;
  begin(inputs).write("SEND").write("YIELD_VALUE", since(13) ? 1 : since(12) ? 2 : 0);
  write("RESUME", awaits ? after_await : after_yield_from).write("JUMP_BACKWARD_NO_INTERRUPT");
  Instructions& code = step().code;
  code.back().target = 0;
  if (since(12)) {
    code[1].protection.target = static_cast<int>(code.size());
    write("CLEANUP_THROW");
  }
  code[0].target = static_cast<int>(code.size());
  write(since(12) ? "END_SEND" : "NOP");
}

bool Selector::select_exception(const Op* op) {
  switch (op->code) {
    case Opcode::Raise:
    case Opcode::Reraise:
      if (op->is(Opcode::Raise)) {
        begin().write("RAISE_VARARGS", std::ssize(op->operands));
      } else {
        (op->operands.size() == 2 ? begin_over_last_operand() : begin()).write("RERAISE");
      }
      for (const Op* value : chain_->unwound) llvm::append_range(step().kept, entries_of(value));
      return op->operands.size() <= 2;
    case Opcode::MergeGroups:
      since(12) ? begin().write("CALL_INTRINSIC_2", 1) : begin().write("PREP_RERAISE_STAR");
      return true;
    case Opcode::EnterContext:
      begin().write(choice(op, {"with", "async_with"}) == 0 ? "BEFORE_WITH" : "BEFORE_ASYNC_WITH");
      return true;
    case Opcode::LoadSpecial:
      begin().write("LOAD_SPECIAL", choice(op, {"enter", "exit", "aenter", "aexit"}));
      return true;
    case Opcode::ExitWith: {
      Entries inputs = entries_of(op->operands[0]);
      if (since(14) && inputs.size() == 1) inputs.push_back(null_entry);
      inputs.append({filler, filler, entry_of(op->operands[1])});
      begin(inputs).write("WITH_EXCEPT_START").leave(inputs.size());
      return true;
    }
    default:
      return false;
  }
}

}  // namespace py2cpp::emit::bytecode
