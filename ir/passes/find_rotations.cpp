// Finds `uint32(x << a | x >> b)` and its like, which is one instruction if it is a rotation.
// The C++ compiler cannot tell, since the shifts are of 64 bits.
#include "ir/passes/passes.h"
#include "ir/rewriter.h"

namespace py2cpp::ir {
namespace {

Op* without_low_bits(Op* value) { return value->is(Opcode::LowBits) ? value->operands[0] : value; }

bool is_wrapping(const Op* op, llvm::StringRef operation) {
  return op->is(Opcode::Wrapping) && op->text == operation;
}

bool are_shifts_of_one_int(const Op* left, const Op* right) {
  return is_wrapping(left, "lshift") && right->is(Opcode::IntRshift) &&
         without_low_bits(left->operands[0]) == right->operands[0];
}

}  // namespace

void find_rotations(const Module& module, Function& function) {
  Rewriter rewriter(module, function);
  rewriter.run([&](const Op* op) {
    if (!op->is(Opcode::Wrap) || !op->text.starts_with("uint") ||
        !is_wrapping(op->operands[0], "bit_or"))
      return;
    Op* left = without_low_bits(op->operands[0]->operands[0]);
    Op* right = without_low_bits(op->operands[0]->operands[1]);
    if (left->is(Opcode::IntRshift)) std::swap(left, right);
    if (!are_shifts_of_one_int(left, right)) return;
    rewriter.replace(rewriter.emit(Opcode::ShiftBothWays,
                                   {right->operands[0], left->operands[1], right->operands[1]}, 0,
                                   op->text));
  });
}

}  // namespace py2cpp::ir
