// What Python 3.15 changes: an iterator takes two stack entries, and imports can be lazy. The
// second entry is an index for the interpreter's own loops over sequences, and always null here.
#include <optional>

#include "frontend/decoder_rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::frontend {
namespace {

using Op = ir::Opcode;

/// Any argument marks the operand of a `yield from`.
void get_iterator(Decoder& d) {
  d.apply(d.argument() == 0 ? Op::GetIter : Op::GetDelegate).push_null();
}

/// How many entries the code before a RETURN_GENERATOR leaves on the stack, if it is what CPython
/// writes: a generator expression gets its iterator there.
std::optional<int> depth_after_prologue(llvm::ArrayRef<RawInstruction> prologue) {
  llvm::SmallVector<llvm::StringRef> steps;
  for (const RawInstruction& each : prologue) {
    if (!llvm::is_contained({"COPY_FREE_VARS", "MAKE_CELL", "RESUME", "NOP"}, each.opname))
      steps.push_back(each.opname);
  }
  if (steps.empty()) return 0;
  if (steps.size() != 2 || !steps.front().starts_with("LOAD_FAST")) return std::nullopt;
  return llvm::StringSwitch<std::optional<int>>(steps.back())
      .Case("GET_ITER", 2)
      .Case("GET_AITER", 1)
      .Default(std::nullopt);
}

void return_generator(Decoder& d) {
  const std::optional<int> depth =
      depth_after_prologue({d.code().instructions.data(), &d.current()});
  if (!depth) return d.refuse("code has been put before its start_generator");
  d.start_generator(*depth);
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
