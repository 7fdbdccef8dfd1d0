// What Python 3.12 changes: inlined comprehensions, intrinsics, and explicit ends to loops and
// delegations.
#include "frontend/decoder_rules.h"

namespace py2cpp::frontend {
namespace {

using Op = ir::Opcode;

// The intrinsics that 3.11 has opcodes, or no bytecode, for.
constexpr int stop_iteration_error = 3;
constexpr int async_generator_wrap = 4;
constexpr int unary_positive = 5;
constexpr int list_to_tuple = 6;
constexpr int prepare_reraise_star = 1;

void unary_intrinsic(Decoder& d) {
  switch (d.argument()) {
    case stop_iteration_error:
      // This handler covers a generator's whole body. The run time does its work, as 3.11's does.
      d.remove_handler();
      d.act(Action::Nothing);
      break;
    case async_generator_wrap:
      d.apply(Op::WrapAsyncYield);
      break;
    case unary_positive:
      d.apply(Op::Unary).text("pos");
      break;
    case list_to_tuple:
      d.apply(Op::ListToTuple);
      break;
    default:
      d.apply(Op::Intrinsic, 1).number(d.argument());
  }
}

void binary_intrinsic(Decoder& d) {
  if (d.argument() == prepare_reraise_star) {
    d.apply(Op::MergeGroups);
  } else {
    d.apply(Op::Intrinsic, 2).number(d.argument());
  }
}

void load_attribute(Decoder& d) {
  if (d.flag(1)) {
    d.act(Action::LoadMethod).named();
  } else {
    d.apply(Op::GetAttr).named();
  }
}

void load_super_attribute(Decoder& d) {
  write_super_attr(d);
  if (d.flag(1)) d.push_null().swap(2);
}

/// The interpreter throws into a generator as if it had also sent None, and this handler keeps that
/// entry. Here nothing is sent, and the delegate stays for the END_SEND that follows to drop.
void clean_up_throw(Decoder& d) {
  d.lower_handler_depth(1);
  d.forbid_entry().apply(Op::CleanupThrow);
}

}  // namespace

void define_312_rules(Rules& rules) {
  rules.define({
      {"LOAD_FAST_CHECK", [](Decoder& d) { d.local(Action::LoadLocal); }},
      {"LOAD_FAST_AND_CLEAR",
       [](Decoder& d) { d.local(Action::PeekLocal).local(Action::ClearLocal); }},
      {"LOAD_ATTR", load_attribute},
      {"LOAD_SUPER_ATTR", load_super_attribute},

      {"COMPARE_OP", [](Decoder& d) { write_compare(d, d.argument() >> 4); }},
      {"BINARY_SLICE", [](Decoder& d) { d.push_none().apply(Op::GetSlice); }},
      {"STORE_SLICE", [](Decoder& d) { d.push_none().apply(Op::SetSlice); }},

      {"CALL", [](Decoder& d) { d.act(Action::Call, d.argument()).number(-1); }},
      {"CALL_INTRINSIC_1", unary_intrinsic},
      {"CALL_INTRINSIC_2", binary_intrinsic},

      {"POP_JUMP_IF_TRUE", [](Decoder& d) { write_jump_if(d, true); }},
      {"POP_JUMP_IF_FALSE", [](Decoder& d) { write_jump_if(d, false); }},
      {"POP_JUMP_IF_NONE", [](Decoder& d) { write_jump_if_none(d, true); }},
      {"POP_JUMP_IF_NOT_NONE", [](Decoder& d) { write_jump_if_none(d, false); }},
      // FOR_ITER has dropped the iterator already.
      {"END_FOR", [](Decoder& d) { d.forbid_entry().act(Action::Nothing); }},
      {"RETURN_CONST",
       [](Decoder& d) { d.push_constant(d.current().constant).act(Action::Return); }},

      {"SEND", [](Decoder& d) { d.jump(Action::Send, 2).number(0); }},
      {"END_SEND", [](Decoder& d) { d.swap(2).pop(); }},
      {"CLEANUP_THROW", clean_up_throw},
  });
}

}  // namespace py2cpp::frontend
