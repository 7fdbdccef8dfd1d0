// Reads annotations as types.
#pragma once

#include "frontend/preloader/names.h"
#include "ir/type.h"

namespace py2cpp::frontend {

class Annotations {
 public:
  explicit Annotations(Names& names) : names_(names) {}

  /// Gives `object` for what it cannot read, and `never` for a bare `Final` or `ClassVar`.
  ir::Type read(const Term& term, const Scope& where);
  /// The type that a variable's annotations agree on. `never` if they do not, or there are none.
  ir::Type declared(const Bindings& variable, const Scope& owner);
  ir::Type instance_of(const Scope& cls);
  /// What a call of the function gives, or `never`.
  ir::Type result_of(const Scope& function);

 private:
  using Arguments = llvm::ArrayRef<Term>;

  ir::Type read_named(const Term& head, Arguments arguments, const Scope& where);
  ir::Type read_alias(const Bindings& variable, const Scope& owner);
  ir::Type read_standard(llvm::StringRef name, Arguments arguments, const Scope& where);
  ir::Type read_numpy(llvm::StringRef name, Arguments arguments, const Scope& where);
  ir::Type read_special_form(llvm::StringRef name, Arguments arguments, const Scope& where);
  ir::Type read_union(Arguments members, const Scope& where);
  ir::Type read_literal(Arguments values, const Scope& where);
  ir::Type read_tuple(Arguments items, const Scope& where);
  ir::Type read_generic(ir::Kind kind, Arguments arguments, const Scope& where);
  ir::Type read_self(const Scope& where);

  Names& names_;
};

/// A literal's type as a prediction for other values like it: `str` rather than `char`.
ir::Type widened(ir::Type literal);
/// An annotation, given a default: `x: float = 0` is often an int, and `x: int = None` None.
ir::Type loosened(ir::Type declared, const Term& value);
ir::Type or_object(ir::Type type);

}  // namespace py2cpp::frontend
