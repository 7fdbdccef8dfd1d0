// Finds which of a header's macros are constants, by having Clang parse each as an initialiser.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/Lex/Preprocessor.h>

#include <string>
#include <vector>

namespace py2cpp::headers {

struct Macro {
  std::string name;
  clang::SourceLocation location;
  bool has_parameters = false;
};

/// These follow the header. The parser looks a token ahead, which the assertions absorb.
constexpr llvm::StringLiteral macro_trial_lines =
    "static_assert(true);\n#pragma py2cpp_macros\nstatic_assert(true);\n#pragma py2cpp_macros\n";

/// Lists the macros that the file leaves defined, bar include guards and other empty ones.
void try_macros_at_pragma(clang::Preprocessor& preprocessor, clang::FileEntryRef file,
                          std::vector<Macro>& macros);

/// The variable that was initialised with the macro, or null if that is no constant expression.
const clang::VarDecl* trial_of(const Macro& macro, clang::ASTContext& context);

}  // namespace py2cpp::headers
