// Checks that a function has nothing that belongs to the other stage.
#include "ir/placeholders.h"
#include "ir/verifier_checks.h"

namespace py2cpp::ir::verifier {
namespace {

/// Only passes make these.
bool is_native_only(const Op& op) {
  return op.info().exits() || !op.info().replaces.empty() || op.is_unmade() ||
         op.is(Opcode::State, Opcode::Locals, Opcode::Retain, Opcode::Release);
}

Complaint frontend_complaint(const Op& op) {
  if (is_native_only(op)) return "it is not an operation of the frontend stage";
  if (op.state) return "nothing has a state at the frontend stage";
  if (!op.cleanup.empty()) return "nothing has a cleanup at the frontend stage";
  if (op.is(Opcode::LoadLocal) && !op.operands.empty()) {
    return "locals have no versions at the frontend stage";
  }
  return {};
}

Complaint native_complaint(const Op& op) {
  if (is_frontend_only(op.code)) return "it is an operation of the frontend stage only";
  return {};
}

}  // namespace

Finding check_stage(const Function& function, const Module& module) {
  const bool is_frontend = module.stage == Stage::Frontend;
  return first_complaint(function, is_frontend ? frontend_complaint : native_complaint);
}

}  // namespace py2cpp::ir::verifier
