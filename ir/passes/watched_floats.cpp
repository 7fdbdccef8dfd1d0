// A sum or a product of something that is not finite is not finite either. So a value needs no test
// if, on every path, it goes into another that is tested or needs none.
#include "ir/passes/watched_floats.h"

#include "ir/dtypes.h"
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

/// `noticed` are the values whose not being finite is taken to come to light.
bool is_passed_on(const Op* value, const InnerLoop& loop, const FloatSet& noticed) {
  auto takes_it = [&](const Op* user) {
    if (passes_taint(user, value)) return noticed.contains(user);
    return llvm::any_of(carriers_of(value, user),
                        [&](const Op* each) { return noticed.contains(each); });
  };
  const bool is_carried = value->is(Opcode::Parameter) && value->block == loop.head();
  llvm::DenseSet<const Block*> seen;
  llvm::SmallVector<const Block*> pending = {value->block};
  while (!pending.empty()) {
    const Block* block = pending.pop_back_val();
    if (llvm::any_of(block->ops, takes_it)) continue;
    for (const Edge& edge : block->edges()) {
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

  FloatSet noticed(carriers.begin(), carriers.end());
  noticed.insert(results.begin(), results.end());
  for (size_t known = 0; std::exchange(known, noticed.size()) != noticed.size();) {
    for (const Op* carrier : carriers) {
      if (!is_passed_on(carrier, loop, noticed)) noticed.erase(carrier);
    }
  }

  FloatSet watched;
  for (const Op* result : results) {
    if (!is_passed_on(result, loop, noticed)) watched.insert(result);
  }
  for (const Op* parameter : loop.head()->parameters) {
    if (noticed.contains(parameter)) watched.insert(parameter);
  }
  return watched;
}

}  // namespace py2cpp::ir
