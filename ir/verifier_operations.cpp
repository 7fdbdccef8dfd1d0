// Checks each operation against its row of the table: operands, result, state, number and text.
#include "ir/foreign.h"
#include "ir/placeholders.h"
#include "ir/text_format.h"
#include "ir/verifier_checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::ir::verifier {
namespace {

/// Whether C++ holds values of the two types in the same way.
bool same_representation(Type left, Type right) {
  return left.is_object() ? right.is_object() : left == right;
}

bool fits(const Op& value, llvm::StringRef word) {
  if (word == "value" || word == "variable") return !value.type.is(Kind::State);
  if (word == "any|int" && value.type.is(Kind::I64)) return true;
  if (word == "any|number" && value.type.is(Kind::I64, Kind::F64)) return true;
  return same_representation(type_of_word(word), value.type);
}

/// The table's words cannot say these.
std::optional<bool> fits_by_exception(const Op& op, size_t index, const Function& function) {
  const Op& operand = *op.operands[index];
  if (op.is(Opcode::State) && index == 0) return operand.is(Opcode::Locals);
  if (operand.type.is(Kind::U64) && op.is(Opcode::UpdateField, Opcode::UpdateGlobal))
    return index + 1 == op.operands.size();
  if (operand.is_unmade()) return op.is(Opcode::State, Opcode::Locals);
  if (op.is(Opcode::Return) && function.result_type.is(Kind::Result)) {
    return operand.type.is_object() || operand.type == function.result_type.argument(0);
  }
  return {};
}

Complaint check_operands(const Op& op, const Function& function, const Module& /*module*/) {
  const OpInfo& info = op.info();
  const size_t count = op.operands.size();
  if (count < info.fixed_operands() || (count > info.fixed_operands() && !info.variadic)) {
    return llvm::formatv("it has {0} operands, not {1}{2}", count, info.fixed_operands(),
                         info.variadic ? " or more" : "");
  }
  for (auto [index, operand] : llvm::enumerate(op.operands)) {
    if (!fits_by_exception(op, index, function).value_or(fits(*operand, info.operand(index)))) {
      return llvm::formatv("operand {0} cannot be of type {1}", index, operand->type.str());
    }
  }
  return {};
}

Complaint check_arguments(const Op& op, const Function& /*function*/, const Module& /*module*/) {
  for (const Edge& edge : op.edges) {
    for (auto [argument, parameter] : llvm::zip(edge.arguments, edge.target->parameters)) {
      if (same_representation(parameter->type, argument->type)) continue;
      return llvm::formatv("it passes a value of type {0} for a parameter of type {1}",
                           argument->type.str(), parameter->type.str());
    }
  }
  return {};
}

Complaint check_result(const Op& op, const Function& /*function*/, const Module& /*module*/) {
  const llvm::StringRef word = op.info().result;
  const bool is_state = op.is(Opcode::State, Opcode::Locals);
  if (word == "value" ? op.type.is(Kind::State) == is_state
                      : same_representation(type_of_word(word), op.type)) {
    return {};
  }
  return "its result cannot be of type " + op.type.str();
}

Complaint check_state(const Op& op, const Function& function, const Module& module) {
  if (op.is(Opcode::Yield) && !function.is_resumable()) return "the function cannot be suspended";
  if (module.stage == Stage::Frontend) return {};
  if (op.state) return op.state->is(Opcode::State) ? Complaint() : "its state is not a `state`";
  return op.info().exits() || op.is(Opcode::Yield) ? Complaint("it has no state") : Complaint();
}

Complaint check_cleanup(const Op& op, const Function& /*function*/, const Module& /*module*/) {
  auto is_counted = [](const Op* value) { return value->type.is_counted(); };
  if (llvm::all_of(op.cleanup, is_counted)) return {};
  return "its cleanup has a value that is not a reference";
}

Complaint check_origin(const Op& op, const Function& function, const Module& /*module*/) {
  if (op.position.line < 0 || op.position.offset < 0) return "its position is negative";
  if (op.variable == -1) return {};
  return check_index(op.variable, function.locals.size(), "local");
}

Complaint check_parameter(const Op& op, const Function& function, const Module& /*module*/) {
  if (!op.is(Opcode::Parameter)) return {};
  if (op.type.is(Kind::Void)) return "a parameter cannot be of type void";
  if (op.state || !op.cleanup.empty() || !op.text.empty()) {
    return "a parameter has no text, state or cleanup";
  }
  return op.number == -1 ? Complaint() : check_index(op.number, function.locals.size(), "local");
}

/// See way_after_pause.
Complaint check_pause(const Op& op, const Function& /*function*/, const Module& /*module*/) {
  if (!op.is(Opcode::PollAndTell)) return {};
  const Op* last = op.block->terminator();
  if (last->is(Opcode::Check)) last = last->edges.front().target->terminator();
  return last->edges.empty() ? "nothing acts on what it tells" : Complaint();
}

Complaint check_slots(const Op& op, const Function& function, const Module& /*module*/) {
  if (op.slots.size() != (op.is(Opcode::Locals) ? op.operands.size() : 0)) {
    return "its slots do not match its operands";
  }
  for (int slot : op.slots) {
    if (Complaint complaint = check_index(slot, function.locals.size(), "local")) return complaint;
  }
  return {};
}

Complaint check_function_list(llvm::StringRef numbers, const Module& module) {
  for (llvm::StringRef word : llvm::split(numbers, ' ')) {
    int number = 0;
    if (word.getAsInteger(10, number)) return "its text is not a list of numbers";
    if (Complaint complaint = check_index(number, module.functions.size(), "function")) {
      return complaint;
    }
  }
  return {};
}

/// Whatever the spelling mentions must exist.
Complaint check_placeholders(const Op& op, const Function& function, const Module& module) {
  const OpInfo& info = op.info();
  if (needs_text(info) && op.text.empty()) return "it has no text";
  // This one is pasted into the C++ as it is.
  if (mentions(info, {"$t"}) && !llvm::all_of(op.text, is_word_character)) {
    return "its text is not an identifier";
  }
  if (mentions(info, {"$x"}) && !is_foreign_symbol(op.text)) return "its text is not a symbol";
  if (mentions(info, {"$o"})) return check_function_list(op.text, module);
  if (mentions(info, {"$c"}) && !module.classes.contains(op.text)) return "there is no such class";
  if (names_constant(info)) return check_index(op.number, module.constants.size(), "constant");
  if (names_local(info)) return check_index(op.number, function.locals.size(), "local");
  if (names_function(info)) return check_index(op.number, module.functions.size(), "function");
  return {};
}

Finding check_signature(const Function& function, const Module& module) {
  const bool uses_frame = function.is_resumable() || module.stage == Stage::Frontend;
  const size_t expected = uses_frame ? 0 : function.parameter_count;
  const size_t found = function.entry()->parameters.size();
  if (found != expected) {
    return Fault{llvm::formatv("its entry has {0} parameters, not {1}", found, expected)};
  }
  for (auto [slot, parameter] : llvm::enumerate(function.entry()->parameters)) {
    if (parameter->number == static_cast<int64_t>(slot)) continue;
    return Fault{llvm::formatv("its number must be its slot, {0}", slot), parameter};
  }
  return {};
}

}  // namespace

Finding check_operations(const Function& function, const Module& module) {
  if (Finding fault = check_signature(function, module)) return fault;
  return first_complaint(function, [&](const Op& op) -> Complaint {
    for (auto check :
         {check_operands, check_arguments, check_result, check_state, check_cleanup, check_origin,
          check_parameter, check_pause, check_slots, check_placeholders}) {
      if (Complaint complaint = check(op, function, module)) return complaint;
    }
    return {};
  });
}

}  // namespace py2cpp::ir::verifier
