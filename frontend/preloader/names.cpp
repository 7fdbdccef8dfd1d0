#include "frontend/preloader/names.h"

#include <algorithm>

#include "ir/foreign.h"
#include "ir/machine_types.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace py2cpp::frontend {

using Form = Term::Form;

const Bindings* find_bindings(const Scope& scope, const std::string& name) {
  auto found = scope.bindings.find(name);
  return found == scope.bindings.end() ? nullptr : &found->second;
}

const Binding& principal(const Bindings& variable) {
  auto found = llvm::find_if(variable, [](const Binding& binding) {
    if (binding.form == Binding::Form::Rebinding) return false;
    return binding.form == Binding::Form::Definition || binding.value.form != Form::Unknown;
  });
  return found == variable.end() ? variable.front() : *found;
}

llvm::StringRef standard_part(llvm::StringRef external) {
  static constexpr llvm::StringRef modules[] = {
      "abc",         "array", "builtins",  "collections", "collections.abc",
      "dataclasses", "enum",  "functools", "typing",      "typing_extensions"};
  if (external == "collections.abc.Set") return "AbstractSet";  // typing.Set is the builtin.
  auto [module, name] = external.rsplit('.');
  return llvm::is_contained(modules, module) ? name : "";
}

const Term* keyword_of(const Term& call, llvm::StringRef keyword) {
  for (const Term& argument : call.operands) {
    if (argument.form == Form::Keyword && argument.text == keyword) return argument.operands.data();
  }
  return nullptr;
}

const Code* Names::code_of(const Scope& definition) const {
  return definition.code < 0 ? nullptr : &source_.codes[definition.code];
}

std::string Names::name_of_class(const Scope& cls) const {
  if (const Code* code = code_of(cls)) return code->name;
  std::string owner;
  if (parent_of(cls).form == Scope::Form::Class && !code_of(parent_of(cls))) {
    owner = name_of_class(parent_of(cls));
  }
  for (const auto& [name, index] : source_.syntax.modules) {
    if (index == cls.parent && index != 0) owner = name;
  }
  return owner.empty() ? owner : owner + "." + cls.name;
}

bool Names::is_builtin(const std::string& name) const {
  return std::ranges::binary_search(source_.syntax.builtins, name);
}

bool Names::has_direct_calls(const std::string& name) const {
  return llvm::any_of(source_.syntax.direct_calls, [&](const auto& header) {
    llvm::StringRef rest = name;
    return rest.consume_front(header.first + ".") && header.second.contains(ir::calls_key(rest));
  });
}

Meaning Names::resolve(const Term& term, const Scope& where) {
  switch (term.form) {
    case Form::Name:
      return resolve_name(term.text, where);
    case Form::Import:
      return resolve_dotted(term.text);
    case Form::Attribute:
      return resolve_attribute(term, where);
    default:
      return {};
  }
}

/// Below the module only what may be a type counts, so that the field `date: date` and the method
/// `list` do not hide the classes of those names.
Meaning Names::resolve_name(const std::string& name, const Scope& where) {
  const Scope* current = &where;
  for (; current->form != Scope::Form::Module; current = &parent_of(*current)) {
    if (current->form == Scope::Form::Class && current != &where) continue;
    const Bindings* variable = find_bindings(*current, name);
    if (variable && may_be_type(variable->front())) return meaning_of(*variable, *current);
  }
  return resolve_global(name, *current);
}

bool Names::may_be_type(const Binding& binding) const {
  if (binding.form == Binding::Form::Definition) {
    return scope(binding.scope).form == Scope::Form::Class;
  }
  return binding.form == Binding::Form::Alias ||
         (binding.form == Binding::Form::Assignment && !binding.annotation);
}

Meaning Names::resolve_global(const std::string& name, const Scope& module) {
  if (is_builtin(name) && !module.bindings.contains(name)) return {.external = "builtins." + name};
  return resolve_exported(name, module);
}

/// Looks in the module, then in those that it imports everything from.
Meaning Names::resolve_exported(const std::string& name, const Scope& module) {
  Meaning guess;
  llvm::SmallSetVector<const Scope*, 4> sources;
  sources.insert(&module);
  for (size_t next = 0; next < sources.size(); ++next) {
    const Scope& source = *sources[next];
    if (const Bindings* variable = find_bindings(source, name))
      return meaning_of(*variable, source);
    for (const std::string& imported : source.star_imports) {
      if (const Scope* found = find_module(imported)) sources.insert(found);
      if (imported == "typing" || imported == "collections.abc") guess.external = "typing." + name;
      if (imported == ir::types_module && ir::is_in_types_module(name))
        return {.external = (ir::types_module + "." + name).str()};
    }
  }
  return guess;
}

