// What a C or C++ header offers to Python. Nothing here depends on Clang.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ir/type.h"

namespace py2cpp::headers {

enum class Passing : uint8_t { Value, Reference, ConstReference, RvalueReference };

/// The type of a parameter, result, field or constant.
///
///   bool, char and numbers            scalar "bool", "char", "int8" to "uint64", "float32", ...
///   an enum                           instance "Name"
///   a struct or class                 struct "Name"
///   a pointer to one, const char*     pointer[struct "Name"], pointer[scalar "char"]
///   T[3], std::array<T, 3>            array "3"[T]
///   std::string, string_view, char[3] str
///   std::vector<T>, std::span<T>      list[T], view[T]
struct CppType {
  ir::Type type;
  std::string spelling;  ///< Valid in any scope. Without the reference, and its `const`.
  Passing passing = Passing::Value;
  bool is_writable_view = false;
  bool borrows = false;  ///< A value of it may point to memory that it does not own.

  /// With the reference.
  std::string full_spelling() const;
};

using Literal = std::variant<std::nullptr_t, bool, int64_t, double, std::string>;

struct Default {
  std::string expression;  ///< Valid in any scope. Only needed if there is no literal.
  std::optional<Literal> literal;
};

struct Parameter {
  std::string name;
  CppType type;
  std::optional<Default> fallback;
  std::string field;  ///< In an aggregate's constructor, the one that it is for.
  /// That field cannot be initialised from a value, and is assigned afterwards, by its Python name.
  bool is_assigned = false;
};

struct Declaration {
  std::string scope;  ///< The dotted name of a namespace or class, or empty for the module.
  std::string name;   ///< In Python.
  std::string cpp_name;
  std::string doc;
  int line = 0;

  std::string dotted_name() const { return scope.empty() ? name : scope + "." + name; }
};

struct Function : Declaration {
  enum class Form : uint8_t {
    Free,         ///< `cpp_name` is qualified.
    Static,       ///< Likewise.
    Method,       ///< `cpp_name` is not qualified.
    Operator,     ///< `cpp_name` is its token.
    Reflected,    ///< An operator whose right operand is `self`.
    InPlace,      ///< An operator that changes `self`, and gives it back.
    Constructor,  ///< `cpp_name` is the class.
    Aggregate,    ///< A constructor that takes the fields.
  };

  Form form = Form::Free;
  std::vector<Parameter> parameters;  ///< With `self` first, in a method or an operator.
  CppType result;
  std::string symbol;  ///< For the linker. Empty if the header defines the function.

  bool has_self() const { return form >= Form::Method && form <= Form::InPlace; }
  bool is_operator() const { return form >= Form::Operator && form <= Form::InPlace; }
  bool is_constructor() const { return form >= Form::Constructor; }
  ir::Type signature() const;
};

struct Field : Declaration {
  CppType type;
  bool is_const = false;
  bool is_assignable = true;
  bool has_address = true;  ///< Not if it is a bit-field, or packed.
};

struct Record : Declaration {
  enum class Form : uint8_t {
    Class,
    Opaque,     ///< It is never defined, so there are only pointers to it.
    Exception,  ///< Its one base is another of these, or else one of Python's.
  };

  Form form = Form::Class;
  std::vector<std::string> bases;  ///< Dotted names.
  std::string builtin_base;        ///< Of an exception that has no other.
  std::vector<Field> fields;
  bool is_aggregate = false;
  bool is_copyable = false;
  bool borrows = false;
  bool holds_views = false;  ///< What it borrows may be text or the items of a span.
};

struct Enum : Declaration {
  bool is_scoped = false;
  struct Member : Declaration {
    std::string value;         ///< In decimal.
    bool is_exported = false;  ///< The enum's own scope has it too.
  };
  std::vector<Member> members;
};

struct Constant : Declaration {
  CppType type;
};

/// Another name for a record or an enum.
struct Alias : Declaration {
  std::string target;  ///< A dotted name.
};

/// A declaration, or a part of one, that is not bound.
struct Omission {
  int line = 0;
  std::string message;
};

/// Each list is in the order of the source, but overloads are together, the narrowest first.
struct Header {
  std::vector<Declaration> namespaces;
  std::vector<Record> records;
  std::vector<Enum> enums;
  std::vector<Alias> aliases;
  std::vector<Function> functions;
  std::vector<Constant> constants;

  std::vector<Omission> omissions;
  std::vector<std::string> files;  ///< The header, and all that it includes.

  const Record* find_record(llvm::StringRef dotted_name) const;
  /// Those of its bases first.
  std::vector<const Field*> all_fields(const Record& record) const;
};

/// Puts each function's overloads together, so that the first that accepts a call suits it best.
void order_overloads(Header& header);

}  // namespace py2cpp::headers
