// Reads enums, constant variables and macros.
#include "headers/reader/reader.h"
#include "headers/reader/spelling.h"

namespace py2cpp::headers {
namespace {

/// Python's enums keep `mro` and names like `_this_` for themselves.
std::string member_name(const std::string& name) {
  const bool is_reserved = name == "mro" || (name.starts_with('_') && name.ends_with('_'));
  return is_reserved ? llvm::StringRef(name).ltrim('_').str() + "_" : name;
}

}  // namespace

llvm::Error Reader::read_enum(const clang::EnumDecl& enumeration, const std::string& scope) {
  if (own_name(enumeration).empty()) {
    for (const auto* item : enumeration.enumerators())
      omit(*item, read_loose_enumerator(*item, scope));
    return llvm::Error::success();
  }
  if (context_.getTypeSize(enumeration.getIntegerType()) > 64) return refusal("it is too wide");
  Enum read = {describe(enumeration, scope), enumeration.isScoped()};
  if (auto error = claim(read)) return error;
  read.cpp_name = types_.add(enumeration, read.dotted_name());
  for (const clang::EnumConstantDecl* item : enumeration.enumerators()) {
    Enum::Member member = {describe(*item, read.dotted_name()),
                           llvm::toString(item->getInitVal(), 10)};
    member.name = member_name(member.name);
    if (llvm::Error error = claim(member)) {
      omit(*item, std::move(error));
      continue;
    }
    member.is_exported =
        !read.is_scoped &&
        !llvm::errorToBool(claim({.scope = scope, .name = member.name, .line = member.line}));
    read.members.push_back(std::move(member));
  }
  header_.enums.push_back(std::move(read));
  return llvm::Error::success();
}

/// The members of an enum with no name are just integers.
llvm::Error Reader::read_loose_enumerator(const clang::EnumConstantDecl& item,
                                          const std::string& scope) {
  return add_constant(describe(item, scope), item.getInitVal().isNegative()
                                                 ? context_.LongLongTy
                                                 : context_.UnsignedLongLongTy);
}

llvm::Error Reader::read_variable(const clang::VarDecl& variable, const std::string& scope) {
  // The last declaration knows the length of an array.
  const clang::QualType type = variable.getMostRecentDecl()->getType();
  if (!type.isConstant(context_)) return refusal("it is a variable, and not a constant");
  return add_constant(describe(variable, scope), type);
}

llvm::Error Reader::read_macro(const Macro& macro) {
  // A macro with the name of a function is only a quicker way to call it.
  if (macro.has_parameters && claims_.contains(macro.name)) return llvm::Error::success();
  if (macro.has_parameters) return refusal("it is a macro with parameters");
  const clang::VarDecl* trial = trial_of(macro, context_);
  if (!trial) return refusal("it is a macro that is not a constant number or string");
  const auto* text = llvm::dyn_cast<clang::StringLiteral>(trial->getInit()->IgnoreParenImpCasts());
  if (text && text->isOrdinary() && text->getString().contains('\0'))
    return refusal("it is a string with a NUL in it");
  return add_constant(
      {.name = python_name(macro.name), .cpp_name = macro.name, .line = line_of(macro.location)},
      trial->getType());
}

llvm::Error Reader::add_constant(const Declaration& declaration, clang::QualType type) {
  llvm::Expected<CppType> read = types_.of_variable(type);
  if (!read) return refusal("its type " + llvm::toString(read.takeError()));
  if (!abilities_.can_copy(type)) return refusal("it cannot be copied");
  if (auto error = claim(declaration)) return error;
  header_.constants.push_back({declaration, *read});
  return llvm::Error::success();
}

}  // namespace py2cpp::headers
