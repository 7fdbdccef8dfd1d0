// A sum or a product of something that is not finite is not finite either. So a value needs no test
// if, on every path, it goes into another that is tested or needs none.
#include "ir/passes/watched_floats.h"

#include "ir/dtypes.h"
#include "ir/passes/pauses.h"
#include "ir/values.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

using FloatSet = llvm::DenseSet<const Op*>;

/// Whether the operation's result cannot be finite unless this operand is.
bool passes_taint(const Op* user, const Op* value) {
  if (!has_float_dtype(user->type)) return false;
  if (user->is(Opcode::NpMix, Opcode::NpCast)) return user->operands[0] == value;
  if (!needs_watching(user)) return false;
  return user->operands[1] == value || (user->text != "true_div" && user->operands.back() == value);
}

/// Whether the operation declines a float that is not finite.
bool rejects_taint(const Op* user, const Op* value) {
  const bool truncates =
      user->is(Opcode::NpToInt) || (user->is(Opcode::NpCast) && has_integer_dtype(user->type));
  return truncates && user->operands[0] == value;
}

bool is_store_of(const Op* user, const Op* value) {
  return user->is(Opcode::NpWrite) && user->operands[1] == value;
}

/// Whether it may be the result of arithmetic in the loop.
bool is_computed(const Op* value, const InnerLoop& loop, FloatSet& seen) {
  if (!has_float_dtype(value->type) || !loop.contains(value->block) || !seen.insert(value).second)
    return false;
  if (value->is(Opcode::NpMix, Opcode::NpCast)) return is_computed(value->operands[0], loop, seen);
  if (!value->is(Opcode::Parameter)) return needs_watching(value);
  const size_t index =
      llvm::find(value->block->parameters, value) - value->block->parameters.begin();
  return llvm::any_of(value->block->predecessors, [&](const Block* from) {
    return is_computed(Block::incoming(from, index), loop, seen);
  });
}

/// `noticed` are the values whose not being finite is taken to come to light.
bool is_passed_on(const Op* value, const InnerLoop& loop, const FloatSet& noticed) {
  auto takes_it = [&](const Op* user) {
    if (rejects_taint(user, value)) return true;
    if (passes_taint(user, value) || is_store_of(user, value)) return noticed.contains(user);
    return llvm::any_of(carriers_of(value, user),
                        [&](const Op* each) { return noticed.contains(each); });
  };
  const bool is_carried = value->is(Opcode::Parameter) && value->block == loop.head();
  llvm::DenseSet<const Block*> seen;
  llvm::SmallVector<const Block*> pending = {value->block};
  while (!pending.empty()) {
    const Block* block = pending.pop_back_val();
    if (llvm::any_of(block->ops, takes_it)) continue;
    for (const Edge& edge : unpaused_edges(block)) {
      if (edge.target == value->block || (!loop.contains(edge.target) && !is_carried)) return false;
      if (loop.contains(edge.target) && seen.insert(edge.target).second)
        pending.push_back(edge.target);
    }
  }
  return true;
}

}  // namespace

bool needs_watching(const Op* op) {
  return op->is(Opcode::NpCompute) && has_float_dtype(op->type) &&
         llvm::is_contained({"add", "sub", "mul", "true_div", "sqrt", "ceil", "floor"}, op->text);
}

FloatSet find_watched_floats(const InnerLoop& loop) {
  std::vector<Op*> carriers =
      loop.ops_that([](const Op* op) { return op->is(Opcode::NpMix, Opcode::NpCast); });
  for (const Block* block : loop.body()) llvm::append_range(carriers, block->parameters);
  llvm::erase_if(carriers, [](const Op* op) { return !has_float_dtype(op->type); });
  const std::vector<Op*> results = loop.ops_that(needs_watching);

  const std::vector<Op*> stores = loop.ops_that([&](const Op* op) {
    FloatSet seen;
    return op->is(Opcode::NpWrite) && !needs_watching(op->operands[1]) &&
           is_computed(op->operands[1], loop, seen);
  });

  FloatSet noticed(carriers.begin(), carriers.end());
  noticed.insert(stores.begin(), stores.end());
  noticed.insert(results.begin(), results.end());
  for (size_t known = 0; std::exchange(known, noticed.size()) != noticed.size();) {
    for (const Op* carrier : carriers) {
      if (!is_passed_on(carrier, loop, noticed)) noticed.erase(carrier);
    }
  }

  FloatSet watched(stores.begin(), stores.end());
  for (const Op* result : results) {
    if (!is_passed_on(result, loop, noticed)) watched.insert(result);
  }
  for (const Op* parameter : loop.head()->parameters) {
    if (noticed.contains(parameter)) watched.insert(parameter);
  }
  return watched;
}

FloatSet find_floats_bound_for_ints(const InnerLoop& loop) {
  FloatSet found;
  for (const Block* block : loop.body()) {
    const Op* later = nullptr;
    for (const Op* op : llvm::reverse(block->ops)) {
      if (op->type.is(Kind::State) || op->info().effect == Effect::Constant) continue;
      const Op* next = std::exchange(later, op);
      auto is_mixed = [](const Op* value) { return value->type.is(Kind::NpMixed); };
      // Nothing else can go wrong with such an operation.
      if (!needs_watching(op) || op->type.name() != "float64" || is_mixed(op) ||
          llvm::any_of(op->operands, is_mixed))
        continue;
      const bool is_tested =
          rejects_taint(next, op) || (found.contains(next) && passes_taint(next, op));
      if (is_tested && next->state == op->state) found.insert(op);
    }
  }
  return found;
}

}  // namespace py2cpp::ir
