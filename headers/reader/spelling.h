// Text for a declaration: its names in Python and in C++, its comment, and its default values.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>

#include <optional>
#include <string>

#include "headers/declarations.h"

namespace py2cpp::headers {

/// With an underscore after a keyword.
std::string python_name(llvm::StringRef name);

/// For `typedef struct {...} Name`, the typedef's. Empty if there is none.
std::string own_name(const clang::NamedDecl& declaration);

/// From the global namespace down, starting with `::`.
std::string qualified_name(const clang::NamedDecl& declaration);

/// The comment just above the declaration or after it, as valid UTF-8 and without its markers.
std::string comment_on(const clang::Decl& declaration);

/// Nothing if the expression means something only where it stands.
std::optional<Default> read_default(const clang::Expr& value, const CppType& type,
                                    const clang::ASTContext& context);

/// What `{}` gives.
Default zero_of(const CppType& type);

}  // namespace py2cpp::headers
