// Runs the checks over a module and each of its functions, and words what they find.
#include "ir/verifier.h"

#include "ir/printer.h"
#include "ir/verifier_checks.h"

namespace py2cpp::ir {
namespace {

using ModuleCheck = verifier::Complaint (*)(const Module&);
using FunctionCheck = verifier::Finding (*)(const Function&, const Module&);

llvm::Error report(const verifier::Fault& fault, const Function& function, const Module& module) {
  std::string place = "in " + function.name;
  if (fault.op) place += ", at `" + print(*fault.op, function, module) + "`";
  std::string message = place + ": " + fault.message;
  if (fault.value) message += " (`" + print(*fault.value, function, module) + "`)";
  return llvm::createStringError(message);
}

llvm::Error run_checks(const Module& module, ModuleCheck module_check,
                       llvm::ArrayRef<FunctionCheck> checks) {
  if (auto complaint = module_check(module)) {
    return llvm::createStringError("in the module: " + *complaint);
  }
  for (const auto& function : module.functions) {
    for (FunctionCheck check : checks) {
      if (auto fault = check(*function, module)) return report(*fault, *function, module);
    }
  }
  return llvm::Error::success();
}

}  // namespace

verifier::Finding verifier::first_complaint(const Function& function,
                                            llvm::function_ref<Complaint(const Op&)> check) {
  Finding fault;
  function.for_each_op([&](const Op* op) {
    if (fault) return;
    if (Complaint complaint = check(*op)) fault = {*complaint, op};
  });
  return fault;
}

llvm::Error verify(const Module& module) {
  using namespace verifier;
  return run_checks(module, check_module,
                    {check_declaration, check_graph, check_dominance, check_stage, check_operations,
                     check_ownership_if_counted});
}

llvm::Error verify_final(const Module& module) {
  using namespace verifier;
  if (llvm::Error error = verify(module)) return error;
  return run_checks(module, check_final_module, {check_lowered, check_nesting, check_ownership});
}

}  // namespace py2cpp::ir
