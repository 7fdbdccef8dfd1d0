// The opcodes that only the frontend stage has operations for: those of module and class bodies.
#include "frontend/decoder_rules.h"

namespace py2cpp::frontend {

void define_body_rules(Rules& rules) {
  using Op = ir::Opcode;
  rules.define({
      {"SETUP_ANNOTATIONS", [](Decoder& d) { d.apply(Op::SetUpAnnotations); }},
      {"IMPORT_STAR", [](Decoder& d) { d.apply(Op::ImportStar); }},
      {"LOAD_LOCALS", [](Decoder& d) { d.apply(Op::LoadLocals); }},
      {"LOAD_FROM_DICT_OR_GLOBALS", [](Decoder& d) { d.apply(Op::LoadClassGlobal).named(); }},
      {"LOAD_FROM_DICT_OR_DEREF",
       [](Decoder& d) { d.apply(Op::LoadClassCell, 1).number(d.argument()); }},
      {"LOAD_CLASSDEREF", [](Decoder& d) { d.apply(Op::LoadClassCell, 0).number(d.argument()); }},
  });
}

}  // namespace py2cpp::frontend
