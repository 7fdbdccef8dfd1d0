// Gathers the predictions for globals, classes and each code object's slots. See preloader/ for how
// names, annotations, values and classes are read.
#include "frontend/preloader.h"

#include <utility>

#include "frontend/preloader/annotations.h"
#include "frontend/preloader/class_shapes.h"
#include "frontend/preloader/names.h"
#include "frontend/preloader/values.h"
#include "ir/machine_types.h"
#include "ir/parser.h"
#include "ir/passes/hints.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::frontend {
namespace {

using ir::Kind;
using ir::Type;

bool has_form(const Bindings& variable, Binding::Form form) {
  return llvm::any_of(variable, [&](const Binding& binding) { return binding.form == form; });
}

bool is_upper_case(llvm::StringRef name) { return name == name.upper(); }

/// The builtins that `from math import *`, `from numpy import *` and their like replace.
bool is_often_replaced(llvm::StringRef name) {
  return llvm::is_contained(
      {"abs", "all", "any", "compile", "divmod", "max", "min", "open", "pow", "round", "sum"},
      name);
}

class Preloader {
 public:
  explicit Preloader(const SourceModule& source) : source_(source) {}

  Predictions run() && {
    predict_globals();
    predict_headers();
    predict_classes();
    for (const Code& code : source_.codes) predict_code(code);
    return std::move(predictions_);
  }

 private:
  void predict_globals() {
    values_.settle(module_);
    for (const auto& [name, variable] : module_.bindings) {
      predictions_.globals[name] = bound_global(name, variable);
    }
    for (const Code& code : source_.codes) {
      for (const RawInstruction& instruction : code.instructions) {
        if (instruction.opname != "LOAD_GLOBAL" && instruction.opname != "LOAD_NAME") continue;
        const std::string& name = source_.constants[instruction.constant].text;
        if (!predictions_.globals.contains(name))
          predictions_.globals[name] = {unbound_global(name)};
      }
    }
  }

  ir::Global bound_global(const std::string& name, const Bindings& variable) {
    const Binding& binding = variable.back();
    const bool is_final =
        binding.annotation && names_.standard_name(*binding.annotation, module_) == "Final";
    const bool is_bound_once = llvm::all_of(llvm::drop_end(variable), [](const Binding& earlier) {
      return earlier.form == Binding::Form::Declaration;
    });
    if (binding.constant >= 0 && is_bound_once && (is_final || is_upper_case(name))) {
      return {ir::constant_hint(source_.constants[binding.constant]), binding.constant};
    }
    return {values_.of_variable(variable, module_)};
  }

  Type unbound_global(const std::string& name) {
    const Meaning meaning = names_.resolve_global(name, module_);
    if (!names_.is_builtin(name)) {
      const bool is_sure =
          meaning.external.empty() || meaning.external.starts_with(ir::types_module);
      return is_sure ? values_.of_meaning(meaning) : Kind::Object;
    }
    const bool may_be_hidden =
        is_often_replaced(name) &&
        llvm::any_of(module_.star_imports, [](auto& from) { return from != "typing"; });
    return may_be_hidden ? Kind::Object : values_.of_meaning(meaning);
  }

  /// See ir/foreign.h.
  void predict_headers() {
    for (const auto& [module, calls] : source_.syntax.direct_calls) {
      const auto found = source_.syntax.modules.find(module);
      if (found == source_.syntax.modules.end()) continue;
      const Scope& stub = names_.scope(found->second);
      for (const auto& [name, variable] : stub.bindings) {
        // What the stub imports for its annotations is not in the module.
        if (variable.front().value.form != Term::Form::Import)
          predictions_.globals[module + "." + name] = {values_.of_variable(variable, stub)};
      }
      for (const auto& [key, text] : calls) {
        if (const std::optional<Type> overloads = ir::parse_type(text))
          predictions_.globals[module + "." + key] = {*overloads};
      }
    }
  }

