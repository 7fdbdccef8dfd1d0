#include "frontend/preloader/annotations.h"

#include <optional>

#include "ir/dtypes.h"
#include "ir/machine_types.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::frontend {

using ir::Kind;
using ir::Type;
using Form = Term::Form;

namespace {

std::optional<Type> simple_type(llvm::StringRef name) {
  return llvm::StringSwitch<std::optional<Type>>(name)
      .Case("int", Type(Kind::Int))
      .Case("float", Type(Kind::Float))
      .Case("complex", Type(Kind::Complex))
      .Cases("bool", "TypeGuard", "TypeIs", Type(Kind::Bool))
      .Cases("str", "Text", "LiteralString", Type(Kind::Str))
      .Cases("bytes", "bytearray", Type(Kind::Bytes))
      .Case("range", Type(Kind::Range))
      .Cases("NoReturn", "Never", Type(Kind::Never))
      .Default(std::nullopt);
}

/// The kinds up to Dict are exact classes, so abstract mappings and the dicts of `collections` are
/// only something to iterate over.
std::optional<Kind> container_kind(llvm::StringRef name) {
  return llvm::StringSwitch<std::optional<Kind>>(name)
      .Cases("list", "List", Kind::List)
      .Cases("set", "Set", Kind::Set)
      .Cases("dict", "Dict", Kind::Dict)
      .Cases("Sequence", "MutableSequence", "deque", "Deque", Kind::Sequence)
      .Cases("array", "memoryview", Kind::Buffer)
      .Cases("Iterable", "Iterator", "Generator", "Collection", "Reversible", Kind::Iterable)
      .Cases("frozenset", "FrozenSet", "AbstractSet", "MutableSet", Kind::Iterable)
      .Cases("KeysView", "ValuesView", "Mapping", "MutableMapping", Kind::Iterable)
      .Cases("defaultdict", "DefaultDict", "OrderedDict", "Counter", "ChainMap", Kind::Iterable)
      .Default(std::nullopt);
}

/// The dtype that an array's annotation asks for, or `never` if it leaves that open.
Type dtype_in(Type item) {
  if (item.is(Kind::Int, Kind::Float))
    return ir::scalar_named(item.is(Kind::Int) ? "int64" : "float64");
  if (item.is(Kind::External)) return Kind::Object;
  return ir::is_numpy_number(item) ? ir::scalar_named(item.name()) : Kind::Never;
}

}  // namespace

Type widened(Type literal) { return literal.is(Kind::Char) ? Kind::Str : literal; }

Type loosened(Type declared, const Term& value) {
  if (value.form != Form::Literal || declared.is(Kind::Never)) return declared;
  if (value.type.is(Kind::None)) return ir::join(declared, Kind::None);
  return declared.is(Kind::Float) && value.type.is(Kind::Int) ? Kind::Number : declared;
}

Type or_object(Type type) { return type.is(Kind::Never) ? Kind::Object : type; }

Type Annotations::read(const Term& term, const Scope& where) {
  switch (term.form) {
    case Form::Literal:
      return term.type.is(Kind::None) ? Kind::None : Kind::Object;
    case Form::Quoted:
      return read(term.operands[0], where);
    case Form::Operator:
      return term.text == "BitOr" ? read_union(term.operands, where) : Kind::Object;
    case Form::Subscript:
      return read_named(term.operands[0], Arguments(term.operands).drop_front(), where);
    default:
      return read_named(term, {}, where);
  }
}

Type Annotations::declared(const Bindings& variable, const Scope& owner) {
  Type agreed;
  for (const Binding& binding : variable) {
    if (!binding.annotation) continue;
    const bool is_in_header = binding.form == Binding::Form::Parameter;
    const Type type = read(*binding.annotation, is_in_header ? names_.parent_of(owner) : owner);
    if (!agreed.is(Kind::Never) && type != agreed) return Kind::Never;
    agreed = type;
  }
  return agreed;
}

Type Annotations::instance_of(const Scope& cls) {
  if (names_.inherits(cls, {"TypedDict"})) return Type(Kind::Dict, {Kind::Str, Kind::Object});
  const std::string name = names_.name_of_class(cls);
  if (name.empty() || names_.has_base(cls, {"Protocol"})) return Kind::Object;
  return Type::named(Kind::Instance, name);
}

Type Annotations::result_of(const Scope& function) {
  if (function.is_async) return Kind::Object;
  const Type result = function.result ? read(*function.result, names_.parent_of(function)) : Type();
  const Code* code = names_.code_of(function);
  const bool is_generator = code && code->kind == ir::FunctionKind::Generator;
  return is_generator && !result.is(Kind::Iterable) ? Type(Kind::Iterable, {Kind::Object}) : result;
}

Type Annotations::read_named(const Term& head, Arguments arguments, const Scope& where) {
  const Meaning meaning = names_.resolve(head, where);
  if (meaning.variable) return read_alias(*meaning.variable, *meaning.owner);
  // It has the module's functions as its methods.
  if (meaning.external == "random.Random") return Type::named(Kind::External, "random");
  if (llvm::StringRef name = meaning.external; name.consume_front("numpy."))
    return read_numpy(name, arguments, where);
  if (const std::optional<Kind> kind = ir::checked_kind(meaning.external))
    return read_generic(*kind, arguments, where);
  if (auto [module, name] = llvm::StringRef(meaning.external).split('.');
      module == ir::types_module)
    return or_object(ir::machine_number(name));
  if (!meaning.definition) return read_standard(standard_part(meaning.external), arguments, where);
  const bool is_class = meaning.definition->form == Scope::Form::Class;
  return is_class ? instance_of(*meaning.definition) : Kind::Object;
}

