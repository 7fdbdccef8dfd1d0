// Calls of builtins, of the methods of built-in types, and of the module's own functions.
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::ir {
namespace {

constexpr size_t most_overrides = 16;

bool have_one_signature(const Function& left, const Function& right) {
  auto same_type = [](const Op* first, const Op* second) { return first->type == second->type; };
  return left.result_type == right.result_type &&
         llvm::equal(left.entry()->parameters, right.entry()->parameters, same_type);
}

bool has_subclasses(const Module& module, Type owner) {
  return owner.is(Kind::Instance) &&
         llvm::any_of(llvm::make_second_range(module.classes), [&](const Class& each) {
           return llvm::is_contained(each.bases, owner.name());
         });
}

bool can_pass(const Op* argument, const Op* parameter) {
  if (!argument || !parameter->type.is_machine()) return true;
  return argument->hint.is(Kind::Object) || argument->hint.present() == parameter->type.boxed() ||
         (argument->hint.is(Kind::Int) && parameter->type.is(Kind::U64));
}

}  // namespace

const Op* Specialiser::only_call_of(const Op* load) const {
  const Op* call = nullptr;
  for (const Op* user : users_.of(load)) {
    if (user->is(Opcode::CallMethod)) call = user;
    if (user->is(Opcode::Jump)) return nullptr;
  }
  return suspended_.contains(load) ? nullptr : call;
}

// The receiver is guarded here and the call is rewritten later, so the call must be sure to fit.
void Specialiser::load_method(Op* op) {
  const Op* call = only_call_of(op);
  if (!call) return;
  if (has_subclasses(module_, op->operands[0]->hint.present())) op->code = Opcode::LoadOverridden;
  Op* object = op->operands[0];
  for (const OpInfo* path : fast_paths_for("." + name_in(op))) {
    bool takes_objects = llvm::all_of(llvm::drop_begin(path->operands), [](llvm::StringRef word) {
      return type_of_word(word).is(Kind::Object);
    });
    if (!takes_objects || path->exits() || path->operands.size() + 1 != call->operands.size())
      continue;
    if (!fits_word(*path, 0, {object})) continue;
    guard_type(object, path->operand(0));
    Op* method = rewriter_.emit(Opcode::BuiltinMethod, {}, op->number, path->operand(0));
    method_paths_[method] = path;
    return rewriter_.replace(method);
  }
}

void Specialiser::call_method(Op* op) {
  const Op* method = op->operands[0];
  auto operands = llvm::ArrayRef(op->operands).drop_front();
  if (const OpInfo* path = method_paths_.lookup(method)) return finish_fast_path(*path, operands);
  if (auto found = foreign_methods_.find(method); found != foreign_methods_.end())
    return call_foreign(op, found->second, operands);
  has_called_ |= op->operands[1]->is(Opcode::LoadLocal) && op->operands[1]->number == 0;
  if (!op->state) return;
  if (method->hint.is(Kind::Bound)) {
    call_directly(op, Opcode::CallDirect, functions_.find(method->hint));
  } else if (method->is(Opcode::LoadOverridden)) {
    const llvm::SmallVector<const Function*> overrides = overrides_for(method);
    if (overrides.empty()) return;
    Op* call = call_directly(op, Opcode::Dispatch, overrides.front());
    auto numbers = llvm::map_range(overrides, [&](const Function* each) {
      return std::to_string(functions_.number_of(*each));
    });
    if (call) call->text = llvm::join(llvm::to_vector(numbers), " ");
  }
}

/// What the method is in each class that the object may have, as far as the signatures agree.
llvm::SmallVector<const Function*> Specialiser::overrides_for(const Op* load) const {
  const Type owner = load->operands[0]->hint.present();
  if (!owner.is(Kind::Instance) || !load->hint.is(Kind::Callable)) return {};
  llvm::SmallSetVector<const Function*, 8> all;
  for (const std::string& name : llvm::make_first_range(module_.classes)) {
    if (!module_.inherits(name, owner.name())) continue;
    const Function* method = functions_.find(module_.member(name, name_in(load)));
    if (method && !method->is_resumable() && method->takes_all_by_position()) all.insert(method);
  }
  llvm::SmallVector<const Function*> best;
  for (const Function* model : all.getArrayRef().take_front(most_overrides)) {
    auto alike = llvm::to_vector(llvm::make_filter_range(
        all, [&](const Function* each) { return have_one_signature(*model, *each); }));
    if (alike.size() > best.size()) best = alike;
  }
  // The rest would take the slow way.
  if (best.size() > most_overrides || best.size() + 1 < all.size()) return {};
  return best;
}

void Specialiser::call(Op* op) {
  Type callee = op->operands[0]->hint;
  if (callee.is(Kind::External) && op->is(Opcode::Call)) {
    call_builtin(op, callee.name(), llvm::ArrayRef(op->operands).drop_front());
  } else if (callee.is(Kind::Function)) {
    call_directly(op, Opcode::CallDirect, functions_.find(callee));
  } else if (callee.is(Kind::Class)) {
    call_class(op, callee.name());
  }
}

void Specialiser::call_class(Op* op, llvm::StringRef name) {
  auto found = module_.classes.find(name.str());
  Op* cls = op->operands[0];
  // A class that comes from anywhere else may well be a subclass.
  const bool has_maker = found != module_.classes.end() && !found->second.arguments.empty() &&
                         cls->is(Opcode::PeekGlobal);
  std::optional<Binding> values = has_maker ? bind(module_, op, found->second) : std::nullopt;
  if (!values || !bind_for_maker(op, name, *values)) {
    call_directly(op, Opcode::Construct, functions_.find(module_.member(name, "__init__")), 1);
    return;
  }
  values->insert(values->begin(), cls);
  rewriter_.emit(Opcode::GuardMaker, {cls}, 0, name);
  rewriter_.replace(rewriter_.emit(Opcode::MakeInstance, *values, 0, name));
}

void Specialiser::call_builtin(Op* op, llvm::StringRef name, llvm::ArrayRef<Op*> arguments) {
  if (name == "builtins.range") return loop_over_range(op, arguments);
  if (name == "builtins.enumerate") return loop_over_enumerate(op, arguments);
  if (const OpInfo* path = find_fast_path(op, name, arguments)) {
    guard_builtin(op);
    take_fast_path(*path, arguments);
  }
}

void Specialiser::guard_builtin(const Op* call) {
  Op* callee = call->operands[0];
  rewriter_.emit(Opcode::GuardBuiltin, {callee}, 0, callee->hint.name());
}

/// Gives the new call, or null if the arguments do not fit.
Op* Specialiser::call_directly(Op* op, Opcode code, const Function* callee,
                               size_t implicit_parameters) {
  if (!callee || callee->is_resumable()) return nullptr;
  std::optional<Binding> arguments = bind(module_, op, *callee, implicit_parameters);
  if (!arguments) return nullptr;
  llvm::ArrayRef<Op*> parameters = callee->entry()->parameters;
  const bool takes_self = op->operands[0]->type.is(Kind::Method) || code == Opcode::Construct;
  if (takes_self && parameters.front()->type.is_machine()) return nullptr;
  if (code == Opcode::Construct && !callee->result_type.is_object()) return nullptr;
  parameters = parameters.drop_front(implicit_parameters);
  if (!llvm::equal(*arguments, parameters, can_pass)) return nullptr;
  if (!is_positional(op, *arguments) &&
      (code != Opcode::CallDirect || !bind_for_function(op, *callee, *arguments))) {
    return nullptr;
  }

  llvm::SmallVector<Op*> operands = {op->operands[0]};
  for (auto [argument, parameter] : llvm::zip_equal(*arguments, parameters)) {
    Type type = parameter->type;
    operands.push_back(type.is_machine() ? rewriter_.unbox(argument, type, /*keeps_identity=*/true)
                                         : argument);
  }
  Op* call = rewriter_.emit(code, operands, functions_.number_of(*callee));
  if (code == Opcode::Construct || callee->result_type.is_object()) {
    rewriter_.replace(call);
    return call;
  }
  call->type = callee->result_type;
  settle_later(op, call);
  return call;
}

void Specialiser::settle_later(Op* op, Op* call) {
  rewriter_.remove();
  const Block* next = rewriter_.is_checked() ? op->block->edges().front().target : op->block;
  unsettled_[next] = {call, op};
}

// The guard on a result cannot exit to before the call, so it waits for the next state.
void Specialiser::settle_result(Op* next) {
  auto found = unsettled_.find(next->block);
  if (found == unsettled_.end() || next->is(Opcode::Locals)) return;
  auto [result, original] = found->second;
  unsettled_.erase(found);

  if (next->is(Opcode::State) && llvm::count(next->operands, original) == 1) {
    Op* state = rewriter_.emit(Opcode::State, next->operands, next->number);
    *llvm::find(state->operands, original) = result;
    Op* value = rewriter_.unbox(result, result->type.argument(0), /*keeps_identity=*/true);
    value->state = state;
    state->position = value->position = original->position;
    original->replacement = rewriter_.box(value);
  } else {
    original->replacement = rewriter_.emit(Opcode::TakeResult, {result});
    original->replacement->hint = original->hint;
    original->replacement->state = nullptr;
  }
  next->resolve_inputs();
}

}  // namespace py2cpp::ir
