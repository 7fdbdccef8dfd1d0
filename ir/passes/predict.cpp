// Gives every value a hint: the type that it is expected to have, and that a guard will check.
//
// Hints start at `never` and only widen. They flow within functions, and between them through
// arguments, results, fields and cells, until nothing changes.
#include "ir/binding.h"
#include "ir/foreign.h"
#include "ir/machine_types.h"
#include "ir/passes/growth.h"
#include "ir/passes/hints.h"
#include "ir/passes/numpy_hints.h"
#include "ir/passes/passes.h"
#include "ir/values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"

namespace py2cpp::ir {
namespace {

llvm::SmallVector<Type> hints_of(llvm::ArrayRef<Op*> values) {
  return llvm::map_to_vector(values, [](const Op* value) { return value->hint; });
}

Type widest(llvm::ArrayRef<Op*> values, size_t first = 0, size_t stride = 1) {
  Type all = Kind::Never;
  for (size_t index = first; index < values.size(); index += stride) {
    all = widen(all, values[index]->hint);
  }
  return all;
}

/// What a value is, given the annotation of the local that it is stored in.
Type annotated(Type value, Type annotation) {
  if (annotation.is(Kind::Never, Kind::Object) || value.is(Kind::Never)) return value;
  if (annotation.present() == array_of(Kind::Never))
    return value.is(Kind::Object) ? array_of(scalar_named("float64")) : value;
  if (annotation.present().is(Kind::Word) && value.is(Kind::Int)) return Kind::Word;
  bool says_more = value.kind() == annotation.present().kind() && !value.arguments().empty();
  if (says_more) return annotation.present();
  return value.is(Kind::Object) || annotation.is(Kind::Cell) ? annotation : value;
}

/// The display that a local was given, so that what is added to it later can widen its hint.
Op* origin_of(Op* container) {
  while (container->is(Opcode::LoadLocal, Opcode::StoreLocal)) container = container->operands[0];
  return container;
}

bool imports_numpy(const Module& module) {
  return llvm::any_of(llvm::make_second_range(module.globals), [](const Global& global) {
    return global.hint.is(Kind::External) && global.hint.name().split('.').first == "numpy";
  });
}

/// Fills in the dtype of each array that has none.
Type with_dtype(Type hint, llvm::function_ref<Type()> guess) {
  if (hint == array_of(Kind::Never)) return array_of(guess());
  if (hint == Type(Kind::Buffer, {Kind::Never}))
    return {Kind::Buffer, {guess().name() == "int64" ? Kind::Int : Kind::Float}};
  if (hint.arguments().empty()) return hint;
  auto arguments =
      llvm::map_to_vector(hint.arguments(), [&](Type each) { return with_dtype(each, guess); });
  return Type::named(hint.kind(), hint.name(), arguments);
}

class Predictor {
 public:
  explicit Predictor(Module& module)
      : module_(module), functions_(module), arrays_(module, functions_) {
    for_each_shared_hint([&](Type& hint) {
      if (!hint.is(Kind::Never)) declared_.insert(&hint);
      if (hint.is(Kind::Word)) declared_words_.insert(&hint);
    });
    for (const auto& function : module_.functions) {
      for (const Local& local : function->locals) {
        if (local.hint.is(Kind::Word)) declared_words_.insert(&local.hint);
      }
    }
    find_overridden_methods();
  }

  void run() {
    settle();
    guess_dtypes();
    for (const auto& function : module_.functions) {
      for (Op* product : find_unbounded_growth(*function)) growing_.insert(product);
    }
    settle();
    // Whatever is still unknown comes from outside the module.
    for_each_shared_hint([](Type& hint) {
      if (hint.present().is(Kind::Never) && !hint.is(Kind::None)) hint = Kind::Object;
    });
    hopeful_ = false;
    settle();
  }

 private:
  void for_each_shared_hint(llvm::function_ref<void(Type&)> visit) {
    for (auto& [name, hint] : module_.cells) visit(hint);
    for (auto& [name, declaration] : module_.classes) {
      for (auto& [field, hint] : declaration.fields) visit(hint);
    }
    for (const auto& function : module_.functions) {
      visit(function->result_hint);
      for (int slot = 0; slot < function->parameter_count; ++slot)
        visit(function->locals[slot].hint);
    }
  }

