// Calls with keywords or defaults. Their arguments are put in place at compile time, so unlike a
// positional call they exit if the callee is not the one that was predicted.
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

bool has_machine_signature(const Function& function) {
  return !function.result_type.is_object() ||
         llvm::any_of(function.entry()->parameters,
                      [](const Op* parameter) { return parameter->type.is_machine(); });
}

/// A sentinel, such as `size: int = MISSING`, would fail its guard at every call.
bool can_unbox_defaults(const Function& callee, const Binding& binding) {
  return llvm::all_of(callee.entry()->parameters, [&](const Op* parameter) {
    return binding[parameter->number] || !parameter->type.is_machine() ||
           callee.locals[parameter->number].default_hint == parameter->type.boxed();
  });
}

bool is_named_as_fields(const Function& init, const Class& made) {
  return init.positional_only_count <= 1 &&
         llvm::equal(llvm::ArrayRef(init.locals).take_front(init.parameter_count).drop_front(),
                     made.arguments, [](const Local& local, const std::string& field) {
                       return local.name == field;
                     });
}

}  // namespace

/// Guards the callee and fills in its defaults, or gives false and emits nothing.
bool Specialiser::bind_for_function(const Op* call, const Function& callee, Binding& binding) {
  Op* target = call->operands[0];
  // A method may be overridden out of sight. Only unboxed numbers gain enough to risk that.
  if (target->type.is(Kind::Method) && !has_machine_signature(callee)) return false;
  if (!can_unbox_defaults(callee, binding)) return false;

  Op* function = rewriter_.emit(Opcode::PeekCallee, {target}, functions_.number_of(callee));
  const int positional_count = callee.parameter_count - callee.keyword_only_count;
  for (int slot = 0; slot < callee.parameter_count; ++slot) {
    if (binding[slot]) continue;
    binding[slot] = slot < positional_count
                        ? rewriter_.emit(Opcode::PeekDefault, {function}, positional_count - slot)
                        : rewriter_.emit(Opcode::PeekKeywordDefault, {function}, slot);
  }
  return true;
}

/// The same for a class that only stores its arguments.
bool Specialiser::bind_for_maker(const Op* call, llvm::StringRef name, Binding& binding) {
  if (is_positional(call, binding)) return true;
  const Function* init = functions_.find(module_.member(name, "__init__"));
  if (init && !is_named_as_fields(*init, module_.classes.at(name.str()))) return false;

  Op* function = rewriter_.emit(Opcode::PeekInitializer, {call->operands[0]}, 0, name);
  for (auto [place, value] : llvm::enumerate(binding)) {
    const auto from_end = static_cast<int64_t>(binding.size() - place);
    if (!value) value = rewriter_.emit(Opcode::PeekDefault, {function}, from_end);
  }
  return true;
}

}  // namespace py2cpp::ir
