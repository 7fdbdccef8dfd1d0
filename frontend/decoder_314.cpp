// What Python 3.14 changes: borrowed loads, template strings, and `with` as ordinary calls.
#include <array>

#include "frontend/decoder_rules.h"

namespace py2cpp::frontend {
namespace {

using Op = ir::Opcode;

void binary(Decoder& d) {
  if (d.argument() == subscript_operator) {
    d.apply(Op::GetItem);
  } else {
    write_binary(d);
  }
}

void load_special(Decoder& d) {
  static constexpr std::array names = {"enter", "exit", "aenter", "aexit"};
  d.apply(Op::LoadSpecial).text(names.at(d.argument())).push_null();
}

/// A null stands in for missing keywords. A global before it may have pushed that.
void call_unpacked(Decoder& d) {
  const RawInstruction& last = d.previous();
  const bool has_keywords =
      last.opname != "PUSH_NULL" && !(last.opname == "LOAD_GLOBAL" && (last.argument & 1) != 0);
  if (!has_keywords) d.pop();
  write_unpacked_call_over_null(d, has_keywords);
}

void build_interpolation(Decoder& d) {
  d.apply(Op::BuildInterpolation, d.flag(1) ? 3 : 2).number(d.argument() >> 2);
}

}  // namespace

void write_common_builtin(Decoder& d) {
  constexpr int assertion_error = 0;
  if (d.argument() == assertion_error) {
    d.apply(Op::AssertionError);
  } else {
    d.apply(Op::CommonConstant).number(d.argument());
  }
}

void define_314_rules(Rules& rules) {
  rules.define({
      {"LOAD_FAST_BORROW", rules.find("LOAD_FAST")},
      {"LOAD_FAST_BORROW_LOAD_FAST_BORROW", rules.find("LOAD_FAST_LOAD_FAST")},
      {"LOAD_SMALL_INT", rules.find("LOAD_CONST")},
      {"LOAD_COMMON_CONSTANT", write_common_builtin},
      {"NOT_TAKEN", rules.find("NOP")},
      {"POP_ITER", rules.find("POP_TOP")},

      {"BINARY_OP", binary},
      {"BUILD_INTERPOLATION", build_interpolation},
      {"BUILD_TEMPLATE", [](Decoder& d) { d.apply(Op::BuildTemplate); }},
      {"CALL_FUNCTION_EX", call_unpacked},

      {"LOAD_SPECIAL", load_special},
      {"WITH_EXCEPT_START", [](Decoder& d) { d.copy(5).copy(2).apply(Op::ExitWith); }},
  });
}

}  // namespace py2cpp::frontend
