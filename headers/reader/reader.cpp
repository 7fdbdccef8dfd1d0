// Finds the header's own declarations, and gives each a scope and a name. Types are read first,
// since a function or a field may use one that is defined further down.
#include "headers/reader/reader.h"

#include <clang/AST/DeclFriend.h>

#include "headers/reader/spelling.h"

namespace py2cpp::headers {
namespace {

using llvm::dyn_cast;
using llvm::isa;

bool is_transparent(const clang::DeclContext& scope) {
  const auto* space = dyn_cast<clang::NamespaceDecl>(&scope);
  return space ? space->isInline() || space->isAnonymousNamespace() : scope.isTransparentContext();
}

/// The nearest scope, from this one outwards, that has to be named.
const clang::DeclContext* named_scope(const clang::DeclContext* scope) {
  while (is_transparent(*scope)) scope = scope->getParent();
  return scope->getPrimaryContext();
}

bool is_private_by_custom(const clang::NamespaceDecl& space) {
  return llvm::is_contained({"detail", "details", "impl", "internal"}, space.getName());
}

bool is_template(const clang::Decl& declaration) {
  const auto* function = dyn_cast<clang::FunctionDecl>(&declaration);
  return isa<clang::TemplateDecl, clang::ClassTemplateSpecializationDecl,
             clang::VarTemplateSpecializationDecl>(declaration) ||
         (function && function->getPrimaryTemplate());
}

}  // namespace

void Reader::read(llvm::StringRef module_name, llvm::ArrayRef<Macro> macros) {
  collect_within(*context_.getTranslationUnitDecl());
  choose_module_scopes(module_name);
  for (const auto step : {&Reader::read_type, &Reader::read_member}) {
    for (const clang::NamedDecl* declaration : declarations_) {
      if (const std::string* scope = scope_of(declaration->getDeclContext()))
        omit(*declaration, (this->*step)(*declaration, *scope));
    }
  }
  for (const clang::NamedDecl* declaration : declarations_) {
    const auto* record = dyn_cast<clang::CXXRecordDecl>(declaration);
    if (!record || !record_of(record)) continue;
    if (llvm::Error error = add_implicit_constructor(*record, *record_of(record))) {
      header_.omissions.push_back(
          {line_of(record->getLocation()),
           "'" + own_name(*record) + "' has no constructor: " + llvm::toString(std::move(error))});
    }
  }
  for (const Macro& macro : macros) {
    if (llvm::Error error = read_macro(macro)) {
      header_.omissions.push_back({line_of(macro.location), "'" + macro.name + "' is skipped: " +
                                                                llvm::toString(std::move(error))});
    }
  }
  order_overloads(header_);
  llvm::stable_sort(header_.omissions,
                    [](const auto& a, const auto& b) { return a.line < b.line; });
}

bool Reader::is_own(const clang::Decl& declaration) const {
  const clang::SourceManager& sources = context_.getSourceManager();
  const clang::SourceLocation place = sources.getExpansionLoc(declaration.getLocation());
  return sources.getFileEntryRefForID(sources.getFileID(place)) == file_;
}

int Reader::line_of(clang::SourceLocation location) const {
  return static_cast<int>(context_.getSourceManager().getExpansionLineNumber(location));
}

void Reader::collect_within(const clang::DeclContext& scope) {
  for (const clang::Decl* declaration : scope.decls()) collect(*declaration);
}

void Reader::collect(const clang::Decl& declaration) {
  if (const auto* block = dyn_cast<clang::LinkageSpecDecl>(&declaration))
    return collect_within(*block);
  if (!is_own(declaration) || declaration.isImplicit()) return;
  if (const auto* friendship = dyn_cast<clang::FriendDecl>(&declaration)) {
    const clang::NamedDecl* befriended = friendship->getFriendDecl();
    if (llvm::isa_and_present<clang::FunctionDecl>(befriended)) collect(*befriended);
    return;
  }
  const auto* named = dyn_cast<clang::NamedDecl>(&declaration);
  if (!named || named->getAccess() == clang::AS_private ||
      named->getAccess() == clang::AS_protected)
    return;
  const auto* tag = dyn_cast<clang::TagDecl>(named);
  if (tag && tag->getDefinition() && tag->getDefinition() != tag) return;
  if (seen_.insert(named->getCanonicalDecl()).second) declarations_.push_back(named);
  if (isa<clang::NamespaceDecl, clang::CXXRecordDecl>(named) && !is_template(*named))
    collect_within(*llvm::cast<clang::DeclContext>(named));
}

/// A namespace that holds everything is the module, as is one that has the module's name.
void Reader::choose_module_scopes(llvm::StringRef module_name) {
  const clang::DeclContext* root = context_.getTranslationUnitDecl();
  while (root) {
    scopes_[root->getPrimaryContext()] = "";
    std::vector<const clang::NamespaceDecl*> inner;
    bool has_others = false;
    for (const clang::NamedDecl* declaration : declarations_) {
      if (named_scope(declaration->getDeclContext()) != root->getPrimaryContext()) continue;
      const auto* space = dyn_cast<clang::NamespaceDecl>(declaration);
      if (!space) {
        has_others |= !isa<clang::UsingDirectiveDecl, clang::NamespaceAliasDecl>(declaration);
      } else if (!is_transparent(*space) && !is_private_by_custom(*space) &&
                 !space->isStdNamespace()) {
        inner.push_back(space);
      }
    }
    const auto namesake =
        llvm::find_if(inner, [&](const auto* space) { return space->getName() == module_name; });
    if (inner.size() == 1 && !has_others) {
      root = inner.front();
    } else {
      if (namesake != inner.end()) scopes_[(*namesake)->getPrimaryContext()] = "";
      root = nullptr;
    }
  }
}

const std::string* Reader::scope_of(const clang::DeclContext* scope) const {
  const auto found = scopes_.find(named_scope(scope));
  return found == scopes_.end() ? nullptr : &found->second;
}

llvm::Error Reader::claim(const Declaration& declaration, const std::string& family) {
  const auto [entry, is_new] =
      claims_.try_emplace(declaration.dotted_name(), declaration.line, family);
  if (is_new || (!family.empty() && family == entry->second.second)) return llvm::Error::success();
  return refusal("the declaration on line " + llvm::Twine(entry->second.first) +
                 " has its name in Python");
}

Declaration Reader::describe(const clang::NamedDecl& declaration, const std::string& scope) const {
  return {scope, python_name(own_name(declaration)), qualified_name(declaration),
          comment_on(declaration), line_of(declaration.getLocation())};
}

void Reader::omit(const clang::NamedDecl& declaration, llvm::Error reason) {
  if (!reason) return;
  const std::string name = own_name(declaration).empty()
                               ? "an unnamed type"
                               : "'" + qualified_name(declaration).substr(2) + "'";
  header_.omissions.push_back({line_of(declaration.getLocation()),
                               name + " is skipped: " + llvm::toString(std::move(reason))});
}

llvm::Error Reader::read_type(const clang::NamedDecl& declaration, const std::string& scope) {
  if (is_template(declaration)) return llvm::Error::success();
  if (const auto* space = dyn_cast<clang::NamespaceDecl>(&declaration))
    return read_namespace(*space, scope);
  if (const auto* record = dyn_cast<clang::CXXRecordDecl>(&declaration))
    return read_record(*record, scope);
  if (const auto* enumeration = dyn_cast<clang::EnumDecl>(&declaration))
    return read_enum(*enumeration, scope);
  return llvm::Error::success();
}

llvm::Error Reader::read_member(const clang::NamedDecl& declaration, const std::string& scope) {
  if (is_template(declaration)) return refusal("it is a template");
  const Record* owner = record_of(declaration.getDeclContext());
  if (owner && owner->form == Record::Form::Exception) {
    if (isa<clang::FieldDecl>(declaration) ||
        (isa<clang::CXXMethodDecl>(declaration) && declaration.getIdentifier() &&
         declaration.getName() != "what")) {
      return refusal("an exception brings only its message to Python");
    }
    return llvm::Error::success();
  }
  if (const auto* function = dyn_cast<clang::FunctionDecl>(&declaration))
    return read_function(*function, declaration, scope);
  if (const auto* field = dyn_cast<clang::FieldDecl>(&declaration))
    return read_field(*field, scope);
  if (const auto* variable = dyn_cast<clang::VarDecl>(&declaration))
    return read_variable(*variable, scope);
  if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&declaration))
    return read_alias(*alias, scope);
  if (const auto* import = dyn_cast<clang::UsingDecl>(&declaration))
    return read_using(*import, scope);
  return llvm::Error::success();
}

llvm::Error Reader::read_namespace(const clang::NamespaceDecl& space, const std::string& scope) {
  if (scope_of(&space)) return llvm::Error::success();
  if (space.isStdNamespace()) return refusal("it is the standard library's");
  if (is_private_by_custom(space))
    return refusal("a namespace of that name is taken to be private");
  const Declaration declaration = describe(space, scope);
  if (auto error = claim(declaration)) return error;
  scopes_[space.getPrimaryContext()] = declaration.dotted_name();
  header_.namespaces.push_back(declaration);
  return llvm::Error::success();
}

/// Any other alias needs no name in Python, where its uses stand for the type itself.
llvm::Error Reader::read_alias(const clang::TypedefNameDecl& alias, const std::string& scope) {
  const CppType* target = types_.find(alias.getUnderlyingType()->getAsTagDecl());
  const Declaration declaration = describe(alias, scope);
  if (!target || target->type.name() == declaration.dotted_name()) return llvm::Error::success();
  if (auto error = claim(declaration)) return error;
  header_.aliases.push_back({declaration, target->type.name().str()});
  return llvm::Error::success();
}

}  // namespace py2cpp::headers
