// Reads structs and classes: their bases, their fields, and the constructors that nobody declared.
#include <llvm/ADT/StringSwitch.h>

#include "headers/reader/reader.h"
#include "headers/reader/spelling.h"

namespace py2cpp::headers {
namespace {

std::vector<const clang::CXXRecordDecl*> public_bases(const clang::CXXRecordDecl& record) {
  std::vector<const clang::CXXRecordDecl*> bases;
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    if (base.getAccessSpecifier() == clang::AS_public)
      bases.push_back(base.getType()->getAsCXXRecordDecl());
  }
  return bases;
}

/// What pybind11 raises for the class, or nothing if it is no std::exception.
llvm::StringRef builtin_exception(const clang::CXXRecordDecl& record) {
  const llvm::StringRef own =
      llvm::StringSwitch<llvm::StringRef>(standard_name(record))
          .Case("exception", "RuntimeError")
          .Case("bad_alloc", "MemoryError")
          .Case("out_of_range", "IndexError")
          .Case("overflow_error", "OverflowError")
          .Cases("domain_error", "invalid_argument", "length_error", "range_error", "ValueError")
          .Default("");
  if (!own.empty()) return own;
  for (const clang::CXXRecordDecl* base : public_bases(record)) {
    if (const llvm::StringRef inherited = builtin_exception(*base); !inherited.empty())
      return inherited;
  }
  return "";
}

bool is_packed(const clang::FieldDecl& field) {
  const clang::RecordDecl& record = *field.getParent();
  return field.hasAttr<clang::PackedAttr>() || record.hasAttr<clang::PackedAttr>() ||
         record.hasAttr<clang::MaxFieldAlignmentAttr>();
}

Parameter assigned_afterwards(const Field& field) {
  return {field.name, field.type, Default{.expression = "{}"}, field.name, /*is_assigned=*/true};
}

}  // namespace

Record* Reader::record_of(const clang::DeclContext* scope) {
  const auto found = records_.find(scope->getPrimaryContext());
  return found == records_.end() ? nullptr : &header_.records[found->second];
}

llvm::Error Reader::read_record(const clang::CXXRecordDecl& declaration, const std::string& scope) {
  if (declaration.isLambda()) return llvm::Error::success();
  if (declaration.isUnion()) return refusal("it is a union");
  if (own_name(declaration).empty()) return refusal("Python needs a name for it");
  const clang::QualType type = context_.getRecordType(&declaration);
  if (!abilities_.can_destroy(type)) return refusal("its destructor is not public");

  Record record = {describe(declaration, scope)};
  if (auto error = claim(record)) return error;
  if (!declaration.hasDefinition()) {
    record.form = Record::Form::Opaque;
  } else if (record.builtin_base = builtin_exception(declaration); !record.builtin_base.empty()) {
    record.form = Record::Form::Exception;
    read_bases(declaration, record);
  } else {
    record.is_aggregate = declaration.isAggregate();
    record.is_copyable = abilities_.can_copy(type);
    record.borrows = abilities_.borrows(type);
    record.holds_views = abilities_.holds_views(type);
    read_bases(declaration, record);
  }
  if (record.form != Record::Form::Exception)
    record.cpp_name = types_.add(declaration, record.dotted_name());
  scopes_[declaration.getPrimaryContext()] = record.dotted_name();
  records_[declaration.getPrimaryContext()] = header_.records.size();
  header_.records.push_back(std::move(record));
  return llvm::Error::success();
}

void Reader::read_bases(const clang::CXXRecordDecl& declaration, Record& record) {
  const bool is_exception = record.form == Record::Form::Exception;
  for (const clang::CXXRecordDecl* base : public_bases(declaration)) {
    const Record* bound = record_of(base);
    if (bound && bound->form == record.form && (!is_exception || record.bases.empty())) {
      record.bases.push_back(bound->dotted_name());
    } else if (!is_exception) {
      header_.omissions.push_back({record.line, "what '" + own_name(declaration) +
                                                    "' inherits from '" + own_name(*base) +
                                                    "' is skipped: that class is not bound"});
    }
  }
}

llvm::Error Reader::read_field(const clang::FieldDecl& declaration, const std::string& scope) {
  if (!declaration.getIdentifier()) return llvm::Error::success();
  const clang::QualType type = declaration.getType();
  llvm::Expected<CppType> read = types_.of_variable(type);
  if (!read) return refusal("its type " + llvm::toString(read.takeError()));

  Field field = {describe(declaration, scope), *read, type.isConstant(context_),
                 abilities_.can_assign(type)};
  field.cpp_name = own_name(declaration);
  const bool is_number = read->type.is(ir::Kind::Scalar, ir::Kind::Instance);
  if (declaration.isBitField()) {
    field.has_address = false;
  } else if (is_packed(declaration) && context_.getTypeAlignInChars(type).getQuantity() > 1) {
    if (!is_number) return refusal("it is packed, and is not a number");
    field.has_address = false;
  }
  if (auto error = claim(field)) return error;
  record_of(declaration.getParent())->fields.push_back(std::move(field));
  return llvm::Error::success();
}

llvm::Error Reader::add_implicit_constructor(const clang::CXXRecordDecl& declaration,
                                             const Record& record) {
  if (record.form != Record::Form::Class || declaration.isAbstract()) return llvm::Error::success();
  Function constructor = {
      {record.dotted_name(), "__init__", record.cpp_name, "", record.line},
      record.is_aggregate ? Function::Form::Aggregate : Function::Form::Constructor};
  constructor.result = {ir::Kind::Void, "void"};
  if (record.is_aggregate) {
    if (auto error = add_field_parameters(declaration, record, constructor)) return error;
  } else if (declaration.hasUserDeclaredConstructor() ||
             !abilities_.can_omit(context_.getRecordType(&declaration))) {
    return llvm::Error::success();
  }
  return add_function(std::move(constructor));
}

llvm::Error Reader::add_field_parameters(const clang::CXXRecordDecl& declaration,
                                         const Record& record, Function& constructor) {
  for (const clang::CXXBaseSpecifier& base : declaration.bases()) {
    if (!abilities_.can_omit(base.getType())) return refusal("a base of it needs arguments");
  }
  for (const Field* field : header_.all_fields(record)) {
    if (field->scope != record.dotted_name() && field->is_assignable)
      constructor.parameters.push_back(assigned_afterwards(*field));
  }
  for (const clang::FieldDecl* member : declaration.fields()) {
    const std::string name = own_name(*member);
    const auto field =
        llvm::find_if(record.fields, [&](const Field& each) { return each.cpp_name == name; });
    const bool is_bound = field != record.fields.end();
    const bool is_optional =
        member->hasInClassInitializer() || abilities_.can_omit(member->getType());
    const bool is_plain = !member->getType()->isArrayType() && !member->isBitField();
    if (is_bound && is_plain && abilities_.can_copy(member->getType())) {
      Parameter parameter = {field->name, field->type, std::nullopt, name};
      if (member->hasInClassInitializer()) {
        parameter.fallback = default_of(member->getInClassInitializer(), parameter, record);
      } else if (is_optional) {
        parameter.fallback = zero_of(field->type);
      }
      constructor.parameters.push_back(std::move(parameter));
    } else if (!is_optional) {
      return refusal("Python cannot give '" + name + "' the value that it needs");
    } else if (is_bound && field->is_assignable) {
      constructor.parameters.push_back(assigned_afterwards(*field));
    }
  }
  return llvm::Error::success();
}

}  // namespace py2cpp::headers