Type Annotations::read_alias(const Bindings& variable, const Scope& owner) {
  const Binding& binding = principal(variable);
  const Term& value = binding.value;
  // `Name = None` stands in for a type that could not be imported.
  if (binding.annotation || value.form == Form::Literal) return Kind::Object;
  return names_.follow<Type>(variable, Kind::Object, [&] {
    const bool is_new_type = value.form == Form::Call && value.operands.size() == 3 &&
                             names_.standard_name(value, owner) == "NewType";
    return read(is_new_type ? value.operands[2] : value, owner);
  });
}

Type Annotations::read_standard(llvm::StringRef name, Arguments arguments, const Scope& where) {
  if (std::optional<Type> type = simple_type(name)) return *type;
  if (name == "memoryview" && arguments.empty()) return Type(Kind::Buffer, {Kind::Int});
  if (name == "array" && arguments.empty()) return Type(Kind::Buffer, {Kind::Never});
  if (std::optional<Kind> kind = container_kind(name)) return read_generic(*kind, arguments, where);
  if (name == "tuple" || name == "Tuple") return read_tuple(arguments, where);
  if (name == "Callable") return read_generic(Kind::Callable, arguments.take_back(), where);
  if (name == "Self") return read_self(where);
  return read_special_form(name, arguments, where);
}

Type Annotations::read_numpy(llvm::StringRef name, Arguments arguments, const Scope& where) {
  if (name == "ndarray" || name == "typing.NDArray") {
    const size_t place = name == "ndarray" ? 1 : 0;
    return ir::array_of(place < arguments.size() ? dtype_in(read(arguments[place], where))
                                                 : Type());
  }
  if (name == "dtype") return arguments.empty() ? Kind::Object : read(arguments[0], where);
  if (name == "integer" || name == "signedinteger") name = "int64";
  const Type scalar = ir::scalar_named(name);
  if (scalar.is(Kind::Object) &&
      (name.starts_with("complex") ||
       llvm::is_contained(
           {"float16", "object_", "str_", "bytes_", "datetime64", "longlong", "longdouble"}, name)))
    return Type::named(Kind::External, "numpy.generic");
  // Python's own numbers are often passed for such a scalar.
  const Type either = ir::join(scalar, Kind::Int);
  return either.is(Kind::Object) ? scalar : either;
}

Type Annotations::read_special_form(llvm::StringRef name, Arguments arguments, const Scope& where) {
  const bool is_qualifier = name == "Final" || name == "ClassVar";
  if (arguments.empty()) return is_qualifier ? Kind::Never : Kind::Object;
  if (is_qualifier || name == "Annotated" || name == "InitVar") return read(arguments[0], where);
  if (name == "Optional") return ir::join(read(arguments[0], where), Kind::None);
  if (name == "Union") return read_union(arguments, where);
  if (name == "Literal") return read_literal(arguments, where);
  return Kind::Object;
}

Type Annotations::read_union(Arguments members, const Scope& where) {
  Type any;
  for (const Term& member : members) any = ir::join(any, read(member, where));
  return any;
}

Type Annotations::read_literal(Arguments values, const Scope& where) {
  Type any;
  for (const Term& value : values) {
    if (value.form == Form::Literal) {
      any = ir::join(any, widened(value.type));
    } else if (value.form == Form::Attribute) {  // A member of an enum.
      any = ir::join(any, read(value.operands[0], where));
    } else {
      any = ir::join(any, value.form == Form::Quoted ? Kind::Str : read(value, where));
    }
  }
  return any;
}

Type Annotations::read_tuple(Arguments items, const Scope& where) {
  if (items.empty() || items.back().form == Form::Ellipsis) {
    return read_generic(Kind::Tuple, items, where);
  }
  std::vector<Type> types;
  for (const Term& item : items) {
    const bool is_spread =
        item.form == Form::Unknown || names_.standard_name(item, where) == "Unpack";
    if (is_spread) return Type(Kind::Tuple, {Kind::Object});
    types.push_back(or_object(read(item, where)));
  }
  return {Kind::Record, types};
}

Type Annotations::read_generic(Kind kind, Arguments arguments, const Scope& where) {
  std::vector<Type> types(kind == Kind::Dict ? 2 : 1, Kind::Object);
  for (auto [type, argument] : llvm::zip(types, arguments)) type = or_object(read(argument, where));
  if (kind != Kind::List || arguments.size() != 1) return {kind, types};
  const Type item = Type::named(Kind::External, names_.resolve(arguments[0], where).external);
  const llvm::StringRef packing = ir::machine_type_in(item);
  return Type::named(kind, ir::is_narrow(packing) ? packing : "", types);
}

Type Annotations::read_self(const Scope& where) {
  if (where.form == Scope::Form::Module) return Kind::Object;
  return where.form == Scope::Form::Class ? instance_of(where) : read_self(names_.parent_of(where));
}

}  // namespace py2cpp::frontend
