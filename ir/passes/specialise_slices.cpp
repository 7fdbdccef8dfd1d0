// Slices of lists and strs whose bounds are ints or missing.
#include <limits>

#include "ir/passes/specialiser.h"

namespace py2cpp::ir {
namespace {

bool is_missing(const Op* bound) { return bound->type.is(Kind::None); }
bool is_plain_bound(const Op* bound) { return is_missing(bound) || bound->hint.is(Kind::Int); }

}  // namespace

/// Where no fast path applies, the subscript keeps its slice, whose identity a class could see.
void Specialiser::constant_slice(Op* op) {
  llvm::SmallVector<Op*> parts = {op->operands[op->operands.size() - 2]};
  for (int constant : constant_bounds(module_, op->operands.back())) {
    Op* bound = parts.emplace_back(rewriter_.emit(Opcode::Constant, {}, constant));
    bound->hint = bound->type = module_.constants[constant].type;
  }
  slice(op, parts);
}

void Specialiser::slice(Op* op, llvm::ArrayRef<Op*> parts) {
  const bool stores = op->is(Opcode::SetSlice, Opcode::SetItem);
  Op* sequence = parts[0];
  const Type hint = sequence->hint.present();
  const int64_t step = is_missing(parts[3]) ? 1 : constant_int(module_, parts[3]).value_or(0);
  const bool is_list =
      hint.is(Kind::List) && (is_missing(parts[3]) || (!stores && (step == 1 || step == -1)));
  const bool is_text = hint.is(Kind::Str) && !stores && step == 1;
  if ((!is_list && !is_text) || !is_plain_bound(parts[1]) || !is_plain_bound(parts[2])) return;

  auto machine_bound = [&](Op* bound, bool is_high_if_missing) {
    using Limits = std::numeric_limits<int64_t>;
    if (!is_missing(bound)) return rewriter_.unbox(bound, Kind::I64);
    return rewriter_.emit(Opcode::IntLiteral, {},
                          is_high_if_missing ? Limits::max() : Limits::min());
  };
  guard_type(sequence, is_list ? "list" : "str");
  Op* start = machine_bound(parts[1], step < 0);
  Op* stop = machine_bound(parts[2], step > 0);
  if (stores) {
    rewriter_.replace(
        rewriter_.emit(Opcode::SetListSlice, {op->operands[0], sequence, start, stop}));
  } else if (is_list) {
    Op* direction = rewriter_.emit(Opcode::IntLiteral, {}, step);
    rewriter_.replace(rewriter_.emit(Opcode::ListSlice, {sequence, start, stop, direction}));
  } else {
    rewriter_.replace(rewriter_.emit(Opcode::StrSlice, {sequence, start, stop}));
  }
}

}  // namespace py2cpp::ir
