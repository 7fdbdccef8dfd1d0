// Each kind of type has a function here, and a converter in runtime/include/py2cpp/binding/.
#include "headers/reader/types.h"

#include "headers/reader/spelling.h"

namespace py2cpp::headers {
namespace {

using ir::Kind;

constexpr llvm::StringLiteral no_counterpart = "has no counterpart in Python";

ir::Type scalar(llvm::StringRef name) { return ir::Type::named(Kind::Scalar, name); }

bool is_plain_char(clang::QualType type) {
  return type->isSpecificBuiltinType(clang::BuiltinType::Char_S) ||
         type->isSpecificBuiltinType(clang::BuiltinType::Char_U);
}

/// Whether they are the standard's own traits and allocator.
bool are_standard(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  return llvm::all_of(arguments, [](const clang::TemplateArgument& argument) {
    if (argument.getKind() != clang::TemplateArgument::Type) return true;
    const clang::TagDecl* tag = argument.getAsType()->getAsTagDecl();
    return tag && !standard_name(*tag).empty();
  });
}

/// C lets a function or a variable have the name of a struct, which is then `struct name`.
bool is_hidden(const clang::TagDecl& tag) {
  return tag.getIdentifier() &&
         llvm::any_of(tag.getDeclContext()->getRedeclContext()->lookup(tag.getDeclName()),
                      llvm::IsaPred<clang::ValueDecl>);
}

}  // namespace

std::string Types::add(const clang::TagDecl& tag, const std::string& dotted_name) {
  std::string spelling = qualified_name(tag);
  if (is_hidden(tag))
    spelling = "std::type_identity_t<" + tag.getKindName().str() + " " + spelling + ">";
  const CppType type = {ir::Type::named(tag.isEnum() ? Kind::Instance : Kind::Struct, dotted_name),
                        spelling};
  tags_[tag.getCanonicalDecl()] = type;
  return type.spelling;
}

const CppType* Types::find(const clang::TagDecl* tag) const {
  const auto found = tag ? tags_.find(tag->getCanonicalDecl()) : tags_.end();
  return found == tags_.end() ? nullptr : &found->second;
}

llvm::Expected<CppType> Types::of_parameter(clang::QualType type) {
  return naming(type, parameter(type));
}

llvm::Expected<CppType> Types::of_result(clang::QualType type) {
  return naming(type, result(type));
}

llvm::Expected<CppType> Types::of_variable(clang::QualType type) {
  return naming(type, type->isReferenceType() ? refusal("is a reference") : value(type));
}

llvm::Expected<CppType> Types::naming(clang::QualType type, llvm::Expected<CppType> outcome) const {
  if (outcome) return outcome;
  clang::PrintingPolicy policy = context_.getPrintingPolicy();
  policy.AnonymousTagLocations = false;
  return refusal("'" + type.getAsString(policy) + "' " + llvm::toString(outcome.takeError()));
}

llvm::Expected<CppType> Types::parameter(clang::QualType type) {
  llvm::Expected<CppType> read = referred(type);
  if (!read) return read;
  if (type.getNonReferenceType()->isArrayType()) return refusal("is a C array; take a std::span");
  if (!read->type.is(Kind::Struct)) {
    if (read->passing != Passing::Reference) return read;
    return refusal("would refer to a copy, so that changes to it would be lost");
  }
  if (read->passing == Passing::RvalueReference) return refusal("would empty a Python object");
  if (read->passing == Passing::Value && !abilities_.can_copy(type))
    return refusal("cannot be copied");
  return read;
}

llvm::Expected<CppType> Types::result(clang::QualType type) {
  if (type->isVoidType()) return CppType{Kind::Void, "void"};
  llvm::Expected<CppType> read = referred(type);
  if (!read || !read->type.is(Kind::Struct) || type->isLValueReferenceType()) return read;
  const clang::QualType object = type.getNonReferenceType();
  if (object.isConstQualified() ? abilities_.can_copy(object) : abilities_.can_move(object))
    return read;
  return refusal("can be neither moved nor copied");
}

llvm::Expected<CppType> Types::referred(clang::QualType type) {
  const clang::QualType object = type.getNonReferenceType();
  llvm::Expected<CppType> read = value(object);
  if (!read || !type->isReferenceType()) return read;
  read->passing = object.isConstant(context_)     ? Passing::ConstReference
                  : type->isRValueReferenceType() ? Passing::RvalueReference
                                                  : Passing::Reference;
  return read;
}

llvm::Expected<CppType> Types::value(clang::QualType type) {
  if (type.isVolatileQualified()) return refusal("is volatile");
  llvm::Expected<CppType> read = unmarked_value(type.getCanonicalType());
  if (read) read->borrows = abilities_.borrows(type);
  return read;
}

llvm::Expected<CppType> Types::unmarked_value(clang::QualType type) {
  if (type->isBuiltinType()) return number(type.getUnqualifiedType());
  if (type->isStdByteType()) return CppType{scalar("uint8"), "std::byte"};
  if (type->isPointerType()) return pointer(type->getPointeeType());
  if (const auto* items = context_.getAsConstantArrayType(type)) return array(*items);
  const clang::TagDecl* declaration = type->getAsTagDecl();
  if (!declaration) return refusal(no_counterpart);
  if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(declaration))
    return standard(*instance);
  if (find(declaration) && type->isIncompleteType()) return refusal("is never defined");
  return tag(*declaration);
}