  void predict_classes() {
    ClassShapes shapes(source_.syntax, names_, annotations_, values_);
    for (const Scope& scope : source_.syntax.scopes) {
      if (scope.form != Scope::Form::Class) continue;
      const std::string name = names_.name_of_class(scope);
      if (!name.empty()) predictions_.classes[name] = shapes.shape_of(scope);
    }
  }

  void predict_code(const Code& code) {
    CodeHints& hints = predictions_.codes.emplace_back();
    for (auto [index, slot] : llvm::enumerate(code.slots)) {
      hints.slots.push_back(slot_hint(code, slot, static_cast<int>(index)));
      hints.defaults.push_back(default_hint(code, slot));
    }
    if (const Scope* function = function_of(code)) {
      hints.result = annotations_.result_of(*function);
    }
  }

  Type default_hint(const Code& code, const Slot& slot) {
    const Scope* function = function_of(code);
    const Bindings* variable = function ? find_bindings(*function, slot.name) : nullptr;
    if (!variable || variable->front().default_value.form == Term::Form::Unknown)
      return Kind::Never;
    return values_.of_term(variable->front().default_value, names_.parent_of(*function));
  }

  Type slot_hint(const Code& code, const Slot& slot, int index) {
    if (slot.kind == SlotKind::Plain) return variable_hint(code, slot.name, index);
    const Code& owner = slot.kind == SlotKind::Cell ? code : owner_of(code, slot.name);
    const std::string key = owner.name + "." + slot.name;
    predictions_.cells.try_emplace(key, variable_hint(code, slot.name, index));
    return Type::named(Kind::Cell, key);
  }

  /// The nearest code around this one that has the variable as a cell of its own.
  const Code& owner_of(const Code& code, const std::string& variable) const {
    if (code.parent < 0) return code;
    const Code& parent = source_.codes[code.parent];
    const bool owns = llvm::any_of(parent.slots, [&](const Slot& slot) {
      return slot.kind == SlotKind::Cell && slot.name == variable;
    });
    return owns ? parent : owner_of(parent, variable);
  }

  Type variable_hint(const Code& code, const std::string& name, int index) {
    const Scope* function = function_of(code);
    const Type declared = function ? declared_hint(*function, name) : Type();
    const int last = code.parameter_count - 1;
    if (code.has_star_keywords && index == last) {
      return Type(Kind::Dict, {Kind::Str, or_object(declared)});
    }
    if (code.has_star_args && index == (code.has_star_keywords ? last - 1 : last)) {
      return Type(Kind::Tuple, {or_object(declared)});
    }
    return declared;
  }

  Type declared_hint(const Scope& function, const std::string& name) {
    const Receiver receiver =
        name == function.receiver ? receiver_of(names_, function) : Receiver::None;
    const Scope& parent = names_.parent_of(function);
    if (receiver == Receiver::Instance) return annotations_.instance_of(parent);
    if (const Code* cls = names_.code_of(parent); cls && receiver == Receiver::Class) {
      return Type::named(Kind::Class, cls->name);
    }
    const Bindings* variable = find_bindings(function, name);
    if (!variable) return Kind::Never;
    // An inlined comprehension keeps its own values in the slot for a while.
    const bool is_shared = has_form(*variable, Binding::Form::Comprehension) &&
                           !has_form(*variable, Binding::Form::Parameter);
    const Type declared = is_shared ? Kind::Never : annotations_.declared(*variable, function);
    return loosened(declared, variable->front().default_value);
  }

  const Scope* function_of(const Code& code) const {
    if (code.scope < 0) return nullptr;
    const Scope& scope = names_.scope(code.scope);
    return scope.form == Scope::Form::Function ? &scope : nullptr;
  }

  const SourceModule& source_;
  const Scope& module_ = source_.syntax.scopes.front();
  Names names_{source_};
  Annotations annotations_{names_};
  Values values_{names_, annotations_};
  Predictions predictions_;
};

}  // namespace

Predictions preload(const SourceModule& source) { return Preloader(source).run(); }

}  // namespace py2cpp::frontend
