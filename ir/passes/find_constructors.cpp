// Finds the classes whose __init__ does nothing but store each argument in a field, in order.
#include "ir/memory.h"
#include "ir/passes/passes.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

/// Empty if the function does anything else.
std::vector<std::string> stored_arguments(const Module& module, const Function& init) {
  if (init.is_resumable() || !init.takes_all_by_position() || init.blocks.size() != 1) return {};
  llvm::ArrayRef<Op*> parameters = init.entry()->parameters;
  std::vector<std::string> fields;
  for (const Op* op : init.entry()->ops) {
    if (op->is(Opcode::SetAttr)) {
      const size_t next = fields.size() + 1;
      if (next >= parameters.size() || identity_of(op->operands[0]) != parameters[next] ||
          identity_of(op->operands[1]) != parameters[0]) {
        return {};
      }
      fields.push_back(module.constants[op->number].text);
    } else if (op->is(Opcode::Return)) {
      if (!op->operands[0]->type.is(Kind::None)) return {};
    } else if (op->is(Opcode::StoreLocal)) {
      if (!op->operands[0]->is(Opcode::Parameter)) return {};
    } else if (!op->is(Opcode::LoadLocal, Opcode::Constant, Opcode::Locals, Opcode::State)) {
      return {};
    }
  }
  return fields.size() + 1 == parameters.size() ? fields : std::vector<std::string>();
}

bool can_be_made_plainly(const Module& module, const std::string& name, const Class& info) {
  constexpr size_t most_fields = 16;
  auto has_member = [&](const char* member) { return module.class_with_member(name, member); };
  auto is_field = [&](const std::string& field) {
    return module.class_with_field(name, field) && !module.class_with_member(name, field) &&
           llvm::count(info.arguments, field) == 1;
  };
  return info.plain && !has_member("__new__") && !has_member("__del__") &&
         info.arguments.size() <= most_fields && llvm::all_of(info.arguments, is_field);
}

}  // namespace

void find_constructors(Module& module) {
  const FunctionIndex functions(module);
  for (auto& [name, info] : module.classes) {
    // The preloader has done a dataclass already.
    const Function* init = functions.find(module.member(name, "__init__"));
    if (init && info.arguments.empty()) info.arguments = stored_arguments(module, *init);
    if (!can_be_made_plainly(module, name, info)) info.arguments.clear();
  }
}

}  // namespace py2cpp::ir
