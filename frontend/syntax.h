// The part of a module's syntax that types are predicted from. Private names are mangled.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ir/type.h"

namespace py2cpp::frontend {

/// An expression in outline. Long displays list each distinct item once.
struct Term {
  enum class Form : uint8_t {
    Unknown,
    Literal,    ///< Of `type`; a bool has its `text`. Arithmetic on known ints is folded.
    Ellipsis,   ///< `...`
    Quoted,     ///< [term]: a string that may be a forward reference.
    Name,       ///< `text`
    Import,     ///< What the absolute dotted name `text` stands for.
    Attribute,  ///< [object].`text`
    Subscript,  ///< [object, indexes...], with a small constant index as `text` too.
    Slice,      ///< [object]
    Item,       ///< [iterable]: any of its items, or the one whose index is `text`.
    Either,     ///< [choices...]
    Annotated,  ///< [annotation]: a parameter that has it.
    Call,       ///< [callee, arguments...], with "*" as `text` if it unpacks some.
    Keyword,    ///< `text`=[value], among a call's arguments or a class's bases.
    Operator,   ///< [operands...], with `text` as the ast module names it, or "Square".
    Record,     ///< [items...]: a tuple with just these.
    Tuple,      ///< [items...]
    List,       ///< [items...]
    Set,        ///< [items...]
    Generator,  ///< [item]
    Dict,       ///< [records of a key and a value...]
  };

  Form form = Form::Unknown;
  std::string text;
  std::vector<Term> operands;
  ir::Type type;
};

/// One place where a name is bound or declared.
struct Binding {
  enum class Form : uint8_t {
    Declaration,    ///< An annotation with no value.
    Assignment,     ///< Of `value`; imports and loop targets too.
    Alias,          ///< A `type` statement, or a TypeAlias.
    Definition,     ///< A def or a class, whose body is `scope`.
    Parameter,      ///< Of the function that this scope is.
    Comprehension,  ///< The variable of a comprehension that shares the function's slots.
    Rebinding,      ///< To `value` from another scope, through `global`.
  };

  Form form = Form::Assignment;
  std::optional<Term> annotation;
  Term default_value;  ///< Of a parameter.
  Term value;
  int scope = -1;
  int constant = -1;  ///< The place in the pool of a global's value, if that is a known int.
};

/// An assignment to an attribute of a method's first parameter.
struct AttributeStore {
  std::string name;
  std::optional<Term> annotation;
  Term default_value;       ///< Of the parameter that the annotation was taken from, if it was.
  bool is_certain = false;  ///< The method is an initialiser, and makes it on every path.
};

struct Scope {
  enum class Form : uint8_t { Module, Class, Function };

  Form form = Form::Module;
  int parent = -1;
  int code = -1;  ///< None for dead code, or in another module.
  std::map<std::string, std::vector<Binding>> bindings;
  /// What a module's body puts into each container: records of the keys on the way, and the item.
  std::map<std::string, std::vector<Term>> additions;
  std::vector<std::string> star_imports;
  std::vector<Term> decorators;

  std::vector<Term> bases;                   ///< Of a class, with its keywords.
  std::vector<std::string> slot_names;       ///< From a class's __slots__.
  std::vector<std::string> annotated_names;  ///< Of a class, in order.

  std::string name;      ///< Of a function or a class, unqualified.
  std::string receiver;  ///< A function's first positional parameter.
  bool is_async = false;
  std::optional<Term> result;
  std::vector<AttributeStore> stores;
};

struct Syntax {
  std::vector<Scope> scopes;  ///< The module's own is the first; parents come before children.
  /// The scopes of the modules found under the import roots, by dotted name.
  std::map<std::string, int> modules;
  /// For those that are headers, what ir/foreign.h describes: each key there, and its type as text.
  std::map<std::string, std::map<std::string, std::string>> direct_calls;
  std::vector<std::string> builtins;  ///< Sorted.
};

}  // namespace py2cpp::frontend
