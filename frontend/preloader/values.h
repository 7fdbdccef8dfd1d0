// Predicts what the variables of modules and classes hold, from how they are bound.
#pragma once

#include "frontend/preloader/annotations.h"
#include "frontend/preloader/names.h"
#include "ir/type.h"

namespace py2cpp::frontend {

/// None of these gives `never`: what is not known is `object`.
class Values {
 public:
  Values(Names& names, Annotations& annotations) : names_(names), annotations_(annotations) {}

  ir::Type of_variable(const Bindings& variable, const Scope& owner);
  ir::Type of_meaning(const Meaning& meaning);
  /// What a def or a class binds, once its decorators have been applied.
  ir::Type of_definition(const Scope& definition);
  /// The type that is evident from the expression alone.
  ir::Type of_term(const Term& term, const Scope& where);

 private:
  ir::Type of_bindings(const Bindings& variable, const Scope& owner);
  ir::Type of_reference(const Term& term, const Scope& where);
  ir::Type of_call(const Term& call, const Scope& where);
  ir::Type of_operator(const Term& term, const Scope& where);
  ir::Type of_record(const Term& record, const Scope& where);
  ir::Type of_items(const Term& display, const Scope& where);
  bool is_overload(const Binding& binding);
  bool has_only_decorators(const Scope& definition, llvm::ArrayRef<llvm::StringRef> allowed);

  Names& names_;
  Annotations& annotations_;
};

bool is_enum(Names& names, const Scope& cls);

}  // namespace py2cpp::frontend
