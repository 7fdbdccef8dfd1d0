// Finds what the names in annotations, decorators and initial values stand for.
#pragma once

#include <string>
#include <vector>

#include "frontend/source_module.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringRef.h"

namespace py2cpp::frontend {

using Bindings = std::vector<Binding>;

/// One of a dotted name, a definition and a variable, or else nothing that is known.
struct Meaning {
  std::string external;  ///< Such as `math`, `typing.List` or `builtins.int`.
  const Scope* definition = nullptr;
  const Bindings* variable = nullptr;
  const Scope* owner = nullptr;  ///< Of the variable.
};

class Names {
 public:
  explicit Names(const SourceModule& source) : source_(source) {}

  const Scope& scope(int index) const { return source_.syntax.scopes[index]; }
  const Scope& parent_of(const Scope& inner) const { return scope(inner.parent); }
  /// The definition's code, or null if it is dead or in another module.
  const Code* code_of(const Scope& definition) const;
  /// What the IR calls a class: its qualified name, after its module's if it is imported. It is ""
  /// for one that is dead, or local to another module's function.
  std::string name_of_class(const Scope& cls) const;
  bool is_builtin(const std::string& name) const;
  /// Whether a function, named as a class would be, is a header's that can be called directly.
  bool has_direct_calls(const std::string& name) const;

  /// Looks through imports and through aliases such as `Map = dict`.
  Meaning resolve(const Term& term, const Scope& where);
  Meaning resolve_global(const std::string& name, const Scope& module);

  /// The bare name of something from `builtins`, `typing` and their like, or else "". Calls and
  /// subscripts are looked through, so `dataclass(slots=True)` is `dataclass`.
  std::string standard_name(const Term& term, const Scope& where);
  bool has_decorator(const Scope& definition, llvm::ArrayRef<llvm::StringRef> wanted);

  /// The bases of a class that are defined in sight, and all the classes that it is one of.
  std::vector<const Scope*> bases_of(const Scope& cls);
  std::vector<const Scope*> lineage_of(const Scope& cls);
  bool has_base(const Scope& cls, llvm::ArrayRef<llvm::StringRef> wanted);
  bool inherits(const Scope& cls, llvm::ArrayRef<llvm::StringRef> wanted);

  /// Gives what `read` does, or `fallback` if the variable is defined in terms of itself or the
  /// question has taken too many steps.
  template <typename Result>
  Result follow(const Bindings& variable, Result fallback, llvm::function_ref<Result()> read) {
    if (open_.empty()) steps_ = 0;
    if (++steps_ > most_steps || !open_.insert(&variable).second) return fallback;
    Result result = read();
    open_.erase(&variable);
    return result;
  }

 private:
  static constexpr int most_steps = 256;

  Meaning resolve_name(const std::string& name, const Scope& where);
  Meaning resolve_dotted(const std::string& name);
  Meaning resolve_attribute(const Term& term, const Scope& where);
  Meaning resolve_exported(const std::string& name, const Scope& module);
  const Scope* find_module(const std::string& name) const;
  Meaning meaning_of(const Bindings& variable, const Scope& owner);
  Meaning meaning_of_definition(const Bindings& variable) const;
  bool may_precede(const Scope& base, const Scope& cls) const;
  bool may_be_type(const Binding& binding) const;

  const SourceModule& source_;
  llvm::SmallPtrSet<const Bindings*, 8> open_;
  int steps_ = 0;
};

const Bindings* find_bindings(const Scope& scope, const std::string& name);
/// The first that gives the name a value, or else the first.
const Binding& principal(const Bindings& variable);
/// The bare name of `typing.List`, `builtins.list` and their like, or else "".
llvm::StringRef standard_part(llvm::StringRef external);
/// The value of a call's keyword argument, if it has one.
const Term* keyword_of(const Term& call, llvm::StringRef keyword);

}  // namespace py2cpp::frontend
