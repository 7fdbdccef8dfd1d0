// The first pragma declares a variable for each macro, and hides all errors until the second.
#include "headers/reader/macros.h"

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Pragma.h>

namespace py2cpp::headers {
namespace {

std::string trial_name(const Macro& macro) { return "py2cpp_macro_" + macro.name; }

class MacroTrial : public clang::PragmaHandler {
 public:
  MacroTrial(clang::Preprocessor& preprocessor, clang::FileEntryRef file,
             std::vector<Macro>& macros)
      : PragmaHandler("py2cpp_macros"), preprocessor_(preprocessor), file_(file), macros_(macros) {}

  void HandlePragma(clang::Preprocessor& /*unused*/, clang::PragmaIntroducer /*unused*/,
                    clang::Token& token) override {
    preprocessor_.DiscardUntilEndOfDirective();
    is_trying_ = !is_trying_;
    preprocessor_.getDiagnostics().setSuppressAllDiagnostics(is_trying_);
    if (!is_trying_) return;
    const clang::FileID trials = preprocessor_.getSourceManager().createFileID(
        llvm::MemoryBuffer::getMemBufferCopy(collect()), clang::SrcMgr::C_User, 0, 0,
        token.getLocation());
    preprocessor_.EnterSourceFile(trials, nullptr, token.getLocation());
  }

 private:
  std::string collect() {
    std::string trials;
    for (const auto& entry : preprocessor_.macros()) {
      const clang::MacroInfo* info = preprocessor_.getMacroInfo(entry.first);
      if (!info || !is_wanted(*entry.first, *info)) continue;
      macros_.push_back(
          {entry.first->getName().str(), info->getDefinitionLoc(), info->isFunctionLike()});
      if (info->isFunctionLike() || !is_contained(*info, /*depth=*/0)) continue;
      trials +=
          "constexpr auto " + trial_name(macros_.back()) + " = " + macros_.back().name + ";\n";
    }
    llvm::sort(macros_, [](const Macro& a, const Macro& b) { return a.location < b.location; });
    return trials;
  }

  bool is_wanted(const clang::IdentifierInfo& name, const clang::MacroInfo& info) const {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    if (info.tokens_empty() || info.isUsedForHeaderGuard()) return false;
    // C headers define an enumerator as itself, so that #ifdef can see it.
    if (info.getNumTokens() == 1 && info.tokens()[0].getIdentifierInfo() == &name) return false;
    return sources.getFileEntryRefForID(sources.getFileID(info.getDefinitionLoc())) == file_;
  }

  /// Whether the parser, if it fails on the macro, is sure to recover at the semicolon after it.
  bool is_contained(const clang::MacroInfo& info, int depth) const {
    namespace tok = clang::tok;
    constexpr int deepest = 16;
    int open = 0;
    for (const clang::Token& token : info.tokens()) {
      open += token.isOneOf(tok::l_paren, tok::l_square);
      open -= token.isOneOf(tok::r_paren, tok::r_square);
      if (open < 0 || token.isOneOf(tok::l_brace, tok::r_brace, tok::semi)) return false;
      const clang::IdentifierInfo* name = token.getIdentifierInfo();
      const clang::MacroInfo* inner = name ? preprocessor_.getMacroInfo(name) : nullptr;
      if (!inner || inner == &info) continue;
      // __LINE__ and its like would have another value in the binding.
      if (inner->isBuiltinMacro() || depth == deepest || !is_contained(*inner, depth + 1))
        return false;
    }
    return open == 0;
  }

  clang::Preprocessor& preprocessor_;
  clang::FileEntryRef file_;
  std::vector<Macro>& macros_;
  bool is_trying_ = false;
};

}  // namespace

void try_macros_at_pragma(clang::Preprocessor& preprocessor, clang::FileEntryRef file,
                          std::vector<Macro>& macros) {
  preprocessor.AddPragmaHandler(new MacroTrial(preprocessor, file, macros));  // It takes ownership.
}

const clang::VarDecl* trial_of(const Macro& macro, clang::ASTContext& context) {
  const auto* variable = context.getTranslationUnitDecl()
                             ->lookup(&context.Idents.get(trial_name(macro)))
                             .find_first<clang::VarDecl>();
  const bool is_valid = variable && !variable->isInvalidDecl() && variable->hasInit() &&
                        !variable->getInit()->containsErrors();
  if (!is_valid || !variable->evaluateValue()) return nullptr;
  // In a list such as `1, 2`, the first item would pass for the whole.
  const bool is_whole = clang::Lexer::isAtEndOfMacroExpansion(
      variable->getEndLoc(), context.getSourceManager(), context.getLangOpts());
  return is_whole ? variable : nullptr;
}

}  // namespace py2cpp::headers