llvm::Expected<CppType> Types::number(clang::QualType type) const {
  const std::string spelling = type.getAsString(context_.getPrintingPolicy());
  if (type->isBooleanType() || is_plain_char(type)) return CppType{scalar(spelling), spelling};
  const bool is_float = spelling == "float" || spelling == "double";
  const bool is_integer = type->isIntegerType() && context_.getTypeSize(type) <= 64 &&
                          (type->isCharType() || !type->isAnyCharacterType());
  if (!is_float && !is_integer) return refusal(no_counterpart);
  const std::string family = is_float ? "float" : type->isSignedIntegerType() ? "int" : "uint";
  return CppType{scalar(family + std::to_string(context_.getTypeSize(type))), spelling};
}

llvm::Expected<CppType> Types::pointer(clang::QualType pointee) const {
  if (pointee.isVolatileQualified()) return refusal("is volatile");
  if (is_plain_char(pointee) && pointee.isConstQualified())
    return CppType{ir::Type(Kind::Pointer, {scalar("char")}), "const char*"};
  if (pointee->isFunctionType()) return refusal("is a pointer to a function");
  if (pointee->isArithmeticType() && !pointee->isWideCharType())
    return refusal("does not say how many it points to; use std::span");
  if (!pointee->isRecordType()) return refusal(no_counterpart);
  llvm::Expected<CppType> target = tag(*pointee->getAsTagDecl());
  if (!target) return target;
  return CppType{ir::Type(Kind::Pointer, {target->type}),
                 (pointee.isConstQualified() ? "const " : "") + target->spelling + "*"};
}

llvm::Expected<CppType> Types::array(const clang::ConstantArrayType& type) {
  if (type.isZeroSize()) return refusal("has no length");
  const std::string length = std::to_string(type.getZExtSize());
  llvm::Expected<CppType> item = value(type.getElementType());
  if (!item) return item;
  if (item->type.is(Kind::View)) return refusal(no_counterpart);
  if (!abilities_.can_copy(type.getElementType()))
    return refusal("has items that cannot be copied");
  std::string spelling = item->spelling;
  spelling.insert(std::min(spelling.find('['), spelling.size()), "[" + length + "]");
  if (is_plain_char(type.getElementType())) return CppType{Kind::Str, spelling};
  return CppType{ir::Type::named(Kind::Array, length, {item->type}), spelling};
}

llvm::Expected<CppType> Types::tag(const clang::TagDecl& declaration) const {
  if (const CppType* known = find(&declaration)) return *known;
  if (!standard_name(declaration).empty()) return refusal(no_counterpart);
  return refusal("is not among the types that are bound from this header");
}

llvm::Expected<CppType> Types::standard(const clang::ClassTemplateSpecializationDecl& instance) {
  const llvm::StringRef name = standard_name(instance);
  const llvm::ArrayRef<clang::TemplateArgument> arguments = instance.getTemplateArgs().asArray();
  const bool is_text = name == "basic_string" || name == "basic_string_view";
  if (!is_text && !llvm::is_contained({"vector", "span", "array"}, name))
    return refusal(no_counterpart);
  if (!are_standard(arguments.drop_front())) return refusal("has its own allocator or traits");
  if (!is_text) return container(name, arguments);
  if (!is_plain_char(arguments[0].getAsType())) return refusal(no_counterpart);
  return CppType{Kind::Str, name == "basic_string" ? "std::string" : "std::string_view"};
}

llvm::Expected<CppType> Types::container(llvm::StringRef name,
                                         llvm::ArrayRef<clang::TemplateArgument> arguments) {
  const clang::QualType item_type = arguments[0].getAsType();
  const bool is_const = item_type.isConstQualified();
  llvm::Expected<CppType> item = value(item_type);
  if (!item) return refusal("has an item type that " + llvm::toString(item.takeError()));
  if (item_type->isArrayType() || item->type.is(Kind::View) || (is_const && name != "span"))
    return refusal(no_counterpart);
  if (!abilities_.can_copy(item_type)) return refusal("has items that cannot be copied");
  if (name == "vector")
    return CppType{ir::Type(Kind::List, {item->type}), "std::vector<" + item->spelling + ">"};

  const llvm::APSInt extent = arguments[1].getAsIntegral();
  const std::string length = llvm::toString(extent, 10);
  if (name == "array") {
    if (!abilities_.can_omit(item_type) || !abilities_.can_assign(item_type))
      return refusal("has items that cannot be made empty and then assigned");
    return CppType{ir::Type::named(Kind::Array, length, {item->type}),
                   "std::array<" + item->spelling + ", " + length + ">"};
  }
  if (!is_const && !item->type.is(Kind::Scalar))
    return refusal("is writable, which only a span of numbers can be");
  const std::string items = !is_const                    ? item->spelling
                            : item_type->isPointerType() ? item->spelling + " const"
                                                         : "const " + item->spelling;
  return CppType{
      .type = ir::Type(Kind::View, {item->type}),
      .spelling = "std::span<" + items + (extent.isMaxValue() ? "" : ", " + length) + ">",
      .is_writable_view = !is_const};
}

}  // namespace py2cpp::headers
