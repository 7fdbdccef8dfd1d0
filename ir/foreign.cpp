// Chooses an overload as the binding would. It takes the first whose parameters accept the
// arguments, so each one before that has to be sure to refuse them.
#include "ir/foreign.h"

#include "ir/text_format.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace py2cpp::ir {
namespace {

constexpr llvm::StringLiteral purity_words[] = {"runs", "reads", "simple"};

Type foreign_entry(const Module& module, const llvm::Twine& key) {
  const auto found = module.globals.find(key.str());
  return found == module.globals.end() ? Type() : found->second.hint;
}

/// None if a class in sight overrides the member.
Type overloads_of_member(const Module& module, const Op* access) {
  const Type owner = access->operands[0]->hint.present();
  if (!owner.is(Kind::Instance)) return {};
  const std::string& member = module.constants[access->number].text;
  const Class* declarer = module.class_with_member(owner.name(), member);
  const auto named =
      llvm::find_if(module.classes, [&](const auto& each) { return &each.second == declarer; });
  if (named == module.classes.end()) return {};
  const Type overloads =
      foreign_entry(module, calls_key(named->first + "." + member, access->is(Opcode::GetAttr)));
  auto overrides = [&](const auto& each) {
    return &each.second != declarer && each.second.members.contains(member) &&
           module.inherits(each.first, owner.name());
  };
  return overloads.is(Kind::Never) || llvm::any_of(module.classes, overrides) ? Type() : overloads;
}

/// What a guard is to make sure of, or `never` if the argument is not expected to suit.
Type accepted_as(Type parameter, Type hint, bool is_only_overload) {
  const Type machine = machine_type_of(parameter);
  const bool is_unknown = hint.is(Kind::Never) || (hint.is(Kind::Object) && is_only_overload);
  if (machine.is(Kind::Never)) {
    const llvm::StringRef record =
        (parameter.is(Kind::Pointer) ? parameter.argument(0) : parameter).name();
    const bool is_instance =
        hint.present().is(Kind::Instance) &&
        (is_only_overload || hint.present().name().ends_with(("." + record).str()));
    const bool is_null = hint.is(Kind::None) && parameter.is(Kind::Pointer);
    return is_unknown || is_instance || is_null ? Kind::Object : Kind::Never;
  }
  if (machine.is(Kind::F64)) {
    if (hint.is(Kind::Int)) return hint;
    if (is_only_overload && (is_unknown || hint.is(Kind::Float, Kind::Number))) return Kind::Number;
  }
  const bool suits = hint == machine.boxed() || (machine.is(Kind::U64) && hint.is(Kind::Int));
  return is_unknown || suits ? machine.boxed() : Kind::Never;
}

bool refuses(Type parameter, Type hint) {
  const Type machine = machine_type_of(parameter);
  if (hint.is(Kind::Float)) return !machine.is(Kind::F64);
  if (hint.is(Kind::Bool)) return machine.is(Kind::Never);
  return hint.is(Kind::Int, Kind::Word) && machine.is(Kind::Bit, Kind::Never);
}

std::optional<ForeignCall> choose(Type overloads, llvm::ArrayRef<Op*> arguments, bool has_self) {
  llvm::SmallVector<ForeignSignature, 1> signatures;
  for (const Type type : overloads.arguments()) {
    std::optional<ForeignSignature> each = ForeignSignature::from_type(type);
    if (each && each->parameters.size() == arguments.size()) signatures.push_back(std::move(*each));
  }
  for (const ForeignSignature& signature : signatures) {
    ForeignCall call = {signature, {}};
    bool is_refused = false;
    for (auto [index, parameter] : llvm::enumerate(signature.parameters)) {
      const bool is_self = has_self && index == 0;
      const Type hint = is_self ? Type() : arguments[index]->hint;
      call.arguments.push_back(accepted_as(parameter, hint, signatures.size() == 1));
      is_refused |= refuses(parameter, hint);
    }
    if (!llvm::is_contained(call.arguments, Type())) return call;
    if (!is_refused) break;
  }
  return std::nullopt;
}

}  // namespace

