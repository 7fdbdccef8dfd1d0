// Names and comments, and expressions printed so that they are valid outside their own scope.
#include "headers/reader/spelling.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/JSON.h>

#include <charconv>

namespace py2cpp::headers {
namespace {

/// Those that C++ reserves too cannot occur.
constexpr llvm::StringLiteral python_keywords[] = {
    "False", "None",   "True",     "as",      "assert", "async",  "await",  "def",
    "del",   "elif",   "except",   "finally", "from",   "global", "import", "in",
    "is",    "lambda", "nonlocal", "pass",    "raise",  "with",   "yield"};

bool is_public(const clang::Decl* declaration) {
  for (; declaration; declaration = llvm::dyn_cast<clang::TagDecl>(declaration->getDeclContext())) {
    const clang::AccessSpecifier access = declaration->getAccess();
    if (access == clang::AS_private || access == clang::AS_protected) return false;
  }
  return true;
}

bool is_portable(const clang::Stmt* node) {
  using namespace clang;
  if (!node) return true;
  if (isa<CXXThisExpr, LambdaExpr, SourceLocExpr, UserDefinedLiteral, StmtExpr>(node)) return false;
  const Decl* used = nullptr;
  if (const auto* name = dyn_cast<DeclRefExpr>(node)) used = name->getDecl();
  if (const auto* member = dyn_cast<MemberExpr>(node)) used = member->getMemberDecl();
  if (const auto* construction = dyn_cast<CXXConstructExpr>(node))
    used = construction->getConstructor();
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(node)) used = cast->getType()->getAsTagDecl();
  return is_public(used) && llvm::all_of(node->children(), is_portable);
}

/// Prints each name in full.
class Qualifier : public clang::PrinterHelper {
 public:
  explicit Qualifier(const clang::ASTContext& context) : policy_(context.getPrintingPolicy()) {
    policy_.PrintCanonicalTypes = true;
    policy_.SuppressUnwrittenScope = true;
  }

  std::string print(const clang::Expr& value) {
    std::string text;
    llvm::raw_string_ostream out(text);
    value.printPretty(out, this, policy_);
    return text;
  }

 private:
  bool handledStmt(clang::Stmt* node, llvm::raw_ostream& out) override {
    if (const auto* cast = llvm::dyn_cast<clang::CXXFunctionalCastExpr>(node)) {
      // `size_t(n)` would come out as `unsigned long(n)`.
      if (cast->getType()->isRecordType()) return false;
      const std::string operand = print(*cast->getSubExpr());
      out << "std::type_identity_t<" << cast->getType().getAsString(policy_) << '>'
          << (cast->isListInitialization() ? operand : '(' + operand + ')');
      return true;
    }
    const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(node);
    if (!name || name->getDecl()->isImplicit()) return false;
    name->getDecl()->printQualifiedName(out << "::", policy_);
    if (name->hasExplicitTemplateArgs())
      clang::printTemplateArgumentList(out, name->template_arguments(), policy_);
    return true;
  }

