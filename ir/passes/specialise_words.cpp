// Operators between a word and an int, which the registry's rows of one type cannot describe.
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {

bool Specialiser::specialise_word(Op* op) {
  if (!op->is(Opcode::Binary, Opcode::Compare)) return false;
  const llvm::StringRef operation = plain_operation(op);
  // None may be compared.
  auto hint_of = [&](const Op* each) {
    return each->hint.is(Kind::Optional) && op->is(Opcode::Compare) ? each->hint
                                                                    : number_hint(each);
  };
  const Type left = hint_of(op->operands[0]);
  const Type right = hint_of(op->operands[1]);
  if (!left.is(Kind::Int, Kind::Word) || !right.is(Kind::Int, Kind::Word)) return false;
  const bool has_word = left.is(Kind::Word) || right.is(Kind::Word);
  if (!has_word && !op->hint.is(Kind::Word)) return false;
  auto emit = [&](Opcode code, llvm::StringRef text) {
    Op* first = rewriter_.unbox(op->operands[0], left.unboxed());
    return rewriter_.emit(code, {first, rewriter_.unbox(op->operands[1], right.unboxed())}, 0,
                          text);
  };

  if (op->is(Opcode::Compare)) return replace_with(emit(Opcode::WordCompare, operation));
  if (operation == "rshift" && left.is(Kind::Word)) {
    Op* word = rewriter_.unbox(op->operands[0], Kind::U64);
    word = rewriter_.emit(Opcode::WordRshift, {word, rewriter_.unbox(op->operands[1], Kind::I64)});
    return replace_with(op->hint.is(Kind::Int) ? rewriter_.emit(Opcode::IntOfWord, {word}) : word);
  }
  if (operation == "bit_and" && has_word) {
    Op* first = low_bits(rewriter_.unbox(op->operands[0], left.unboxed()));
    Op* second = low_bits(rewriter_.unbox(op->operands[1], right.unboxed()));
    Op* word = rewriter_.emit(Opcode::Wrapping, {first, second}, 0, operation);
    return replace_with(op->hint.is(Kind::Int) ? rewriter_.emit(Opcode::IntOfWord, {word}) : word);
  }
  if (!op->hint.is(Kind::Word)) return false;
  if (operation == "mod") return replace_with(emit(Opcode::WordCompute, "remainder"));
  return llvm::is_contained({"add", "sub", "mul", "lshift", "floor_div"}, operation) &&
         replace_with(emit(Opcode::WordCompute, operation));
}

}  // namespace py2cpp::ir
