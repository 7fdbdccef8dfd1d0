// Works out a large intermediate after all, for an exit.
#include "py2cpp/words.h"

#include <string_view>
#include <vector>

#include "support.h"

namespace py2cpp::runtime {
namespace {

binaryfunc operator_lettered(char letter) {
  const PyNumberMethods& of = *PyLong_Type.tp_as_number;
  const binaryfunc operators[] = {of.nb_add, of.nb_subtract, of.nb_multiply, of.nb_and,
                                  of.nb_or,  of.nb_xor,      of.nb_lshift,   of.nb_rshift};
  return operators[std::string_view("asmnoxlr").find(letter)];
}

Object formula_operand(ValueKind kind, uint64_t word) {
  if (kind == ValueKind::Int) return box(static_cast<int64_t>(word));
  return kind == ValueKind::Word ? box(word) : retain(reinterpret_cast<Object>(word));
}

}  // namespace

Object evaluate_formula(const char* formula, Values operands) {
  std::vector<Object> stack;
  for (const char letter : std::string_view(formula)) {
    if (letter == 'v') {
      stack.push_back(formula_operand(*operands.kinds++, *operands.words++));
      continue;
    }
    const support::Owned right(stack.back());
    stack.pop_back();
    assign(stack.back(), compute_without_fail(operator_lettered(letter), stack.back(), right));
  }
  return stack.back();
}

}  // namespace py2cpp::runtime
