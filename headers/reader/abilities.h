// What code outside a class can do with its objects.
#pragma once

#include <clang/Sema/Sema.h>

namespace py2cpp::headers {

/// Unlike the standard's traits, this sees that a class with a vector of unique_ptr has no copies.
class Abilities {
 public:
  explicit Abilities(clang::Sema& sema) : sema_(sema) {}

  bool can_copy(clang::QualType type) { return can_duplicate(type, /*by_assignment=*/false); }
  bool can_assign(clang::QualType type) { return can_duplicate(type, /*by_assignment=*/true); }
  bool can_move(clang::QualType type);
  bool can_destroy(clang::QualType type);
  /// Whether it can be initialised with `{}`.
  bool can_omit(clang::QualType type);
  /// Whether a value may point to memory that it does not own.
  bool borrows(clang::QualType type);
  /// Whether that may be text or the items of a span.
  bool holds_views(clang::QualType type);

 private:
  using Test = llvm::function_ref<bool(clang::QualType)>;

  bool can_duplicate(clang::QualType type, bool by_assignment);
  /// The definition of the class, or of an array's items.
  clang::CXXRecordDecl* class_of(clang::QualType type);
  /// Tests the bases and fields, or for a class of the standard library, its type arguments.
  bool any_part(const clang::CXXRecordDecl& record, Test test);

  clang::Sema& sema_;
  llvm::SmallPtrSet<const clang::CXXRecordDecl*, 8>
      open_;  ///< A class may hold a vector of itself.
};

/// Such as "vector". Empty for a class that is not the standard library's.
llvm::StringRef standard_name(const clang::NamedDecl& declaration);

}  // namespace py2cpp::headers
