// Asks Sema for special members, and looks inside those that the compiler would write.
#include "headers/reader/abilities.h"

#include <llvm/ADT/ScopeExit.h>

namespace py2cpp::headers {
namespace {

bool is_callable(const clang::CXXMethodDecl* method) {
  return method && !method->isDeleted() && method->getAccess() == clang::AS_public;
}

bool is_standard_view(const clang::CXXRecordDecl& record) {
  return llvm::is_contained({"span", "basic_string_view", "reference_wrapper"},
                            standard_name(record));
}

bool any_type_argument(llvm::ArrayRef<clang::TemplateArgument> arguments,
                       llvm::function_ref<bool(clang::QualType)> test) {
  return llvm::any_of(arguments, [&](const clang::TemplateArgument& argument) {
    if (argument.getKind() == clang::TemplateArgument::Pack)
      return any_type_argument(argument.pack_elements(), test);
    return argument.getKind() == clang::TemplateArgument::Type && test(argument.getAsType());
  });
}

}  // namespace

llvm::StringRef standard_name(const clang::NamedDecl& declaration) {
  return declaration.isInStdNamespace() && declaration.getIdentifier() ? declaration.getName() : "";
}

clang::CXXRecordDecl* Abilities::class_of(clang::QualType type) {
  type = sema_.getASTContext().getBaseElementType(type);
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (!record || !sema_.isCompleteType(record->getLocation(), type)) return nullptr;
  return record->getDefinition();
}

bool Abilities::any_part(const clang::CXXRecordDecl& record, Test test) {
  if (!open_.insert(&record).second) return false;
  const auto close = llvm::make_scope_exit([&] { open_.erase(&record); });
  if (!standard_name(record).empty()) {
    const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record);
    return instance && any_type_argument(instance->getTemplateArgs().asArray(), test);
  }
  return llvm::any_of(record.bases(), [&](const auto& base) { return test(base.getType()); }) ||
         llvm::any_of(record.fields(), [&](const auto* field) { return test(field->getType()); });
}

bool Abilities::can_duplicate(clang::QualType type, bool by_assignment) {
  if (by_assignment && type.isConstant(sema_.getASTContext())) return false;
  clang::CXXRecordDecl* record = class_of(type);
  if (!record) return true;
  constexpr unsigned from_const = clang::Qualifiers::Const;
  const clang::CXXMethodDecl* method =
      by_assignment ? sema_.LookupCopyingAssignment(record, from_const, /*RValueThis=*/false, 0)
                    : sema_.LookupCopyingConstructor(record, from_const);
  // The copy constructor of an abstract class may well be protected, and serves its heirs.
  const bool is_part = !open_.empty();
  if (!method || method->isDeleted() || (!is_part && !is_callable(method))) return false;
  if (!is_part && !by_assignment && record->isAbstract()) return false;

  const llvm::StringRef name = standard_name(*record);
  const bool shares = is_standard_view(*record) || name == "shared_ptr" || name == "weak_ptr";
  if (shares || (name.empty() && method->isUserProvided())) return true;
  return !any_part(*record, [&](clang::QualType part) {
    // A map's keys are const, and it can be assigned all the same.
    return !can_duplicate(part, by_assignment && (name.empty() || name == "vector")) ||
           !can_copy(part);
  });
}

bool Abilities::can_move(clang::QualType type) {
  clang::CXXRecordDecl* record = class_of(type);
  if (!record) return true;
  const clang::CXXConstructorDecl* constructor = sema_.LookupMovingConstructor(record, 0);
  return is_callable(constructor) && (constructor->isMoveConstructor() || can_copy(type));
}

bool Abilities::can_destroy(clang::QualType type) {
  clang::CXXRecordDecl* record = class_of(type);
  return !record || is_callable(sema_.LookupDestructor(record));
}

bool Abilities::can_omit(clang::QualType type) {
  clang::CXXRecordDecl* record = class_of(type);
  if (!record) return !type->isReferenceType() && !type->isIncompleteArrayType();
  if (record->isAggregate()) {
    return llvm::all_of(record->bases(),
                        [&](const auto& base) { return can_omit(base.getType()); }) &&
           llvm::all_of(record->fields(), [&](const clang::FieldDecl* field) {
             return field->hasInClassInitializer() || can_omit(field->getType());
           });
  }
  const clang::CXXConstructorDecl* constructor = sema_.LookupDefaultConstructor(record);
  return is_callable(constructor) && !constructor->isExplicit();
}

bool Abilities::borrows(clang::QualType type) {
  type = sema_.getASTContext().getBaseElementType(type);
  if (type->isObjectPointerType() || type->isReferenceType()) return true;
  const clang::CXXRecordDecl* record = class_of(type);
  return record && (is_standard_view(*record) ||
                    any_part(*record, [&](clang::QualType part) { return borrows(part); }));
}

bool Abilities::holds_views(clang::QualType type) {
  type = sema_.getASTContext().getBaseElementType(type);
  if (type->isPointerType()) return type->getPointeeType().isConstQualified();
  const clang::CXXRecordDecl* record = class_of(type);
  return record && (is_standard_view(*record) ||
                    any_part(*record, [&](clang::QualType part) { return holds_views(part); }));
}

}  // namespace py2cpp::headers
