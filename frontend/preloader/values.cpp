#include "frontend/preloader/values.h"

#include <vector>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::frontend {

using ir::Kind;
using ir::Type;
using Form = Term::Form;

namespace {

/// What calling something from the standard library gives.
Type result_of_external(llvm::StringRef name) {
  if (name.consume_front("math.")) {
    const bool is_float = llvm::is_contained(
        {"sqrt", "exp", "log", "log2", "log10", "pow", "sin", "cos", "tan", "atan", "radians"},
        name);
    return is_float ? Kind::Float : Kind::Object;
  }
  if (!name.consume_front("builtins.")) return Kind::Object;
  return llvm::StringSwitch<Type>(name)
      .Cases("len", "ord", Kind::Int)
      .Case("float", Kind::Float)
      .Case("bool", Kind::Bool)
      .Cases("str", "chr", Kind::Str)
      .Case("bytes", Kind::Bytes)
      .Case("range", Kind::Range)
      .Cases("list", "sorted", Type(Kind::List, {Kind::Object}))
      .Case("tuple", Type(Kind::Tuple, {Kind::Object}))
      .Case("set", Type(Kind::Set, {Kind::Object}))
      .Case("dict", Type(Kind::Dict, {Kind::Object, Kind::Object}))
      .Default(Kind::Object);
}

/// The type of a number from the standard library, or `never` for anything else.
Type type_of_external_number(llvm::StringRef name) {
  return llvm::StringSwitch<Type>(name)
      .Cases("math.pi", "math.e", "math.tau", "math.inf", "math.nan", Kind::Float)
      .Case("sys.maxsize", Kind::Int)
      .Default(Kind::Never);
}

/// The probe has folded the arithmetic on ints whose values it knows, so these are other ints.
Type result_of_arithmetic(llvm::StringRef op, Type left, Type right) {
  if (op == "Div" || left.is(Kind::Float) || right.is(Kind::Float)) return Kind::Float;
  if (op == "Pow") return Kind::Object;
  return op != "LShift" && left.is(Kind::Int) && right.is(Kind::Int) ? Kind::Int : Kind::Big;
}

Type result_of_binary(llvm::StringRef op, Type left, Type right) {
  auto is_number = [](Type type) { return type.is_integer() || type.is(Kind::Float); };
  if (is_number(left) && is_number(right)) return result_of_arithmetic(op, left, right);
  if (op == "Mult" && left.is_integer()) std::swap(left, right);
  if (op == "Mod" && left.is(Kind::Str, Kind::Bytes)) return left;
  if (!left.is(Kind::Str, Kind::Bytes, Kind::List, Kind::Tuple)) return Kind::Object;
  if (op == "Mult" && right.is_integer()) return left;
  return op == "Add" && left.kind() == right.kind() ? ir::join(left, right) : Kind::Object;
}

/// A lone None is a placeholder for something that is set later.
Type unless_placeholder(Type type) { return type.is(Kind::None) ? Kind::Object : or_object(type); }

}  // namespace

bool is_enum(Names& names, const Scope& cls) {
  return names.inherits(cls, {"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "ReprEnum"});
}

Type Values::of_variable(const Bindings& variable, const Scope& owner) {
  return names_.follow<Type>(variable, Kind::Object, [&] {
    const Type declared = annotations_.declared(variable, owner);
    if (declared.is(Kind::Never)) return unless_placeholder(of_bindings(variable, owner));
    // `MASK: int = 2**64 - 1` says less than its value does.
    const Type initial = principal(variable).value.type;
    return declared.is(Kind::Int) && initial.is(Kind::Word, Kind::Big) ? initial : declared;
  });
}

Type Values::of_bindings(const Bindings& variable, const Scope& owner) {
  Type any;
  for (const Binding& binding : variable) {
    if (binding.form == Binding::Form::Declaration || is_overload(binding)) continue;
    if (binding.form == Binding::Form::Definition) {
      any = ir::join(any, of_definition(names_.scope(binding.scope)));
    } else if (binding.form == Binding::Form::Assignment) {
      any = ir::join(any, of_term(binding.value, owner));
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
    const Scope& owner = names_.parent_of(*meaning.definition);
    const Bindings* variable = find_bindings(owner, meaning.definition->name);
    return variable ? of_variable(*variable, owner) : Kind::Object;
  }
  return meaning.external.empty() ? Kind::Object : Type::named(Kind::External, meaning.external);
}

Type Values::of_definition(const Scope& definition) {
  const Code* code = names_.code_of(definition);
  if (definition.form == Scope::Form::Class) {
    const bool is_kept = has_only_decorators(
        definition, {"dataclass", "final", "runtime_checkable", "total_ordering", "unique"});
    return code && is_kept ? Type::named(Kind::Class, code->name) : Kind::Object;
  }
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
  switch (term.form) {
    case Form::Literal:
      return widened(term.type);
    case Form::Import:
      return of_meaning(names_.resolve(term, where));
    case Form::Name:
    case Form::Attribute:
      return of_reference(term, where);
    case Form::Call:
      return of_call(term, where);
    case Form::Operator:
      return of_operator(term, where);
    case Form::Record:
      return of_record(term, where);
    case Form::Tuple:
      return Type(Kind::Tuple, {of_items(term, where)});
    case Form::List:
      return Type(Kind::List, {of_items(term, where)});
    case Form::Set:
      return Type(Kind::Set, {of_items(term, where)});
    case Form::Dict: {
      const Type pair = of_items(term, where);
      return Type(Kind::Dict, {pair.argument(0), pair.argument(1)});
    }
    default:
      return Kind::Object;
  }
}

Type Values::of_reference(const Term& term, const Scope& where) {
  const Meaning meaning = names_.resolve(term, where);
  const Type number = type_of_external_number(meaning.external);
  return number.is(Kind::Never) ? of_meaning(meaning) : number;
}

Type Values::of_call(const Term& call, const Scope& where) {
  const Term& callee = call.operands[0];
  const Meaning meaning =
      names_.resolve(callee.form == Form::Subscript ? callee.operands[0] : callee, where);
  if (!meaning.definition) return result_of_external(meaning.external);
  const Type type = of_meaning(meaning);
  if (type.is(Kind::Class)) return annotations_.instance_of(*meaning.definition);
  if (type.is(Kind::Function)) return or_object(annotations_.result_of(*meaning.definition));
  return type.is(Kind::Callable) ? type.argument(0) : Kind::Object;
}

Type Values::of_operator(const Term& term, const Scope& where) {
  if (term.text == "Not") return Kind::Bool;
  const Type left = of_term(term.operands[0], where);
  if (term.operands.size() == 1) return left.is(Kind::Int, Kind::Float) ? left : Kind::Object;
  return result_of_binary(term.text, left, of_term(term.operands[1], where));
}

Type Values::of_record(const Term& record, const Scope& where) {
  std::vector<Type> items;
  items.reserve(record.operands.size());
  for (const Term& item : record.operands) items.push_back(of_term(item, where));
  return {Kind::Record, items};
}

Type Values::of_items(const Term& display, const Scope& where) {
  Type any;
  for (const Term& item : display.operands) any = ir::join(any, of_term(item, where));
  return unless_placeholder(any);
}

}  // namespace py2cpp::frontend
