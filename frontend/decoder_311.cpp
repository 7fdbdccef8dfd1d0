// The opcodes of Python 3.11 that later versions change or drop.
#include "frontend/decoder_rules.h"

namespace py2cpp::frontend {
namespace {

using Op = ir::Opcode;

void load_global(Decoder& d) {
  if (d.flag(1)) d.push_null();
  d.apply(Op::LoadGlobal).named();
}

/// KW_NAMES, PRECALL and CALL pass state outside the stack, so they are one instruction.
void call(Decoder& d, int keywords) {
  while (d.current().opname != "CALL") d.fuse();
  d.act(Action::Call, d.argument()).number(keywords);
}

void make_function(Decoder& d) {
  write_make_function(d);
  for (int flag : {8, 4, 2, 1}) {
    if (d.flag(flag)) write_function_part(d, flag);
  }
}

void format_value(Decoder& d) {
  const bool has_format = d.flag(4);
  if (const int conversion = d.argument() & 3) {
    if (has_format) d.swap(2);
    write_convert(d, conversion);
    if (has_format) d.swap(2);
  }
  d.apply(Op::Format, has_format ? 2 : 1);
}

/// Replaces a context manager with its exit method and what entering it gives.
void enter_context(Decoder& d, llvm::StringRef enter, llvm::StringRef exit) {
  if (d.is_at_frontend_stage()) {
    d.apply(Op::EnterContext).text(enter == "enter" ? "with" : "async_with").act(Action::Spread, 2);
    return;
  }
  d.copy(1).apply(Op::LoadSpecial).text(enter);
  d.swap(2).apply(Op::LoadSpecial).text(exit);
  d.swap(2).push_null().act(Action::Call, 0).number(-1);
}

template <bool truth>
void jump_or_pop(Decoder& d) {
  write_jump_if(d.copy(1), truth);
  d.pop();
}

}  // namespace

void define_311_rules(Rules& rules) {
  rules.define({
      {"LOAD_GLOBAL", load_global},
      {"LOAD_ATTR", [](Decoder& d) { d.apply(Op::GetAttr).named(); }},
      {"LOAD_METHOD", [](Decoder& d) { d.act(Action::LoadMethod).named(); }},
      {"IMPORT_NAME", [](Decoder& d) { d.apply(Op::Import).named().text("import_name"); }},

      {"UNARY_POSITIVE", [](Decoder& d) { d.apply(Op::Unary).text("pos"); }},
      {"BINARY_OP", write_binary},
      {"COMPARE_OP", [](Decoder& d) { write_compare(d, d.argument()); }},
      {"FORMAT_VALUE", format_value},
      {"LIST_TO_TUPLE", [](Decoder& d) { d.apply(Op::ListToTuple); }},

      {"KW_NAMES", [](Decoder& d) { call(d, d.current().constant); }},
      {"PRECALL", [](Decoder& d) { call(d, -1); }},
      {"CALL_FUNCTION_EX", [](Decoder& d) { write_unpacked_call(d, d.flag(1)); }},
      {"DICT_MERGE", [](Decoder& d) { write_dict_merge(d, 2); }},
      {"MAKE_FUNCTION", make_function},

      {"POP_JUMP_FORWARD_IF_TRUE", [](Decoder& d) { write_jump_if(d, true); }},
      {"POP_JUMP_BACKWARD_IF_TRUE", [](Decoder& d) { write_jump_if(d, true); }},
      {"POP_JUMP_FORWARD_IF_FALSE", [](Decoder& d) { write_jump_if(d, false); }},
      {"POP_JUMP_BACKWARD_IF_FALSE", [](Decoder& d) { write_jump_if(d, false); }},
      {"POP_JUMP_FORWARD_IF_NONE", [](Decoder& d) { write_jump_if_none(d, true); }},
      {"POP_JUMP_BACKWARD_IF_NONE", [](Decoder& d) { write_jump_if_none(d, true); }},
      {"POP_JUMP_FORWARD_IF_NOT_NONE", [](Decoder& d) { write_jump_if_none(d, false); }},
      {"POP_JUMP_BACKWARD_IF_NOT_NONE", [](Decoder& d) { write_jump_if_none(d, false); }},
      {"JUMP_IF_TRUE_OR_POP", jump_or_pop<true>},
      {"JUMP_IF_FALSE_OR_POP", jump_or_pop<false>},
      {"GET_ITER", [](Decoder& d) { d.apply(Op::GetIter); }},
      {"FOR_ITER", [](Decoder& d) { d.jump(Action::ForNext, 1); }},

      {"RETURN_GENERATOR", [](Decoder& d) { d.start_generator(0); }},
      {"SEND", [](Decoder& d) { d.jump(Action::Send, 2).number(1); }},
      {"ASYNC_GEN_WRAP", [](Decoder& d) { d.apply(Op::WrapAsyncYield); }},

      {"BEFORE_WITH", [](Decoder& d) { enter_context(d, "enter", "exit"); }},
      {"BEFORE_ASYNC_WITH", [](Decoder& d) { enter_context(d, "aenter", "aexit"); }},
      {"WITH_EXCEPT_START", [](Decoder& d) { d.copy(4).copy(2).apply(Op::ExitWith); }},
      {"PREP_RERAISE_STAR", [](Decoder& d) { d.apply(Op::MergeGroups); }},
  });
}

}  // namespace py2cpp::frontend