  /// Arrays that no caller in sight has given a dtype. The first guesses may settle the rest.
  void guess_dtypes() {
    for (const auto& function : llvm::reverse(module_.functions)) {
      changed_ = false;
      for (const Op* parameter : function->entry()->parameters) {
        Type& hint = function->locals[parameter->number].hint;
        absorb(hint, with_dtype(hint, [&] { return arrays_.guess_dtype(*function, parameter); }));
      }
      if (changed_) settle();
    }
    for_each_shared_hint(
        [](Type& hint) { hint = with_dtype(hint, [] { return scalar_named("float64"); }); });
  }

  void find_overridden_methods() {
    for (const auto& [name, declaration] : module_.classes) {
      for (const std::string& base : declaration.bases) {
        for (const auto& [member, hint] : declaration.members) {
          overridden_.insert(module_.member(base, member).name());
        }
      }
    }
  }

  void settle() {
    do {
      changed_ = false;
      for (const auto& function : module_.functions) {
        function_ = function.get();
        for (size_t next = 0; next < function_->blocks.size();) next = visit_and_go_on(next);
      }
    } while (changed_);
  }

  /// Where NumPy is about, a loop settles before what follows it is looked at. A sum that starts as
  /// a float and becomes a float32 would otherwise leave two dtypes behind.
  size_t visit_and_go_on(size_t index) {
    const Block* block = function_->blocks[index];
    visit(block);
    if (!has_numpy_ || !block->terminator()->is(Opcode::Jump)) return index + 1;
    const Edge& edge = block->edges().front();
    auto is_covered = [](const Op* argument, const Op* parameter) {
      return widen(parameter->hint, argument->hint) == parameter->hint;
    };
    const bool goes_on =
        edge.target->id > index || llvm::equal(edge.arguments, edge.target->parameters, is_covered);
    return goes_on ? index + 1 : edge.target->id;
  }

  void visit(const Block* block) {
    for (auto [index, parameter] : llvm::enumerate(block->parameters)) {
      if (block->id == 0) absorb(parameter->hint, initial_hint(parameter));
      for (const Block* predecessor : block->predecessors) {
        absorb(parameter->hint, Block::incoming(predecessor, index)->hint);
      }
    }
    yield_ = nullptr;
    for (Op* op : block->ops) {
      if (op->is(Opcode::Yield)) yield_ = op;
      if (op->type.is(Kind::State)) continue;
      spread_from(op);
      const Type hint = arrays_.reconsider(*function_, op, hint_of(op));
      absorb(op->hint, hint.is(Kind::Never) && !hopeful_ ? Kind::Object : hint);
    }
  }

  void absorb(Type& hint, Type more) {
    Type wider = widen(hint, more);
    changed_ |= std::exchange(hint, wider) != wider;
  }

  /// For a hint that code elsewhere also feeds. An annotation stands, unless numbers or
  /// a checked list belie it.
  void share(Type& hint, Type more) {
    if (more.is(Kind::Char)) more = Kind::Str;
    if (!declared_.contains(&hint) || (is_number(hint) && is_number(more)))
      return absorb(hint, more);
    if (hint.present().is(Kind::List) && more.present().is(Kind::CheckedList))
      return absorb(hint, Type(Kind::CheckedList, {hint.present().item()}));
    // NumPy's scalars belie it too, and an array's dtype may have been left open.
    const Type both = widen(hint, more);
    const bool gives_dtype =
        hint.present() == array_of(Kind::Never) && both.present().item().is(Kind::NpScalar);
    const bool gives_items =
        hint.present() == Type(Kind::Buffer, {Kind::Never}) && both.present().is(Kind::Buffer);
    if (is_numpy_number(both) || gives_dtype || gives_items) absorb(hint, more);
  }

  Type* cell_hint(const Op* cell) {
    auto found = module_.cells.find(cell->hint.present().name().str());
    return found == module_.cells.end() ? nullptr : &found->second;
  }

  const std::string& name_in(const Op* op) const { return module_.constants[op->number].text; }

  Type* field_hint(Type owner, const std::string& name) {
    if (!owner.is(Kind::Instance)) return nullptr;
    const Class* found = module_.class_with_field(owner.name(), name);
    return found ? &const_cast<Class*>(found)->fields.at(name)
                 : nullptr;  // NOLINT: module_ is ours.
  }

  Type initial_hint(const Op* local) {
    Type hint = function_->locals[local->number].hint;
    if (hint.is(Kind::Cell) && local->is(Opcode::Parameter)) {
      auto found = module_.cells.find(hint.name().str());
      return found != module_.cells.end() && declared_.contains(&found->second) ? found->second
                                                                                : Kind::Object;
    }
    return local->type.is(Kind::Unbound) ? local->type : hint;
  }

