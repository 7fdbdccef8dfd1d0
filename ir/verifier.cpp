// Runs the checks over each function, and words what they find.
#include "ir/verifier.h"

#include "ir/printer.h"
#include "ir/verifier_checks.h"

namespace py2cpp::ir {
namespace {

llvm::Error report(const verifier::Fault& fault, const Function& function, const Module& module) {
  std::string place = "in " + function.name;
  if (fault.op) place += ", at `" + print(*fault.op, function, module) + "`";
  std::string message = place + ": " + fault.message;
  if (fault.value) message += " (`" + print(*fault.value, function, module) + "`)";
  return llvm::createStringError(message);
}

}  // namespace

llvm::Error verify(const Module& module) {
  using namespace verifier;
  for (const auto& function : module.functions) {
    for (auto check :
         {check_graph, check_dominance, check_stage, check_operations, check_ownership}) {
      if (Finding fault = check(*function, module)) return report(*fault, *function, module);
    }
  }
  return llvm::Error::success();
}

}  // namespace py2cpp::ir
