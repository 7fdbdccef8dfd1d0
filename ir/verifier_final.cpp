// Checks what the passes leave true, and the C++ emitter relies on.
#include "ir/text_format.h"
#include "ir/values.h"
#include "ir/verifier_checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::ir::verifier {
namespace {

/// Its last part goes into the name of the init function.
bool is_importable(llvm::StringRef dotted_name) {
  const llvm::StringRef name = dotted_name.substr(dotted_name.rfind('.') + 1);
  auto is_plain = [](char byte) { return !llvm::isASCII(byte) || is_word_character(byte); };
  return !name.empty() && llvm::all_of(name, is_plain);
}

bool is_returnable(Type type) {
  return type.is_object() || (type.is(Kind::Result) && type.argument(0).is_machine());
}

bool holds_unmade(const Op& state) {
  return llvm::any_of(state.operands, [](const Op* operand) {
    return operand->is(Opcode::Locals) ? holds_unmade(*operand) : operand->is_unmade();
  });
}

bool is_version_in_use(const Op& op) {
  if (op.is(Opcode::LoadLocal)) return !op.operands.empty();
  // An unboxed local's block parameter is a real value.
  if (op.is(Opcode::Parameter)) return is_version(&op) && !op.type.is_machine();
  return op.is(Opcode::FrameLocal) || (is_version(&op) && !op.type.is(Kind::Void));
}

Complaint check_lowered_op(const Op& op) {
  if (is_version_in_use(op)) return "locals have no versions after lower-variables";
  if (op.is(Opcode::KeepAlive)) return "there are none of these after count-references";
  if (op.is(Opcode::Yield) && holds_unmade(*op.state)) return "only an exit can make an object";
  return {};
}

}  // namespace

Complaint check_final_module(const Module& module) {
  if (module.stage != Stage::Native) return "only the native stage becomes C++";
  if (!is_importable(module.name)) return "its name is not one that can be imported";
  if (module.image.empty()) return "it has no image";
  if (module.constants.empty()) return "it has no constants";
  return {};
}

Finding check_lowered(const Function& function, const Module& /*module*/) {
  if (!is_returnable(function.result_type)) {
    return Fault{"it cannot return the type " + function.result_type.str()};
  }
  return first_complaint(function, check_lowered_op);
}

}  // namespace py2cpp::ir::verifier
