// Runs the passes up to predict, and indexes the result by bytecode offset.
#include "emit/report/prediction.h"

#include "emit/report/wording.h"
#include "emit/report/work.h"
#include "ir/dominators.h"
#include "ir/pipeline.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::report {
namespace {

using ir::Op;
using ir::Opcode;

llvm::StringRef own_name(llvm::StringRef qualified) {
  return qualified.substr(qualified.rfind('.') + 1).split('#').first;
}

}  // namespace

Prediction::Prediction(std::unique_ptr<ir::Module> module)
    : module_(std::move(module)), functions_(*module_) {
  for (const ir::Pass& pass : ir::all_passes()) {
    pass.run(*module_);
    if (llvm::StringRef(pass.name) == "predict") break;
  }
  for (const auto& function : module_->functions) index(*function);
}

void Prediction::index(const ir::Function& function) {
  const ir::Loops loops(function, ir::Dominators(function));
  for (const ir::Block* block : function.blocks) {
    int depth = 0;
    for (auto* head = loops.innermost(block); head; head = loops.enclosing(head)) ++depth;
    const Op* yield = nullptr;
    for (const Op* op : block->ops) {
      if (op->type.is(ir::Kind::State) || op->info().effect == ir::Effect::Terminator) continue;
      Instruction& instruction = instructions_[{&function, op->position.offset}];
      instruction.ops.push_back(op);
      instruction.depth = std::max(instruction.depth, depth);
      if (op->is(Opcode::Yield)) yield = op;
      if (yield &&
          op->is(Opcode::FrameLocal, Opcode::Resumed, Opcode::ResumedLoop, Opcode::ResumedMethod)) {
        saved_[op] = ir::before_yield(yield, op);
      }
      const ir::Function* called = is_call(op) ? callee(op->operands[0]->hint) : nullptr;
      if (called && is_comprehension(called->name)) calls_[called] = {&function, op};
    }
  }
}

const ir::Function* Prediction::function(llvm::StringRef name) const {
  return callee(ir::Type::named(ir::Kind::Function, name));
}

Site Prediction::source_of(llvm::StringRef name, const Op* final_op) const {
  Site site = {function(name)};
  auto found = instructions_.find({site.function, position_of(final_op).offset});
  if (found == instructions_.end()) return site;
  for (const Op* op : found->second.ops) {
    if (op->code == final_op->code) return {site.function, op};
    const bool is_boxed_here = final_op->is(Opcode::Box) && op->is(Opcode::LoadLocal);
    if (!site.op && (is_boxed_here || grade_of(op) != Grade::Native)) site.op = op;
  }
  return site;
}

int Prediction::depth_at(const ir::Function* function, int offset) const {
  auto found = instructions_.find({function, offset});
  return found == instructions_.end() ? 0 : found->second.depth;
}

std::string Prediction::expression(Site site) const {
  return expression_for(*module_, *site.function, site.op);
}

bool is_comprehension(llvm::StringRef function) {
  return llvm::is_contained({"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"},
                            own_name(function));
}

bool is_anonymous(llvm::StringRef function) { return own_name(function).starts_with('<'); }

bool is_call(const Op* op) {
  return op->is(Opcode::Call, Opcode::CallMethod, Opcode::CallKeywords, Opcode::CallMethodKeywords);
}

llvm::ArrayRef<Op*> arguments_of(const Op* call) {
  const bool has_receiver = call->is(Opcode::CallMethod, Opcode::CallMethodKeywords);
  return llvm::ArrayRef(call->operands).drop_front(has_receiver ? 2 : 1);
}

llvm::StringRef builtin_called_by(const Op* call) {
  if (!is_call(call) || !call->operands[0]->hint.is(ir::Kind::External)) return "";
  llvm::StringRef name = call->operands[0]->hint.name();
  return name.consume_front("builtins.") ? name : "";
}

}  // namespace py2cpp::emit::report