  clang::PrintingPolicy policy_;
};

/// The double that has the float's shortest digits, so that 0.1f is shown as 0.1.
double as_written(float value) {
  char digits[32];
  double widened = value;
  std::from_chars(digits, std::to_chars(digits, std::end(digits), value).ptr, widened);
  const bool is_same = static_cast<float>(widened) == value;
  return is_same && std::abs(widened) <= std::numeric_limits<float>::max() ? widened : value;
}

std::optional<Literal> number_literal(const clang::APValue& value, llvm::StringRef scalar) {
  if (value.isFloat() && value.getFloat().isFinite()) {
    const llvm::APFloat& number = value.getFloat();
    return scalar == "float32" ? as_written(number.convertToFloat()) : number.convertToDouble();
  }
  if (!value.isInt() || scalar == "char") return std::nullopt;
  if (scalar == "bool") return value.getInt().getBoolValue();
  const std::optional<int64_t> number = value.getInt().tryExtValue();
  return number && number != INT64_MIN ? std::optional<Literal>(*number) : std::nullopt;
}

std::optional<Literal> literal_of(const clang::Expr& value, ir::Type type,
                                  const clang::ASTContext& context) {
  const auto* text = llvm::dyn_cast<clang::StringLiteral>(value.IgnoreUnlessSpelledInSource());
  if (text && text->isOrdinary() && !text->containsNonAsciiOrNull() &&
      type.is(ir::Kind::Str, ir::Kind::Pointer)) {
    return text->getString().str();
  }
  clang::Expr::EvalResult result;
  if (!value.EvaluateAsRValue(result, context) || result.HasSideEffects) return std::nullopt;
  if (type.is(ir::Kind::Pointer) && result.Val.isLValue() && result.Val.isNullPointer())
    return nullptr;
  return type.is(ir::Kind::Scalar) ? number_literal(result.Val, type.name()) : std::nullopt;
}

bool is_beside(const clang::RawComment& comment, const clang::Decl& declaration) {
  const clang::SourceManager& sources = declaration.getASTContext().getSourceManager();
  return sources.getExpansionLineNumber(comment.getEndLoc()) + 1 >=
         sources.getExpansionLineNumber(declaration.getBeginLoc());
}

}  // namespace

std::string python_name(llvm::StringRef name) {
  std::string text = name.str();
  std::ranges::replace(text, '$', '_');
  return llvm::is_contained(python_keywords, name) ? text + "_" : text;
}

std::string own_name(const clang::NamedDecl& declaration) {
  const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration);
  if (!tag || tag->getIdentifier()) return declaration.getNameAsString();
  const clang::TypedefNameDecl* alias = tag->getTypedefNameForAnonDecl();
  return alias ? alias->getNameAsString() : "";
}

std::string qualified_name(const clang::NamedDecl& declaration) {
  std::string name = "::" + own_name(declaration);
  for (const auto* scope = declaration.getDeclContext(); scope; scope = scope->getParent()) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(scope);
    if (named && !own_name(*named).empty()) name.insert(0, "::" + own_name(*named));
  }
  return name;
}

std::string comment_on(const clang::Decl& declaration) {
  const clang::ASTContext& context = declaration.getASTContext();
  const clang::Decl* owner = &declaration;
  const clang::RawComment* comment = context.getRawCommentForAnyRedecl(&declaration, &owner);
  if (!comment || !is_beside(*comment, *owner)) return "";
  std::string text =
      comment->getFormattedText(context.getSourceManager(), context.getDiagnostics());
  llvm::erase_if(text, [](char c) { return c == '\r' || c == '\0'; });
  const llvm::StringRef trimmed = llvm::StringRef(text).trim();
  return llvm::json::isUTF8(trimmed) ? trimmed.str() : llvm::json::fixUTF8(trimmed);
}

std::optional<Default> read_default(const clang::Expr& value, const CppType& type,
                                    const clang::ASTContext& context) {
  if (std::optional<Literal> literal = literal_of(value, type.type, context))
    return Default{.literal = std::move(literal)};
  if (!is_portable(&value)) return std::nullopt;
  const std::string text = Qualifier(context).print(value);
  // A field's braces may call an explicit constructor.
  const bool needs_type = text.starts_with('{') && value.getType()->isRecordType();
  return Default{.expression = needs_type ? type.spelling + text : text};
}

Default zero_of(const CppType& type) {
  const llvm::StringRef scalar = type.type.is(ir::Kind::Scalar) ? type.type.name() : "";
  if (type.type.is(ir::Kind::Pointer)) return {.literal = nullptr};
  if (type.type.is(ir::Kind::Str)) return {.literal = std::string()};
  if (scalar == "bool") return {.literal = false};
  if (scalar.contains("float")) return {.literal = 0.0};
  if (scalar.contains("int")) return {.literal = int64_t{0}};
  return {.expression = "{}"};
}

}  // namespace py2cpp::headers
