// Tidies after the builder and after other passes: prunes parameters that always get one value,
// works out what types are proven, folds what those make needless, and joins straight-line blocks.
#include "ir/dtypes.h"
#include "ir/passes/passes.h"
#include "ir/rewriter.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

Op* only_incoming(const Block* block, size_t index) {
  Op* only = nullptr;
  for (const Block* predecessor : block->predecessors) {
    Op* value = Block::incoming(predecessor, index);
    while (value->replacement) value = value->replacement;
    if (value == block->parameters[index] || value == only) continue;
    if (only) return nullptr;
    only = value;
  }
  return only;
}

void prune_parameters(Function& function) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block* block : function.blocks) {
      for (auto [index, parameter] : llvm::enumerate(block->parameters)) {
        if (parameter->replacement) continue;
        parameter->replacement = only_incoming(block, index);
        changed |= parameter->replacement != nullptr;
      }
    }
  }
  for (Block* block : function.blocks) {
    block->remove_parameters([](const Op* parameter) { return parameter->replacement != nullptr; });
  }
  function.apply_replacements();
}

// A debugger may write to a suspended frame, so all that survives a yield is being bound.
Type reloaded_type(const Op* before) {
  if (before && before->type.is(Kind::Never)) return Kind::Never;
  return !before || before->type.is(Kind::Unbound) ? Kind::Unbound : Kind::Object;
}

/// The type of an object that has its type from other values.
std::optional<Type> derived_type(const Op* op, const Op* yield) {
  if (op->is(Opcode::ClearLocal)) return Type(Kind::Unbound, {Kind::Never});
  if (op->is(Opcode::BoxBool)) return Kind::Bool;
  if (op->is(Opcode::StoreLocal, Opcode::LoadLocal)) return op->operands[0]->type;
  if (yield && op->is(Opcode::FrameLocal, Opcode::Resumed)) {
    return reloaded_type(before_yield(yield, op));
  }
  return std::nullopt;
}

bool infer_block(const Block* block) {
  bool changed = false;
  for (auto [index, parameter] : llvm::enumerate(block->parameters)) {
    if (!parameter->type.is_object() && !parameter->type.is(Kind::Never)) continue;
    Type type = parameter->type;
    for (const Block* predecessor : block->predecessors) {
      type = join(type, Block::incoming(predecessor, index)->type);
    }
    changed |= std::exchange(parameter->type, type) != type;
  }
  const Op* yield = nullptr;
  for (Op* op : block->ops) {
    if (op->is(Opcode::Yield)) yield = op;
    if (std::optional<Type> type = derived_type(op, yield)) {
      changed |= std::exchange(op->type, *type) != *type;
    }
  }
  return changed;
}

void infer_types(const Function& function) {
  for (const Block* block : llvm::drop_begin(function.blocks)) {
    for (Op* parameter : block->parameters) {
      if (parameter->type.is_object()) parameter->type = Kind::Never;
    }
    for (Op* op : block->ops) {
      if (op->is(Opcode::StoreLocal, Opcode::LoadLocal)) op->type = Kind::Never;
    }
  }
  // What a back edge passes is `never` until its block has been seen, so the first round is
  // hopeful.
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block* block : function.blocks) changed |= infer_block(block);
  }
}

void fold(Op* op, Rewriter& rewriter) {
  Op* operand = op->operands.empty() ? nullptr : op->operands[0];
  if (op->is(Opcode::CheckBound) && !operand->type.is(Kind::Unbound)) {
    rewriter.remove();
  } else if (op->is(Opcode::KeepAlive) && !has_finaliser(operand)) {
    rewriter.remove();
  } else if (op->is(Opcode::GuardType) && name_of(operand->type.kind()) == op->text) {
    rewriter.remove();
  } else if (op->is(Opcode::Truth) && operand->is(Opcode::Box) && is_numpy_number(operand->type)) {
    rewriter.replace(rewriter.emit(Opcode::NpTruth, operand->operands));
  } else if ((op->is(Opcode::Truth, Opcode::PeekTruth) || is_unboxing(op)) &&
             operand->type.is_object()) {
    // Whatever made a NaN that is boxed gets a guard of its own, in guard-nans.
    if (Op* known = rewriter.known_unboxed(operand, op->type)) {
      rewriter.replace(known);
    } else if (op->type.is(Kind::I64, Kind::U64) && operand->is(Opcode::Box) &&
               operand->type.is(Kind::Int, Kind::Word)) {
      rewriter.replace(rewriter.unbox(operand, op->type));
    }
  } else if (op->is(Opcode::Not) && operand->is(Opcode::Not)) {
    rewriter.replace(operand->operands[0]);
  }
}

void merge_blocks(Function& function) {
  for (Block* block : function.blocks) {
    while (!block->ops.empty() && block->terminator()->is(Opcode::Jump)) {
      Block* next = block->edges().front().target;
      if (next->predecessors.size() != 1) break;
      block->ops.pop_back();
      llvm::append_range(block->ops, std::exchange(next->ops, {}));
    }
  }
  function.update_graph();
}

}  // namespace

void simplify(const Module& module, Function& function) {
  prune_parameters(function);
  infer_types(function);
  Rewriter rewriter(module, function);
  rewriter.run([&](Op* op) { fold(op, rewriter); });
  prune_parameters(function);
  merge_blocks(function);
  infer_types(function);
}

}  // namespace py2cpp::ir
