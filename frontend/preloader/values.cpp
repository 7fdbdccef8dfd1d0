#include "frontend/preloader/values.h"

#include <optional>
#include <utility>
#include <vector>

#include "frontend/preloader/arithmetic.h"
#include "ir/machine_types.h"
#include "ir/passes/hints.h"
#include "ir/passes/numpy_hints.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::frontend {

using ir::Kind;
using ir::Type;
using Form = Term::Form;

namespace {

/// Few chains of variables are longer, and whatever is left is only predicted less well.
constexpr int most_rounds = 32;

/// The type of a number from the standard library, or `never` for anything else.
Type type_of_external_number(llvm::StringRef name) {
  return llvm::StringSwitch<Type>(name)
      .Cases("math.pi", "math.e", "math.tau", "math.inf", "math.nan", Kind::Float)
      .Cases("numpy.pi", "numpy.e", "numpy.inf", Kind::Float)
      .Case("sys.maxsize", Kind::Int)
      .Default(Kind::Never);
}

/// What is still unknown is set elsewhere, and a lone None is a placeholder for such a thing.
Type completed(Type type, bool may_be_placeholder = true) {
  if (type.is(Kind::Never) || (may_be_placeholder && type.is(Kind::None))) return Kind::Object;
  if (type == ir::array_of(Kind::Never)) return ir::array_of(ir::scalar_named("float64"));
  if (type.arguments().empty()) return type;
  std::vector<Type> arguments;
  for (Type each : type.arguments()) arguments.push_back(completed(each, !type.is(Kind::Record)));
  return type.is(Kind::Optional) ? ir::join(arguments[0], Kind::None)
                                 : Type(type.kind(), arguments);
}

/// `path` has the keys that lead from the container to a new item, and then the item.
Type with_addition(Type container, llvm::ArrayRef<Type> path) {
  if (path.size() == 1) return ir::widen(container, widened(path[0]));
  if (container.is(Kind::List, Kind::Set)) {
    return Type(container.kind(), {with_addition(container.argument(0), path.drop_front())});
  }
  if (!container.is(Kind::Dict)) return container;
  return Type(Kind::Dict, {ir::widen(container.argument(0), widened(path[0])),
                           with_addition(container.argument(1), path.drop_front())});
}

std::optional<int64_t> index_in(const Term& term) {
  int64_t index = 0;
  return llvm::StringRef(term.text).getAsInteger(10, index) ? std::nullopt : std::optional(index);
}

}  // namespace

