// What Python 3.13 changes: the null of a call goes above the callable, and pairs of accesses to
// locals are fused.
#include "frontend/decoder_rules.h"

namespace py2cpp::frontend {
namespace {

using Op = ir::Opcode;

template <Action first, Action second>
void access_two_locals(Decoder& d) {
  d.local(first, d.argument() >> 4).local(second, d.argument() & 15);
}

void load_global_then_null(Decoder& d) {
  d.apply(Op::LoadGlobal).named();
  if (d.flag(1)) d.push_null();
}

void load_super_attribute_then_null(Decoder& d) {
  write_super_attr(d);
  if (d.flag(1)) d.push_null();
}

void compare(Decoder& d) {
  write_compare(d, d.argument() >> 5);
  if (d.flag(16)) d.apply(Op::Truth);
}

/// The opcode before has loaded the keywords.
void call_with_keywords(Decoder& d) {
  d.pop().act(Action::Call, d.argument()).number(d.previous().constant);
}

}  // namespace

void define_313_rules(Rules& rules) {
  rules.define({
      {"LOAD_FAST_LOAD_FAST", access_two_locals<Action::LoadLocal, Action::LoadLocal>},
      {"STORE_FAST_LOAD_FAST", access_two_locals<Action::StoreLocal, Action::LoadLocal>},
      {"STORE_FAST_STORE_FAST", access_two_locals<Action::StoreLocal, Action::StoreLocal>},
      {"LOAD_GLOBAL", load_global_then_null},
      {"LOAD_SUPER_ATTR", load_super_attribute_then_null},

      {"TO_BOOL", [](Decoder& d) { d.apply(Op::Truth); }},
      {"COMPARE_OP", compare},
      {"CONVERT_VALUE", [](Decoder& d) { write_convert(d, d.argument()); }},
      {"FORMAT_SIMPLE", [](Decoder& d) { d.apply(Op::Format, 1); }},
      {"FORMAT_WITH_SPEC", [](Decoder& d) { d.apply(Op::Format, 2); }},

      {"CALL_KW", call_with_keywords},
      {"CALL_FUNCTION_EX", [](Decoder& d) { write_unpacked_call_over_null(d, d.flag(1)); }},
      {"DICT_MERGE", [](Decoder& d) { write_dict_merge(d, 3); }},
      {"MAKE_FUNCTION", write_make_function},
      {"SET_FUNCTION_ATTRIBUTE", [](Decoder& d) { write_function_part(d, d.argument()); }},

      // The opcode after it pops the iterator, which FOR_ITER has dropped already.
      {"END_FOR", [](Decoder& d) { d.forbid_entry().act(Action::Nothing).fuse(); }},
  });
}

}  // namespace py2cpp::frontend
