// Decides which parameters and results cross calls as machine values.
#include "ir/machine_types.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool computes_with(const Op* user, const Op* value) {
  if (user->is(Opcode::Binary, Opcode::Unary, Opcode::Compare)) {
    return llvm::all_of(user->operands, [](const Op* operand) {
      return operand->hint.is(Kind::Int, Kind::Word, Kind::Float);
    });
  }
  if (user->is(Opcode::GetItem, Opcode::SetItem)) {
    const Op* container = user->operands[user->operands.size() - 2];
    return user->operands.back() == value &&
           container->hint.is(Kind::List, Kind::CheckedList, Kind::Str, Kind::Bytes);
  }
  // An int that is only wrapped, such as a seed, may well be large.
  if (!machine_type_called(user).empty()) return value->hint.is(Kind::Word, Kind::Float);
  Type callee = user->is(Opcode::Call) ? user->operands[0]->hint : Kind::Object;
  return callee.is(Kind::External) &&
         (callee.name() == "builtins.range" || callee.name().starts_with("math."));
}

bool is_computed_with(const Op* parameter, const Users& users) {
  llvm::DenseSet<const Op*> seen;
  llvm::SmallVector<const Op*> pending = {parameter};
  while (!pending.empty()) {
    const Op* value = pending.pop_back_val();
    if (!seen.insert(value).second) continue;
    for (const Op* user : users.of(value)) {
      if (computes_with(user, value)) return true;
      llvm::append_range(pending, carriers_of(value, user));
    }
  }
  return false;
}

}  // namespace

void choose_signature(const Module& module, Function& function) {
  if (function.is_resumable()) return;
  // A result can always be an object instead, so this needs no guard.
  if (function.result_hint.is(Kind::Int, Kind::Word, Kind::Float, Kind::Bool)) {
    function.result_type = Type(Kind::Result, {function.result_hint.unboxed()});
  }

  Users users(function);
  for (Op* parameter : function.entry()->parameters) {
    bool is_number = parameter->hint.is(Kind::Int, Kind::Word, Kind::Float);
    if (is_number && !function.is_pinned(parameter->number) && is_computed_with(parameter, users)) {
      parameter->type = parameter->hint.unboxed();
      parameter->variable = static_cast<int>(parameter->number);
    }
  }
  Rewriter rewriter(module, function);
  rewriter.run([&](Op* op) {
    if (op->is(Opcode::StoreLocal)) op->operands[0] = rewriter.box(op->operands[0]);
  });
}

}  // namespace py2cpp::ir
