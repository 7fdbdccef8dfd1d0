// Decides which of Clang's types can cross to Python, and describes those.
#pragma once

#include <llvm/Support/Error.h>

#include "headers/declarations.h"
#include "headers/reader/abilities.h"

namespace py2cpp::headers {

/// The error of whatever cannot be bound. Its message is the reason.
inline llvm::Error refusal(const llvm::Twine& reason) { return llvm::createStringError(reason); }

class Types {
 public:
  Types(clang::ASTContext& context, Abilities& abilities)
      : context_(context), abilities_(abilities) {}

  /// Makes a record or an enum known by its dotted name, and gives its spelling.
  std::string add(const clang::TagDecl& tag, const std::string& dotted_name);
  /// Null unless it was added.
  const CppType* find(const clang::TagDecl* tag) const;

  llvm::Expected<CppType> of_parameter(clang::QualType type);
  llvm::Expected<CppType> of_result(clang::QualType type);
  /// For a field or a constant.
  llvm::Expected<CppType> of_variable(clang::QualType type);

 private:
  /// Each of these fails with a phrase about the type, such as "has no length".
  llvm::Expected<CppType> parameter(clang::QualType type);
  llvm::Expected<CppType> result(clang::QualType type);
  llvm::Expected<CppType> referred(clang::QualType type);
  llvm::Expected<CppType> value(clang::QualType type);
  llvm::Expected<CppType> unmarked_value(clang::QualType type);
  llvm::Expected<CppType> number(clang::QualType type) const;
  llvm::Expected<CppType> pointer(clang::QualType pointee) const;
  llvm::Expected<CppType> array(const clang::ConstantArrayType& type);
  llvm::Expected<CppType> tag(const clang::TagDecl& declaration) const;
  llvm::Expected<CppType> standard(const clang::ClassTemplateSpecializationDecl& instance);
  llvm::Expected<CppType> container(llvm::StringRef name,
                                    llvm::ArrayRef<clang::TemplateArgument> arguments);

  /// Completes the phrase of an error.
  llvm::Expected<CppType> naming(clang::QualType type, llvm::Expected<CppType> outcome) const;

  clang::ASTContext& context_;
  Abilities& abilities_;
  llvm::DenseMap<const clang::Decl*, CppType> tags_;
};

}  // namespace py2cpp::headers