bool is_enum(Names& names, const Scope& cls) {
  return names.inherits(cls, {"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "ReprEnum"});
}

void Values::settle(const Scope& module) {
  for (const auto& [name, variable] : module.bindings) globals_[&variable] = Kind::Never;
  widen_globals(module);
  for (auto& [variable, type] : globals_) type = completed(type);
  widen_globals(module);
}

void Values::widen_globals(const Scope& module) {
  bool changed = true;
  for (int round = 0; changed && round < most_rounds; ++round) {
    changed = false;
    for (const auto& [name, variable] : module.bindings) {
      const Type wider = ir::widen(globals_[&variable], of_global(name, module));
      changed |= std::exchange(globals_[&variable], wider) != wider;
    }
  }
}

Type Values::of_global(const std::string& name, const Scope& module) {
  const Bindings& variable = module.bindings.at(name);
  if (const Type declared = of_declared(variable, module); !declared.is(Kind::Never)) {
    return declared;
  }
  Type type = of_bindings(variable, module);
  if (auto additions = module.additions.find(name); additions != module.additions.end()) {
    for (const Term& path : additions->second) {
      type = with_addition(type, of_each(path.operands, module));
    }
  }
  return type.is(Kind::Int) && keeps_growing(name, variable) ? Kind::Big : type;
}

Type Values::of_variable(const Bindings& variable, const Scope& owner) {
  if (auto found = globals_.find(&variable); found != globals_.end()) {
    return completed(found->second);
  }
  return names_.follow<Type>(variable, Kind::Object, [&] {
    const Type declared = of_declared(variable, owner);
    return declared.is(Kind::Never) ? completed(of_bindings(variable, owner)) : declared;
  });
}

Type Values::of_declared(const Bindings& variable, const Scope& owner) {
  const Type declared = annotations_.declared(variable, owner);
  // `MASK: int = 2**64 - 1` says less than its value does.
  const Type initial = principal(variable).value.type;
  return declared.is(Kind::Int) && initial.is(Kind::Word, Kind::Big) ? initial : declared;
}

Type Values::of_bindings(const Bindings& variable, const Scope& owner) {
  Type any;
  for (const Binding& binding : variable) {
    if (binding.form == Binding::Form::Declaration || is_overload(binding)) continue;
    if (binding.form == Binding::Form::Definition) {
      any = ir::join(any, of_definition(names_.scope(binding.scope)));
    } else if (binding.form == Binding::Form::Assignment ||
               binding.form == Binding::Form::Rebinding) {
      any = ir::widen(any, estimate(binding.value, owner));
    } else {
      return Kind::Object;
    }
  }
  return any;
}

bool Values::is_overload(const Binding& binding) {
  return binding.form == Binding::Form::Definition &&
         names_.has_decorator(names_.scope(binding.scope), {"overload"});
}

Type Values::of_meaning(const Meaning& meaning) {
  if (meaning.variable) {
    const Scope& owner = *meaning.owner;
    const bool is_member = owner.form == Scope::Form::Class && is_enum(names_, owner);
    return is_member ? annotations_.instance_of(owner) : of_variable(*meaning.variable, owner);
  }
  if (meaning.definition) {
    if (const std::string name = names_.name_of_class(*meaning.definition);
        names_.has_direct_calls(name)) {
      return Type::named(Kind::External, name);
    }
    const Scope& owner = names_.parent_of(*meaning.definition);
    const Bindings* variable = find_bindings(owner, meaning.definition->name);
    return variable ? of_variable(*variable, owner) : Kind::Object;
  }
  return meaning.external.empty() ? Kind::Object : Type::named(Kind::External, meaning.external);
}

Type Values::of_definition(const Scope& definition) {
  if (definition.form == Scope::Form::Class) {
    const bool is_kept = has_only_decorators(
        definition, {"dataclass", "final", "runtime_checkable", "total_ordering", "unique"});
    const std::string name = names_.name_of_class(definition);
    return is_kept && !name.empty() ? Type::named(Kind::Class, name) : Kind::Object;
  }
  const Code* code = names_.code_of(definition);
  if (code && has_only_decorators(definition, {"abstractmethod", "final", "override"})) {
    return Type::named(Kind::Function, code->name);
  }
  const bool keeps_result = has_only_decorators(
      definition,
      {"abstractmethod", "final", "override", "cache", "lru_cache", "staticmethod", "classmethod"});
  if (!keeps_result) return Kind::Object;
  return Type(Kind::Callable, {or_object(annotations_.result_of(definition))});
}

bool Values::has_only_decorators(const Scope& definition, llvm::ArrayRef<llvm::StringRef> allowed) {
  return llvm::all_of(definition.decorators, [&](const Term& decorator) {
    return llvm::is_contained(allowed,
                              names_.standard_name(decorator, names_.parent_of(definition)));
  });
}

Type Values::of_term(const Term& term, const Scope& where) {
  return completed(estimate(term, where), /*may_be_placeholder=*/false);
}

Type Values::estimate(const Term& term, const Scope& where) {
  switch (term.form) {
    case Form::Literal:
      return widened(term.type);
    case Form::Import:
    case Form::Name:
    case Form::Attribute:
      return of_reference(term, where);
    case Form::Annotated:
      return or_object(annotations_.read(term.operands[0], where));
    case Form::Call:
      return of_call(term, where);
    case Form::Operator:
      return of_operator(term, where);
    case Form::Subscript:
    case Form::Slice:
    case Form::Item:
      return of_part(term, where);
    case Form::Either:
      return of_items(term, where);
    case Form::Record:
      return {Kind::Record, of_each(term.operands, where)};
    case Form::Tuple:
      return Type(Kind::Tuple, {of_items(term, where)});
    case Form::List:
      return Type(Kind::List, {of_items(term, where)});
    case Form::Set:
      return Type(Kind::Set, {of_items(term, where)});
    case Form::Generator:
      return Type(Kind::Iterable, {of_items(term, where)});
    case Form::Dict: {
      const Type pair = of_items(term, where);
      return Type(Kind::Dict, {ir::item_hint(pair, 0), ir::item_hint(pair, 1)});
    }
    default:
      return Kind::Object;
  }
}

Type Values::of_reference(const Term& term, const Scope& where) {
  if (term.form == Form::Name && where.form == Scope::Form::Module) {
    auto found = globals_.find(find_bindings(where, term.text));
    if (found != globals_.end()) return found->second;
  }
  const Meaning meaning = names_.resolve(term, where);
  if (auto found = globals_.find(meaning.variable); found != globals_.end()) return found->second;
  const Type number = type_of_external_number(meaning.external);
  return number.is(Kind::Never) ? of_meaning(meaning) : number;
}

Type Values::of_call(const Term& call, const Scope& where) {
  const Term& callee = call.operands[0];
  const Meaning meaning =
      names_.resolve(callee.form == Form::Subscript ? callee.operands[0] : callee, where);
  if (ir::checked_kind(meaning.external)) return annotations_.read(callee, where);
  if (!meaning.definition) return of_library_call(call, meaning.external, where);
  const Type type = of_definition(*meaning.definition);
  if (type.is(Kind::Class)) return annotations_.instance_of(*meaning.definition);
  if (type.is(Kind::Function)) return or_object(annotations_.result_of(*meaning.definition));
  return type.is(Kind::Callable) ? type.argument(0) : Kind::Object;
}

/// `name` is the callee's, if it is imported or built in.
Type Values::of_library_call(const Term& call, llvm::StringRef name, const Scope& where) {
  const Term& callee = call.operands[0];
  if (call.text == "*") return Kind::Object;
  if (name == "builtins.dict") return Type(Kind::Dict, {Kind::Object, Kind::Object});
  std::vector<Type> arguments;
  std::optional<Type> dtype;
  const bool is_numpy = name.consume_front("numpy.");
  for (const Term& argument : llvm::drop_begin(call.operands)) {
    if (argument.form != Form::Keyword) {
      arguments.push_back(estimate(argument, where));
    } else if (is_numpy && argument.text == "dtype") {
      dtype = estimate(argument.operands[0], where);
    } else if (argument.text != "key" && argument.text != "reverse") {
      return Kind::Object;
    }
  }
  if (is_numpy) return ir::numpy_call_hint(name, arguments, dtype);
  if (!name.empty()) return ir::external_call_hint(name, arguments);
  if (callee.form != Form::Attribute) return Kind::Object;
  return ir::method_call_hint(estimate(callee.operands[0], where).present(), callee.text,
                              arguments);
}

Type Values::of_operator(const Term& term, const Scope& where) {
  if (term.text == "Not") return Kind::Bool;
  const std::vector<Type> operands = of_each(term.operands, where);
  if (operands.size() == 1) return ir::unary_hint(operands[0].present());
  if (term.text == "Compare") return ir::compare_hint(operands[0], operands[1]);
  return result_of_binary(term.text, operands[0].present(), operands[1].present());
}

Type Values::of_part(const Term& term, const Scope& where) {
  const Type whole = estimate(term.operands[0], where).present();
  if (term.form == Form::Slice) return ir::slice_hint(whole);
  if (term.form == Form::Item && whole.is(Kind::Dict)) return whole.item();
  return ir::item_hint(whole, index_in(term));
}

Type Values::of_items(const Term& display, const Scope& where) {
  Type any;
  for (const Type item : of_each(display.operands, where)) any = ir::join(any, item);
  return any;
}

std::vector<Type> Values::of_each(llvm::ArrayRef<Term> terms, const Scope& where) {
  std::vector<Type> types;
  types.reserve(terms.size());
  for (const Term& term : terms) types.push_back(estimate(term, where));
  return types;
}

}  // namespace py2cpp::frontend
