// Walks a header's syntax tree. Whatever cannot be bound gives an error, which becomes an omission.
#pragma once

#include <clang/AST/Mangle.h>

#include "headers/declarations.h"
#include "headers/reader/abilities.h"
#include "headers/reader/macros.h"
#include "headers/reader/types.h"

namespace py2cpp::headers {

class Reader {
 public:
  Reader(clang::Sema& sema, clang::FileEntryRef file, Header& header)
      : sema_(sema), context_(sema.getASTContext()), file_(file), header_(header) {}

  void read(llvm::StringRef module_name, llvm::ArrayRef<Macro> macros);

 private:
  // reader.cpp
  bool is_own(const clang::Decl& declaration) const;
  int line_of(clang::SourceLocation location) const;
  void collect_within(const clang::DeclContext& scope);
  void collect(const clang::Decl& declaration);
  void choose_module_scopes(llvm::StringRef module_name);
  /// Null if the namespace or class is not bound, which has been reported if need be.
  const std::string* scope_of(const clang::DeclContext* scope) const;
  /// Takes a name in a scope. Only those with the same `family` can share one, as overloads.
  llvm::Error claim(const Declaration& declaration, const std::string& family = "");
  Declaration describe(const clang::NamedDecl& declaration, const std::string& scope) const;
  void omit(const clang::NamedDecl& declaration, llvm::Error reason);
  llvm::Error read_type(const clang::NamedDecl& declaration, const std::string& scope);
  llvm::Error read_member(const clang::NamedDecl& declaration, const std::string& scope);
  llvm::Error read_namespace(const clang::NamespaceDecl& space, const std::string& scope);
  llvm::Error read_alias(const clang::TypedefNameDecl& alias, const std::string& scope);

  // constants.cpp
  llvm::Error read_enum(const clang::EnumDecl& enumeration, const std::string& scope);
  llvm::Error read_loose_enumerator(const clang::EnumConstantDecl& item, const std::string& scope);
  llvm::Error read_variable(const clang::VarDecl& variable, const std::string& scope);
  llvm::Error read_macro(const Macro& macro);
  llvm::Error add_constant(const Declaration& declaration, clang::QualType type);

  // records.cpp
  llvm::Error read_record(const clang::CXXRecordDecl& declaration, const std::string& scope);
  void read_bases(const clang::CXXRecordDecl& declaration, Record& record);
  llvm::Error read_field(const clang::FieldDecl& declaration, const std::string& scope);
  llvm::Error add_implicit_constructor(const clang::CXXRecordDecl& declaration,
                                       const Record& record);
  llvm::Error add_field_parameters(const clang::CXXRecordDecl& declaration, const Record& record,
                                   Function& constructor);
  Record* record_of(const clang::DeclContext* scope);

  // functions.cpp
  /// `named` is the function itself, or what a using-declaration has made of it.
  llvm::Error read_function(const clang::FunctionDecl& declaration, const clang::NamedDecl& named,
                            const std::string& scope);
  llvm::Error read_using(const clang::UsingDecl& declaration, const std::string& scope);
  llvm::Error read_parameters(const clang::FunctionDecl& declaration, Function& function);
  llvm::Error choose_form(const clang::FunctionDecl& declaration, const clang::NamedDecl& named,
                          Function& function);
  llvm::Error choose_operator(const clang::FunctionDecl& declaration, Function& function);
  llvm::Error add_comparisons(const Function& less, bool has_equality);
  llvm::Error add_function(Function function);
  std::optional<Default> default_of(const clang::Expr* value, const Parameter& parameter,
                                    const Declaration& function);

  clang::Sema& sema_;
  clang::ASTContext& context_;
  clang::FileEntryRef file_;
  Header& header_;
  Abilities abilities_{sema_};
  Types types_{context_, abilities_};
  clang::ASTNameGenerator symbols_{context_};

  std::vector<const clang::NamedDecl*> declarations_;  ///< The header's public ones, each once.
  llvm::DenseSet<const clang::Decl*> seen_;
  std::map<const clang::DeclContext*, std::string> scopes_;
  llvm::DenseMap<const clang::DeclContext*, size_t> records_;  ///< Places in `header_.records`.
  llvm::StringMap<std::pair<int, std::string>> claims_;        ///< The line, and the family.
};

}  // namespace py2cpp::headers
