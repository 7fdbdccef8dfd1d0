// What Python 3.15 changes: an iterator takes two stack entries, and imports can be lazy. The
// second entry is an index for the interpreter's own loops over sequences, and always null here.
#include "frontend/decoder_rules.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::frontend {
namespace {

using Op = ir::Opcode;

/// Any argument marks the operand of a `yield from`.
void get_iterator(Decoder& d) {
  d.apply(d.argument() == 0 ? Op::GetIter : Op::GetDelegate).push_null();
}

/// A generator expression gets its iterator in its prologue.
void return_generator(Decoder& d) {
  const bool has_prologue = &d.current() != &d.code().instructions.front();
  const llvm::StringRef last = has_prologue ? llvm::StringRef(d.previous().opname) : "";
  d.start_generator(
      llvm::StringSwitch<int>(last).Case("GET_ITER", 2).Case("GET_AITER", 1).Default(0));
}

/// The common constants now include literals, which are in the pool.
void load_common_constant(Decoder& d) {
  if (d.current().constant >= 0) {
    d.push_constant(d.current().constant);
  } else {
    write_common_builtin(d);
  }
}

void import_name(Decoder& d) {
  d.apply(Op::Import).named().text("import_name");
  if (d.flag(1)) d.text("import_lazily");
  if (d.flag(2)) d.text("import_eagerly");
}

}  // namespace

void define_315_rules(Rules& rules) {
  rules.define({
      {"GET_ITER", get_iterator},
      {"FOR_ITER", [](Decoder& d) { d.jump(Action::ForNext, 2); }},
      {"POP_ITER", [](Decoder& d) { d.pop().pop(); }},

      {"RETURN_GENERATOR", return_generator},
      {"SEND", [](Decoder& d) { d.jump(Action::Send, 3).number(0); }},
      {"END_SEND", [](Decoder& d) { d.swap(3).pop().pop(); }},

      {"LOAD_COMMON_CONSTANT", load_common_constant},
      {"IMPORT_NAME", import_name},
  });
}

}  // namespace py2cpp::frontend