Meaning Names::resolve_dotted(const std::string& name) {
  auto [module, member] = llvm::StringRef(name).rsplit('.');
  const Scope* owner = find_module(module.str());
  if (!owner || find_module(name)) return {.external = name};
  Meaning meaning = resolve_exported(member.str(), *owner);
  // It may be a folder with no __init__.py, which has modules in it all the same.
  if (!meaning.variable && !meaning.definition && meaning.external.empty()) meaning.external = name;
  return meaning;
}

const Scope* Names::find_module(const std::string& name) const {
  auto found = source_.syntax.modules.find(name);
  return found == source_.syntax.modules.end() ? nullptr : &scope(found->second);
}

Meaning Names::resolve_attribute(const Term& term, const Scope& where) {
  const Meaning object = resolve(term.operands[0], where);
  if (!object.external.empty()) return resolve_dotted(object.external + "." + term.text);
  if (!object.definition || object.definition->form != Scope::Form::Class) return {};
  const Bindings* variable = find_bindings(*object.definition, term.text);
  return variable ? meaning_of(*variable, *object.definition) : Meaning{};
}

Meaning Names::meaning_of(const Bindings& variable, const Scope& owner) {
  const Binding& binding = principal(variable);
  if (binding.form == Binding::Form::Definition) return meaning_of_definition(variable);
  const Form form = binding.value.form;
  const bool is_reference = form == Form::Name || form == Form::Attribute || form == Form::Import;
  if (!is_reference || binding.annotation) return {.variable = &variable, .owner = &owner};
  return follow<Meaning>(variable, {}, [&] { return resolve(binding.value, owner); });
}

/// The last def replaces its overloads. Of several classes with one name, any may be meant.
Meaning Names::meaning_of_definition(const Bindings& variable) const {
  if (variable.back().form != Binding::Form::Definition) return {};
  const Scope& last = scope(variable.back().scope);
  if (last.form == Scope::Form::Class && variable.size() > 1) return {};
  return {.definition = &last};
}

std::string Names::standard_name(const Term& term, const Scope& where) {
  if (term.form == Form::Call || term.form == Form::Subscript || term.form == Form::Quoted) {
    return standard_name(term.operands[0], where);
  }
  return standard_part(resolve(term, where).external).str();
}

bool Names::has_decorator(const Scope& definition, llvm::ArrayRef<llvm::StringRef> wanted) {
  return llvm::any_of(definition.decorators, [&](const Term& decorator) {
    return llvm::is_contained(wanted, standard_name(decorator, parent_of(definition)));
  });
}

/// Whether `base` can exist when `cls` is made. This rules out cycles, as in `class A(A)`.
bool Names::may_precede(const Scope& base, const Scope& cls) const {
  if (base.code < 0) return &base != &cls;
  const bool is_made_later =
      parent_of(cls).form == Scope::Form::Function && parent_of(base).form == Scope::Form::Module;
  return is_made_later || base.code < cls.code;
}

std::vector<const Scope*> Names::bases_of(const Scope& cls) {
  std::vector<const Scope*> bases;
  for (const Term& base : cls.bases) {
    const Term& bare = base.form == Form::Subscript ? base.operands[0] : base;
    const Scope* found = resolve(bare, parent_of(cls)).definition;
    if (found && found->form == Scope::Form::Class && may_precede(*found, cls)) {
      bases.push_back(found);
    }
  }
  return bases;
}

std::vector<const Scope*> Names::lineage_of(const Scope& cls) {
  llvm::SetVector<const Scope*, std::vector<const Scope*>> lineage;
  lineage.insert(&cls);
  for (size_t next = 0; next < lineage.size(); ++next) {
    for (const Scope* base : bases_of(*lineage[next])) lineage.insert(base);
  }
  return lineage.takeVector();
}

bool Names::has_base(const Scope& cls, llvm::ArrayRef<llvm::StringRef> wanted) {
  return llvm::any_of(cls.bases, [&](const Term& base) {
    return llvm::is_contained(wanted, standard_name(base, parent_of(cls)));
  });
}

bool Names::inherits(const Scope& cls, llvm::ArrayRef<llvm::StringRef> wanted) {
  return llvm::any_of(lineage_of(cls), [&](const Scope* each) { return has_base(*each, wanted); });
}

}  // namespace py2cpp::frontend
