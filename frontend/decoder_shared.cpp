// The rules for opcodes that mean the same in every version that has them.
#include <array>
#include <bit>

#include "frontend/decoder_rules.h"

namespace py2cpp::frontend {

using Op = ir::Opcode;

void write_compare(Decoder& d, int comparison) {
  static constexpr std::array names = {"lt", "le", "eq", "ne", "gt", "ge"};
  d.apply(Op::Compare).text(names.at(comparison));
}

void write_binary(Decoder& d) {
  // The in-place operators follow, in the same order.
  static constexpr std::array names = {"add", "bit_and",  "floor_div", "lshift", "matmul",
                                       "mul", "mod",      "bit_or",    "pow",    "rshift",
                                       "sub", "true_div", "bit_xor"};
  const std::string prefix = d.argument() < std::ssize(names) ? "" : "inplace_";
  d.apply(Op::Binary).text(prefix + names[d.argument() % names.size()]);
}

void write_convert(Decoder& d, int conversion) {
  static constexpr std::array names = {"str", "repr", "ascii"};
  d.apply(Op::Convert).text(names.at(conversion - 1));
}

void write_make_function(Decoder& d) {
  d.pop().apply(Op::MakeFunction).number(d.previous().constant);
}

void write_function_part(Decoder& d, int flag) {
  static constexpr std::array parts = {"defaults", "keyword_defaults", "annotations", "closure",
                                       "annotate"};
  const char* part = parts.at(std::countr_zero(static_cast<unsigned>(flag)));
  d.swap(2).copy(2).apply(Op::SetFunctionPart).text(part);
}

void write_unpacked_call(Decoder& d, bool has_keywords) {
  d.apply(Op::CallUnpacked, has_keywords ? 3 : 2).swap(2).pop();
}

void write_unpacked_call_over_null(Decoder& d, bool has_keywords) {
  const int null = has_keywords ? 3 : 2;
  d.swap(null).swap(null + 1).swap(null);
  write_unpacked_call(d, has_keywords);
}

void write_dict_merge(Decoder& d, int callee) {
  d.copy(d.argument() + 1).copy(d.argument() + 2 + callee).apply(Op::DictMerge);
}

void write_super_attr(Decoder& d) {
  d.apply(Op::SuperAttr).named().text(d.flag(2) ? "explicit_super" : "implicit_super");
}

void write_jump_if(Decoder& d, bool truth) {
  d.apply(Op::Truth).jump(truth ? Action::JumpIfTrue : Action::JumpIfFalse);
}

void write_jump_if_none(Decoder& d, bool is_none) {
  d.apply(Op::IsNone).jump(is_none ? Action::JumpIfTrue : Action::JumpIfFalse);
}

namespace {

void resume(Decoder& d) {
  d.end_prologue();
  d.forbid_entry().act(Action::Nothing);
}

/// Only a top-level loop becomes C++ with these, and its locals are its globals.
template <Op by_name, Op global>
void use_name(Decoder& d) {
  d.apply(d.is_at_frontend_stage() ? by_name : global).named();
}

void copy_free_variables(Decoder& d) {
  const int first = static_cast<int>(d.code().slots.size()) - d.argument();
  for (int index = 0; index < d.argument(); ++index) {
    d.apply(Op::FreeCell).number(index).local(Action::StoreLocal, first + index);
  }
}

void make_cell(Decoder& d) {
  d.local(Action::PeekLocal).apply(Op::MakeCell).local(Action::StoreLocal);
}

template <Op op>
void use_cell(Decoder& d) {
  d.local(Action::PeekLocal).apply(op).number(d.argument());
}

/// IS_OP and CONTAINS_OP, whose argument negates them.
template <Op op>
void test(Decoder& d) {
  d.apply(op);
  if (d.flag(1)) d.apply(Op::Not);
}

/// A slice that goes straight into a subscript need not exist. The frontend stage keeps one that
/// has a step, since a step of None is all that marks a BINARY_SLICE there.
void build_slice(Decoder& d) {
  const RawInstruction& user = d.next();
  const bool stores = user.opname == "STORE_SUBSCR";
  const bool loads = user.opname == "BINARY_SUBSCR" ||
                     (user.opname == "BINARY_OP" && user.argument == subscript_operator);
  if ((!stores && !loads) || (d.is_at_frontend_stage() && d.argument() == 3)) {
    d.apply(Op::BuildSlice, d.argument());
    return;
  }
  if (d.argument() == 2) d.push_none();
  d.fuse().apply(stores ? Op::SetSlice : Op::GetSlice);
}

void unpack(Decoder& d) {
  d.apply(Op::Unpack).number(d.argument()).act(Action::Spread, d.argument());
}

void unpack_starred(Decoder& d) {
  const int targets = d.argument() % 256 + 1 + d.argument() / 256;
  d.apply(Op::UnpackStarred).number(d.argument()).act(Action::Spread, targets);
}

/// Adds the top of the stack to the container that the argument points at.
template <Op op>
void add_to_container(Decoder& d) {
  d.copy(d.argument() + 1).apply(op);
}

void reraise(Decoder& d) {
  if (d.argument() == 0) {
    d.raise(Op::Reraise, 1);
  } else {
    d.copy(d.argument() + 1).raise(Op::Reraise, 2);
  }
}

void define_stack_and_control(Rules& rules) {
  rules.define({
      {"NOP", [](Decoder& d) { d.act(Action::Nothing); }},
      {"RESUME", resume},
      {"POP_TOP", [](Decoder& d) { d.pop(); }},
      {"PUSH_NULL", [](Decoder& d) { d.push_null(); }},
      {"COPY", [](Decoder& d) { d.copy(d.argument()); }},
      {"SWAP", [](Decoder& d) { d.swap(d.argument()); }},
      {"JUMP_FORWARD", [](Decoder& d) { d.jump(Action::Jump); }},
      {"JUMP_BACKWARD", [](Decoder& d) { d.jump(Action::Jump); }},
      {"JUMP_BACKWARD_NO_INTERRUPT", [](Decoder& d) { d.jump(Action::Jump); }},
      {"RETURN_VALUE", [](Decoder& d) { d.act(Action::Return); }},
  });
}

void define_variables(Rules& rules) {
  rules.define({
      {"LOAD_CONST", [](Decoder& d) { d.push_constant(d.current().constant); }},
      {"LOAD_ASSERTION_ERROR", [](Decoder& d) { d.apply(Op::AssertionError); }},
      {"LOAD_BUILD_CLASS", [](Decoder& d) { d.apply(Op::LoadBuildClass); }},
      {"LOAD_FAST", [](Decoder& d) { d.local(Action::LoadLocal); }},
      {"STORE_FAST", [](Decoder& d) { d.local(Action::StoreLocal); }},
      {"DELETE_FAST", [](Decoder& d) { d.local(Action::DeleteLocal); }},
      {"COPY_FREE_VARS", copy_free_variables},
      {"MAKE_CELL", make_cell},
      {"LOAD_CLOSURE", [](Decoder& d) { d.local(Action::PeekLocal); }},
      {"LOAD_DEREF", use_cell<Op::LoadCell>},
      {"STORE_DEREF", [](Decoder& d) { d.local(Action::PeekLocal).swap(2).apply(Op::StoreCell); }},
      {"DELETE_DEREF", use_cell<Op::DeleteCell>},
      {"STORE_GLOBAL", [](Decoder& d) { d.apply(Op::StoreGlobal).named(); }},
      {"DELETE_GLOBAL", [](Decoder& d) { d.apply(Op::DeleteGlobal).named(); }},
      {"LOAD_NAME", use_name<Op::LoadName, Op::LoadGlobal>},
      {"STORE_NAME", use_name<Op::StoreName, Op::StoreGlobal>},
      {"DELETE_NAME", use_name<Op::DeleteName, Op::DeleteGlobal>},
      {"IMPORT_FROM", [](Decoder& d) { d.copy(1).apply(Op::ImportFrom).named(); }},
  });
}

void define_operators(Rules& rules) {
  rules.define({
      {"UNARY_NEGATIVE", [](Decoder& d) { d.apply(Op::Unary).text("neg"); }},
      {"UNARY_INVERT", [](Decoder& d) { d.apply(Op::Unary).text("invert"); }},
      {"UNARY_NOT", [](Decoder& d) { d.apply(Op::Truth).apply(Op::Not); }},
      {"IS_OP", test<Op::Is>},
      {"CONTAINS_OP", test<Op::Contains>},
      {"STORE_ATTR", [](Decoder& d) { d.apply(Op::SetAttr).named(); }},
      {"DELETE_ATTR", [](Decoder& d) { d.apply(Op::DeleteAttr).named(); }},
      {"BINARY_SUBSCR", [](Decoder& d) { d.apply(Op::GetItem); }},
      {"STORE_SUBSCR", [](Decoder& d) { d.apply(Op::SetItem); }},
      {"DELETE_SUBSCR", [](Decoder& d) { d.apply(Op::DeleteItem); }},
  });
}

void define_containers(Rules& rules) {
  rules.define({
      {"BUILD_TUPLE", [](Decoder& d) { d.apply(Op::BuildTuple, d.argument()); }},
      {"BUILD_LIST", [](Decoder& d) { d.apply(Op::BuildList, d.argument()); }},
      {"BUILD_SET", [](Decoder& d) { d.apply(Op::BuildSet, d.argument()); }},
      {"BUILD_MAP", [](Decoder& d) { d.apply(Op::BuildDict, 2 * d.argument()); }},
      {"BUILD_CONST_KEY_MAP", [](Decoder& d) { d.apply(Op::BuildKeyedDict, d.argument() + 1); }},
      {"BUILD_STRING", [](Decoder& d) { d.apply(Op::BuildString, d.argument()); }},
      {"BUILD_SLICE", build_slice},
      {"LIST_APPEND", add_to_container<Op::ListAdd>},
      {"LIST_EXTEND", add_to_container<Op::ListExtend>},
      {"SET_ADD", add_to_container<Op::SetAdd>},
      {"SET_UPDATE", add_to_container<Op::SetUpdate>},
      {"DICT_UPDATE", add_to_container<Op::DictUpdate>},
      {"MAP_ADD", [](Decoder& d) { d.copy(d.argument() + 2).apply(Op::DictAdd); }},
      {"UNPACK_SEQUENCE", unpack},
      {"UNPACK_EX", unpack_starred},
  });
}

void define_generators(Rules& rules) {
  rules.define({
      {"YIELD_VALUE", [](Decoder& d) { d.act(Action::Yield); }},
      {"GET_YIELD_FROM_ITER", [](Decoder& d) { d.apply(Op::GetDelegate); }},
      {"GET_AWAITABLE", [](Decoder& d) { d.apply(Op::GetAwaitable).number(d.argument()); }},
      {"GET_AITER", [](Decoder& d) { d.apply(Op::GetAsyncIter); }},
      {"GET_ANEXT", [](Decoder& d) { d.copy(1).apply(Op::GetAsyncNext); }},
      {"END_ASYNC_FOR", [](Decoder& d) { d.apply(Op::EndAsyncFor); }},
  });
}

void define_exceptions(Rules& rules) {
  rules.define({
      {"RAISE_VARARGS", [](Decoder& d) { d.raise(Op::Raise, d.argument()); }},
      {"RERAISE", reraise},
      {"PUSH_EXC_INFO", [](Decoder& d) { d.copy(1).apply(Op::PushException).swap(2); }},
      {"POP_EXCEPT", [](Decoder& d) { d.apply(Op::PopException); }},
      {"CHECK_EXC_MATCH", [](Decoder& d) { d.copy(2).swap(2).apply(Op::ExceptionMatches); }},
      {"CHECK_EG_MATCH", [](Decoder& d) { d.apply(Op::SplitGroup).act(Action::Spread, 2); }},
  });
}

void define_patterns(Rules& rules) {
  rules.define({
      {"GET_LEN", [](Decoder& d) { d.copy(1).apply(Op::Length); }},
      {"MATCH_SEQUENCE", [](Decoder& d) { d.copy(1).apply(Op::MatchSequence); }},
      {"MATCH_MAPPING", [](Decoder& d) { d.copy(1).apply(Op::MatchMapping); }},
      {"MATCH_KEYS", [](Decoder& d) { d.copy(2).copy(2).apply(Op::MatchKeys); }},
      {"MATCH_CLASS", [](Decoder& d) { d.apply(Op::MatchClass).number(d.argument()); }},
  });
}

}  // namespace

void define_shared_rules(Rules& rules) {
  define_stack_and_control(rules);
  define_variables(rules);
  define_operators(rules);
  define_containers(rules);
  define_generators(rules);
  define_exceptions(rules);
  define_patterns(rules);
}

}  // namespace py2cpp::frontend
