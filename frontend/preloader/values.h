// Predicts what the variables of modules and classes hold, from how they are bound.
#pragma once

#include <string>
#include <vector>

#include "frontend/preloader/annotations.h"
#include "frontend/preloader/names.h"
#include "ir/type.h"
#include "llvm/ADT/DenseMap.h"

namespace py2cpp::frontend {

/// None of these gives `never`: what is not known is `object`.
class Values {
 public:
  Values(Names& names, Annotations& annotations) : names_(names), annotations_(annotations) {}

  /// Works out all of a module's variables together, since in loops they depend on each other.
  void settle(const Scope& module);

  ir::Type of_variable(const Bindings& variable, const Scope& owner);
  ir::Type of_meaning(const Meaning& meaning);
  /// What a def or a class binds, once its decorators have been applied.
  ir::Type of_definition(const Scope& definition);
  /// The type that is evident from the expression alone.
  ir::Type of_term(const Term& term, const Scope& where);

 private:
  // These give `never` for what nothing is known of yet, such as the items of `[]`.
  ir::Type estimate(const Term& term, const Scope& where);
  ir::Type of_global(const std::string& name, const Scope& module);
  ir::Type of_declared(const Bindings& variable, const Scope& owner);
  ir::Type of_bindings(const Bindings& variable, const Scope& owner);
  ir::Type of_reference(const Term& term, const Scope& where);
  ir::Type of_call(const Term& call, const Scope& where);
  ir::Type of_library_call(const Term& call, llvm::StringRef name, const Scope& where);
  ir::Type of_operator(const Term& term, const Scope& where);
  ir::Type of_part(const Term& term, const Scope& where);
  ir::Type of_items(const Term& display, const Scope& where);
  std::vector<ir::Type> of_each(llvm::ArrayRef<Term> terms, const Scope& where);

  void widen_globals(const Scope& module);
  bool is_overload(const Binding& binding);
  bool has_only_decorators(const Scope& definition, llvm::ArrayRef<llvm::StringRef> allowed);

  Names& names_;
  Annotations& annotations_;
  llvm::DenseMap<const Bindings*, ir::Type> globals_;  ///< Of the module that is settled.
};

bool is_enum(Names& names, const Scope& cls);

}  // namespace py2cpp::frontend
