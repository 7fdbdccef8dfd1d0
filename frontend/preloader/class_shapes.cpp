#include "frontend/preloader/class_shapes.h"

#include "llvm/ADT/STLExtras.h"

namespace py2cpp::frontend {

using ir::Kind;
using ir::Type;

namespace {

bool has_keyword(const Term& call, llvm::StringRef keyword, llvm::StringRef value) {
  const Term* argument = keyword_of(call, keyword);
  return argument && argument->form == Term::Form::Literal && argument->text == value;
}

}  // namespace

Receiver receiver_of(Names& names, const Scope& function) {
  if (function.receiver.empty() || names.has_decorator(function, {"staticmethod"})) {
    return Receiver::None;
  }
  const bool is_implicit = function.name == "__new__" || function.name == "__init_subclass__" ||
                           function.name == "__class_getitem__";
  const bool takes_class = is_implicit || names.has_decorator(function, {"classmethod"});
  return takes_class ? Receiver::Class : Receiver::Instance;
}

ClassShapes::ClassShapes(const Syntax& syntax, Names& names, Annotations& annotations,
                         Values& values)
    : names_(names), annotations_(annotations), values_(values) {
  for (const Scope& scope : syntax.scopes) {
    if (scope.form == Scope::Form::Class) {
      facts_[&scope].lineage = names.lineage_of(scope);
      for (const Scope* ancestor : facts_[&scope].lineage) facts_[ancestor].heirs.push_back(&scope);
      note_body(scope);
    } else if (receiver_of(names, scope) == Receiver::Instance) {
      note_method(scope);
    }
  }
}

void ClassShapes::note_body(const Scope& cls) {
  auto& attributes = facts_[&cls].attributes;
  for (const std::string& name : cls.slot_names) attributes[name].is_stored = true;
  for (const auto& [name, variable] : cls.bindings) {
    Attribute& attribute = attributes[name];
    attribute.declared = annotations_.declared(variable, cls);
    if (is_dataclass_field(variable, cls)) attribute.is_stored = attribute.is_certain = true;
    for (const Binding& binding : variable) {
      if (binding.form == Binding::Form::Declaration) continue;
      attribute.declared = loosened(attribute.declared, binding.value);
      attribute.has_default = true;
      attribute.is_descriptor |= may_be_descriptor(binding, cls);
    }
  }
}

void ClassShapes::note_method(const Scope& method) {
  for (const AttributeStore& store : method.stores) {
    Attribute& attribute = facts_[&names_.parent_of(method)].attributes[store.name];
    attribute.is_stored = true;
    attribute.is_certain |= store.is_certain;
    attribute.is_updated |= method.name != "__init__";
    if (store.annotation && attribute.declared.is(Kind::Never)) {
      attribute.declared =
          loosened(annotations_.read(*store.annotation, method), store.default_value);
    }
  }
}

bool ClassShapes::is_dataclass_field(const Bindings& variable, const Scope& cls) {
  const Binding& binding = variable.front();
  if (!binding.annotation || !names_.has_decorator(cls, {"dataclass"})) return false;
  const std::string qualifier = names_.standard_name(*binding.annotation, cls);
  if (qualifier == "ClassVar" || qualifier == "InitVar" || qualifier == "KW_ONLY") return false;
  // The generated __init__ leaves such a default on the class.
  return !has_keyword(binding.value, "init", "False") || !keyword_of(binding.value, "default");
}

bool ClassShapes::may_be_descriptor(const Binding& binding, const Scope& cls) {
  if (binding.form == Binding::Form::Definition) return true;
  if (names_.standard_name(binding.value, cls) == "field") return false;
  const Type type = values_.of_term(binding.value, cls);
  return type.is(Kind::Object, Kind::Instance, Kind::Function, Kind::Callable, Kind::External);
}

/// What the class and its bases say together.
ClassShapes::Attribute ClassShapes::inherited(const Scope& cls, const std::string& name) {
  Attribute all;
  for (const Scope* ancestor : facts_[&cls].lineage) {
    const auto& attributes = facts_[ancestor].attributes;
    auto found = attributes.find(name);
    if (found == attributes.end()) continue;
    const Attribute& own = found->second;
    if (all.declared.is(Kind::Never)) all.declared = own.declared;
    all.is_stored |= own.is_stored;
    all.is_certain |= own.is_certain;
    all.has_default |= own.has_default;
    all.is_descriptor |= own.is_descriptor;
  }
  return all;
}

/// An instance of a class may be one of any heir, so all of them must agree.
bool ClassShapes::is_field(const Scope& cls, const std::string& name) {
  return inherited(cls, name).is_stored && llvm::all_of(facts_[&cls].heirs, [&](const Scope* heir) {
           const Attribute attribute = inherited(*heir, name);
           return !attribute.is_descriptor && (attribute.is_certain || !attribute.has_default);
         });
}

/// No pass sees what another module stores. So such a field cannot be inferred, and an int that is
/// updated there may have outgrown 64 bits or become a float.
Type ClassShapes::field_type(const Scope& cls, const std::string& name) {
  Type type = inherited(cls, name).declared;
  for (const Scope* ancestor : facts_[&cls].lineage) {
    const auto& attributes = facts_[ancestor].attributes;
    const auto found = attributes.find(name);
    if (found == attributes.end() || names_.code_of(*ancestor)) continue;
    type = found->second.is_updated && type.is(Kind::Int) ? Kind::Object : or_object(type);
  }
  return type;
}

Type ClassShapes::member_type(const Scope& cls, const std::string& name) {
  const Attribute attribute = inherited(cls, name);
  const Bindings* variable = find_bindings(cls, name);
  if (!variable) {
    const auto& lineage = facts_[&cls].lineage;
    auto binder = llvm::find_if(lineage, [&](auto* each) { return each->bindings.contains(name); });
    const bool is_inherited = binder != lineage.end() && attribute.declared.is(Kind::Never);
    const Type type = is_inherited ? member_type(**binder, name) : attribute.declared;
    // What the instance stores hides a method of that name.
    return type.is(Kind::Function) ? Kind::Object : or_object(type);
  }
  if (const Binding& binding = principal(*variable); binding.form == Binding::Form::Definition) {
    const Scope& definition = names_.scope(binding.scope);
    if (names_.has_decorator(definition, {"property", "cached_property"})) {
      return or_object(annotations_.result_of(definition));
    }
    // Such a function is wrapped although it has no decorator.
    if (receiver_of(names_, definition) == Receiver::Class && definition.decorators.empty()) {
      return Type(Kind::Callable, {or_object(annotations_.result_of(definition))});
    }
  } else if (!attribute.declared.is(Kind::Never)) {
    return attribute.declared;
  }
  // What instances store may be anything, and a descriptor gives something other than itself.
  const Type type = values_.of_variable(*variable, cls);
  return attribute.is_stored || type.is(Kind::Instance, Kind::External) ? Kind::Object : type;
}

void ClassShapes::add_enum_members(const Scope& cls, ir::Class& shape) {
  Type any_value;
  for (const auto& [name, variable] : cls.bindings) {
    const Binding& binding = principal(variable);
    if (binding.form != Binding::Form::Assignment || name.starts_with('_')) continue;
    shape.members[name] = annotations_.instance_of(cls);
    const bool is_number = names_.standard_name(binding.value, cls) == "auto" &&
                           !names_.inherits(cls, {"StrEnum", "str"});
    any_value = ir::join(any_value, is_number ? Kind::Int : values_.of_term(binding.value, cls));
  }
  const bool is_flag = names_.inherits(cls, {"Flag", "IntFlag"});
  shape.members.try_emplace("name", is_flag ? ir::join(Kind::Str, Kind::None) : Kind::Str);
  shape.members.try_emplace("value", or_object(any_value));
}

bool ClassShapes::stores_plainly(const Scope& cls) {
  if (cls.bindings.contains("__getattribute__") || cls.bindings.contains("__setattr__"))
    return false;
  const size_t harmless = llvm::count_if(cls.bases, [&](const Term& base) {
    const std::string name = names_.standard_name(base, names_.parent_of(cls));
    return base.form == Term::Form::Keyword || name == "object" || name == "ABC" ||
           name == "Generic" || name == "Protocol";
  });
  return !names_.name_of_class(cls).empty() &&
         harmless + names_.bases_of(cls).size() == cls.bases.size();
}

/// Empty unless the generated __init__ takes each field by position, and only stores it.
std::vector<std::string> ClassShapes::dataclass_arguments(const Scope& cls) {
  if (!names_.has_decorator(cls, {"dataclass"}) || cls.bindings.contains("__init__")) return {};
  auto is_unusual = [](const Term& decorator) {
    return keyword_of(decorator, "init") || keyword_of(decorator, "kw_only");
  };
  std::vector<std::string> fields;
  for (const Scope* ancestor : llvm::reverse(facts_[&cls].lineage)) {
    if (ancestor->bindings.contains("__post_init__")) return {};
    if (!names_.has_decorator(*ancestor, {"dataclass"})) continue;
    if (ancestor->decorators.size() > 1 || is_unusual(ancestor->decorators.front())) return {};
    for (const std::string& name : ancestor->annotated_names) {
      const Bindings* variable = find_bindings(*ancestor, name);
      if (!variable || !is_dataclass_field(*variable, *ancestor) ||
          names_.standard_name(variable->front().value, *ancestor) == "field") {
        return {};
      }
      if (!llvm::is_contained(fields, name)) fields.push_back(name);
    }
  }
  return fields;
}

ir::Class ClassShapes::shape_of(const Scope& cls) {
  ir::Class shape;
  for (const Scope* base : names_.bases_of(cls)) {
    if (std::string name = names_.name_of_class(*base); !name.empty()) shape.bases.push_back(name);
  }
  const Facts& facts = facts_[&cls];
  for (const std::string& name : llvm::make_first_range(facts.attributes)) {
    if (is_field(cls, name)) {
      shape.fields[name] = field_type(cls, name);
    } else if (name != "__slots__") {
      shape.members[name] = member_type(cls, name);
    }
  }
  shape.arguments = dataclass_arguments(cls);
  if (is_enum(names_, cls)) add_enum_members(cls, shape);
  shape.plain =
      llvm::all_of(facts.lineage, [&](const Scope* each) { return stores_plainly(*each); });
  return shape;
}

}  // namespace py2cpp::frontend