  void spread_from(Op* op);
  void spread_call(const Op* call);
  void spread_arguments(Type callee, llvm::ArrayRef<Type> arguments);
  void spread_binding(Type callee, const Op* call, llvm::SmallVector<Type> implicit = {});
  void add_item(Op* container, Type key, Type item);
  Type hint_of(Op* op);
  Type variable_hint(const Op* op);
  Type container_hint(const Op* op);
  Type attribute_hint(Type owner, const std::string& name);
  Type operator_hint(const Op* op);
  bool is_declared_word(const Op* op);
  Type call_hint(const Op* call);
  Type result_of(Type callee, llvm::ArrayRef<Op*> arguments);

  Module& module_;
  FunctionIndex functions_;
  ArrayHints arrays_;
  bool has_numpy_ = imports_numpy(module_);
  llvm::DenseSet<const Type*> declared_;
  llvm::DenseSet<const Type*> declared_words_;
  std::map<const Function*, Users> users_;
  llvm::DenseSet<const Op*> growing_;
  llvm::StringSet<> overridden_;
  Function* function_ = nullptr;
  const Op* yield_ = nullptr;  ///< The latest in the block.
  bool hopeful_ = true;
  bool changed_ = false;
};

/// Passes hints on to where the operation stores or sends its operands.
void Predictor::spread_from(Op* op) {
  llvm::ArrayRef<Op*> operands = op->operands;
  if (op->is(Opcode::Return) && !function_->is_resumable()) {
    share(function_->result_hint, operands[0]->hint);
  } else if (op->is(Opcode::Yield) && function_->kind == FunctionKind::Generator) {
    share(function_->result_hint, Type(Kind::Iterable, {operands[0]->hint}));
  } else if (op->is(Opcode::StoreCell)) {
    if (Type* hint = cell_hint(operands[0])) share(*hint, operands[1]->hint);
  } else if (op->is(Opcode::StoreLocal) && operands[0]->is(Opcode::MakeCell)) {
    Type initial = operands[0]->operands[0]->hint;
    if (Type* hint = cell_hint(op); hint && !initial.is(Kind::Unbound)) share(*hint, initial);
  } else if (op->is(Opcode::SetAttr)) {
    if (Type* hint = field_hint(operands[1]->hint.present(), name_in(op)))
      share(*hint, operands[0]->hint);
  } else if (op->is(Opcode::ListAdd, Opcode::SetAdd)) {
    add_item(operands[1], Kind::Never, operands[0]->hint);
  } else if (op->is(Opcode::ListExtend, Opcode::SetUpdate)) {
    add_item(operands[1], Kind::Never, operands[0]->hint.item());
  } else if (op->is(Opcode::DictAdd)) {
    add_item(operands[2], operands[0]->hint, operands[1]->hint);
  } else if (op->is(Opcode::SetItem) && !is_slice(module_, operands[2])) {
    add_item(operands[1], operands[2]->hint, operands[0]->hint);
  } else if (op->is(Opcode::Binary)) {
    spread_arguments(operator_method(module_, op), hints_of(operands));
  } else if (op->is(Opcode::Call, Opcode::CallMethod, Opcode::CallKeywords,
                    Opcode::CallMethodKeywords)) {
    spread_call(op);
  }
}

void Predictor::spread_call(const Op* call) {
  const Op* callee = call->operands[0];
  if (call->is(Opcode::CallMethod) && callee->is(Opcode::LoadMethod) &&
      call->operands.size() == 3 && llvm::is_contained({"append", "add"}, name_in(callee))) {
    add_item(callee->operands[0], Kind::Never, call->operands[2]->hint);
  }
  const Type target = callee->hint;
  if (target.is(Kind::Bound) != callee->type.is(Kind::Method)) return;
  if (!target.is(Kind::Class)) return spread_binding(target, call);

  const Type instance = Type::named(Kind::Instance, target.name());
  if (auto found = module_.classes.find(target.name().str()); found != module_.classes.end()) {
    const Binding binding = bind(module_, call, found->second).value_or(Binding());
    for (auto [field, argument] : llvm::zip(found->second.arguments, binding)) {
      if (argument) share(*field_hint(instance, field), argument->hint);
    }
  }
  spread_binding(module_.member(target.name(), "__init__"), call, {instance});
}

void Predictor::spread_binding(Type callee, const Op* call, llvm::SmallVector<Type> implicit) {
  const Function* function = functions_.find(callee);
  if (!function) return;
  llvm::SmallVector<Type> arguments = std::move(implicit);
  for (const Op* argument : bind(module_, call, *function, arguments.size()).value_or(Binding())) {
    const Type hint = argument ? argument->hint : function->locals[arguments.size()].default_hint;
    arguments.push_back(!argument && hint.is(Kind::Never) ? Kind::Object : hint);
  }
  spread_arguments(callee, arguments);
}

void Predictor::spread_arguments(Type callee, llvm::ArrayRef<Type> arguments) {
  Function* function = functions_.find(callee);
  if (!function || function->has_star_parameters) return;
  for (auto [local, hint] :
       llvm::zip(llvm::MutableArrayRef(function->locals).take_front(function->parameter_count),
                 arguments)) {
    share(local.hint, hint);
  }
}

void Predictor::add_item(Op* container, Type key, Type item) {
  Op* origin = origin_of(container);
  const bool is_declared = origin->is(Opcode::Parameter) && origin->block->id == 0 &&
                           declared_.contains(&function_->locals[origin->number].hint);
  if (is_declared && item.is(Kind::Object)) return;
  Kind kind = origin->hint.kind();
  if (kind == Kind::Dict) absorb(origin->hint, Type(kind, {key, item}));
  if (kind == Kind::List || kind == Kind::Set) absorb(origin->hint, Type(kind, {item}));
}

Type Predictor::hint_of(Op* op) {
  if (const std::optional<Type> hint = foreign_result_hint(module_, op)) return *hint;
  if (const std::optional<Type> hint = arrays_.hint_of(op)) return *hint;
  Type first = op->operands.empty() ? Kind::Never : op->operands[0]->hint.present();
  switch (op->code) {
    case Opcode::Binary:
      return operator_hint(op);
    case Opcode::Unary:
      return unary_hint(first);
    case Opcode::Compare:
      return compare_hint(op->operands[0]->hint, op->operands[1]->hint);
    case Opcode::GetAttr:
    case Opcode::LoadMethod:
      return attribute_hint(first, name_in(op));
    case Opcode::Receiver:
    case Opcode::SetFunctionPart:
      return op->operands[1]->hint;
    case Opcode::Constant:
      return op->type.is(Kind::Object) ? constant_hint(module_.constants[op->number]) : op->type;
    case Opcode::MakeFunction:
      return module_.constants[op->number].type;
    case Opcode::Call:
    case Opcode::CallMethod:
      return call_hint(op);
    case Opcode::CallKeywords:
    case Opcode::CallMethodKeywords:
      return op->operands[0]->hint.is(Kind::External) ? Kind::Object : result_of(first, {});
    case Opcode::Convert:
    case Opcode::Format:
      return Kind::Str;
    default:
      return variable_hint(op);
  }
}

Type Predictor::variable_hint(const Op* op) {
  switch (op->code) {
    case Opcode::StoreLocal:
      if (stores_argument(op)) return op->operands[0]->hint;
      return annotated(op->operands[0]->hint, function_->locals[op->number].hint);
    case Opcode::LoadLocal:
      return op->operands[0]->hint;
    case Opcode::FrameLocal:
      return yield_ ? before_yield(yield_, op)->hint : initial_hint(op);
    case Opcode::Resumed:
    case Opcode::ResumedLoop:
    case Opcode::ResumedMethod:
      if (yield_) return before_yield(yield_, op)->hint;
      return function_->parameter_count > 0 ? function_->locals[0].hint : Kind::Object;
    case Opcode::LoadCell: {
      const Type* hint = cell_hint(op->operands[0]);
      return hint ? *hint : op->operands[0]->hint.is(Kind::Never) ? Kind::Never : Kind::Object;
    }
    case Opcode::LoadGlobal: {
      auto found = module_.globals.find(name_in(op));
      return found == module_.globals.end() ? Kind::Object : found->second.hint;
    }
    default:
      return container_hint(op);
  }
}

Type Predictor::container_hint(const Op* op) {
  Type first = op->operands.empty() ? Kind::Never : op->operands[0]->hint.present();
  switch (op->code) {
    case Opcode::BuildTuple:
      return {Kind::Record, hints_of(op->operands)};
    case Opcode::BuildList:
    case Opcode::BuildSet:
      return {op->type.kind(), {widest(op->operands)}};
    case Opcode::BuildDict:
      return {Kind::Dict, {widest(op->operands, 0, 2), widest(op->operands, 1, 2)}};
    case Opcode::ListToTuple:
      return {Kind::Tuple, {first.item()}};
    case Opcode::GetItem:
      if (first.is(Kind::Instance))
        return result_of(module_.member(first.name(), "__getitem__"), {});
      if (first.is(Kind::External)) return checked_class_hint(first, op->operands[1]->hint);
      if (is_slice(module_, op->operands[1])) return slice_hint(first);
      return item_hint(first, constant_int(module_, op->operands[1]));
    case Opcode::GetSlice:
      return slice_hint(first);
    case Opcode::Unpack:
      return first.is(Kind::Record, Kind::Never) ? first : Type(Kind::Tuple, {first.item()});
    case Opcode::TupleItem:
      return item_hint(first, op->number);
    case Opcode::GetIter:
    case Opcode::Iterate:
    case Opcode::AdoptIterator:
      return iterator_hint(first);
    case Opcode::TakeItem:
      return first.item();
    default:
      return op->type.is_object() ? op->type : Kind::Object;
  }
}

Type Predictor::attribute_hint(Type owner, const std::string& name) {
  if (owner.is(Kind::Never)) return owner;
  if (const std::optional<Type> hint = foreign_attribute_hint(module_, owner, name)) return *hint;
  if (owner.is(Kind::External)) return external_attribute_hint(owner.name(), name);
  if (owner.is(Kind::Complex) && (name == "real" || name == "imag")) return Kind::Float;
  if (const Type* field = field_hint(owner, name)) return *field;
  if (!owner.is(Kind::Instance, Kind::Class)) return Kind::Object;
  Type member = module_.member(owner.name(), name);
  if (!member.is(Kind::Function) || !owner.is(Kind::Instance)) return member;
  if (overridden_.contains(member.name())) return {Kind::Callable, {result_of(member, {})}};
  return Type::named(Kind::Bound, member.name());
}

Type Predictor::operator_hint(const Op* op) {
  llvm::StringRef operation = op->text;
  operation.consume_front("inplace_");
  if (op->operands[0]->hint.present().is(Kind::Instance)) {
    return result_of(operator_method(module_, op), {});
  }
  Type hint = binary_hint(module_, operation, op->operands[0], op->operands[1]);
  if (!declared_words_.empty() && could_be_word(op) && is_declared_word(op)) return Kind::Word;
  return hint.is(Kind::Int) && growing_.contains(op) ? Kind::Big : hint;
}

/// Whether the result goes straight to a place that is annotated `uint64`.
bool Predictor::is_declared_word(const Op* op) {
  const Users& users = users_.try_emplace(function_, *function_).first->second;
  const Op* user = users.only(op);
  if (!user) return false;
  if (user->is(Opcode::SetAttr)) {
    const Type* field = field_hint(user->operands[1]->hint.present(), name_in(user));
    return declared_words_.contains(field);
  }
  if (user->is(Opcode::Return)) return declared_words_.contains(&function_->result_hint);
  if (!user->is(Opcode::StoreLocal)) return false;
  return declared_words_.contains(&function_->locals[user->number].hint) &&
         !is_cut_down_next(user, users);
}

Type Predictor::call_hint(const Op* call) {
  const Op* callee = call->operands[0];
  auto arguments = llvm::ArrayRef(call->operands).drop_front(call->is(Opcode::CallMethod) ? 2 : 1);
  if (callee->is(Opcode::LoadMethod) && callee->hint.is(Kind::Object)) {
    return method_call_hint(callee->operands[0]->hint.present(), name_in(callee),
                            hints_of(arguments));
  }
  return result_of(callee->hint.present(), arguments);
}

Type Predictor::result_of(Type callee, llvm::ArrayRef<Op*> arguments) {
  if (const Function* function = functions_.find(callee)) return function->result_hint;
  if (callee.is(Kind::Class)) return Type::named(Kind::Instance, callee.name());
  if (callee.is(Kind::Callable)) return callee.argument(0);
  if (callee.is(Kind::External)) return external_call_hint(callee.name(), hints_of(arguments));
  return callee.is(Kind::Never) ? callee : Kind::Object;
}

}  // namespace

void predict(Module& module) { Predictor(module).run(); }

}  // namespace py2cpp::ir