Type ForeignSignature::as_type() const {
  llvm::SmallVector<Type> types = {result};
  llvm::append_range(types, parameters);
  const llvm::StringRef word = purity_words[static_cast<size_t>(purity)];
  return Type::named(Kind::Signature, (symbol + " " + word).str(), types);
}

std::optional<ForeignSignature> ForeignSignature::from_type(Type signature) {
  const auto [symbol, word] = signature.name().split(' ');
  const auto* purity = llvm::find(purity_words, word);
  if (signature.arguments().empty() || purity == std::end(purity_words) ||
      !is_foreign_symbol(symbol)) {
    return std::nullopt;
  }
  return ForeignSignature{symbol.str(), static_cast<Purity>(purity - purity_words),
                          signature.argument(0),
                          llvm::to_vector(signature.arguments().drop_front())};
}

std::string calls_key(const llvm::Twine& dotted_name, bool is_getter) {
  return (dotted_name + (is_getter ? ".fget()" : "()")).str();
}

bool is_foreign_symbol(llvm::StringRef text) {
  return text.starts_with("py2cpp_") && llvm::all_of(text, is_word_character);
}

Type machine_type_of(Type cpp_type) {
  return llvm::StringSwitch<Kind>(cpp_type.is(Kind::Scalar) ? cpp_type.name() : "")
      .Case("bool", Kind::Bit)
      .Case("uint64", Kind::U64)
      .Cases("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", Kind::I64)
      .Cases("float32", "float64", Kind::F64)
      .Default(Kind::Never);
}

std::optional<Type> foreign_attribute_hint(const Module& module, Type owner, llvm::StringRef name) {
  if (!owner.is(Kind::External, Kind::Class)) return std::nullopt;
  const std::string dotted_name = (owner.name() + "." + name).str();
  if (module.globals.contains(calls_key(dotted_name)))
    return Type::named(Kind::External, dotted_name);
  const Type entry = foreign_entry(module, dotted_name);
  return entry.is(Kind::Never) ? std::nullopt : std::optional(entry);
}

std::optional<Type> foreign_result_hint(const Module& module, const Op* op) {
  if (!op->is(Opcode::Call, Opcode::CallMethod, Opcode::GetAttr)) return std::nullopt;
  if (const std::optional<ForeignCall> call = find_foreign_call(module, op)) {
    // Until then, another overload may turn out to be the one.
    if (llvm::any_of(op->operands, [](const Op* each) { return each->hint.is(Kind::Never); }))
      return Kind::Never;
    if (const Type machine = machine_type_of(call->result); machine.is_machine())
      return machine.boxed();
  }
  const Type callee = op->operands[0]->hint;
  if (op->is(Opcode::GetAttr) || !callee.is(Kind::External)) return std::nullopt;
  const Type declared = foreign_entry(module, callee.name());
  return declared.is(Kind::Callable) ? std::optional(declared.argument(0)) : std::nullopt;
}

std::optional<ForeignCall> find_foreign_call(const Module& module, const Op* op) {
  if (op->is(Opcode::GetAttr)) return choose(overloads_of_member(module, op), op->operands, true);
  if (!op->is(Opcode::Call, Opcode::CallMethod)) return std::nullopt;
  const Op* callee = op->operands[0];
  const auto arguments = llvm::ArrayRef(op->operands).drop_front();
  if (callee->is(Opcode::LoadMethod))
    return choose(overloads_of_member(module, callee), arguments, true);
  if (!op->is(Opcode::Call) || !callee->hint.is(Kind::External)) return std::nullopt;
  return choose(foreign_entry(module, calls_key(callee->hint.name())), arguments, false);
}

}  // namespace py2cpp::ir
