// A translated Python module: its functions, its constants, and what is predicted of its names.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ir/function.h"
#include "llvm/ADT/StringMap.h"

namespace py2cpp::ir {

/// An entry of the pool of constants and names. The object itself is in Module::image.
struct Constant {
  Type type = Kind::Object;  ///< Exact, and as narrow as can be: `char` rather than `str`.
  /// The value of an int, word or bool, the bits of a float, or the code point of a char.
  int64_t bits = 0;
  std::string text;      ///< A name's own text, and a shortened repr of anything else. Valid UTF-8.
  bool is_name = false;  ///< It is a str that is an identifier.
  std::vector<std::string> names;  ///< The items of a tuple that could be a call's keywords.
  /// For a slice of ints, which is a constant from 3.14 on: its start, stop and step, in the pool.
  std::vector<int> bounds;
};

struct Global {
  Type hint = Kind::Object;
  /// The constant that it is bound to, if that is its only binding and it is named as one is.
  std::optional<int> constant;
};

struct Class {
  std::vector<std::string> bases;  ///< Those whose source is in sight.
  /// Attributes kept on instances, each with its annotation or `never`.
  std::map<std::string, Type> fields;
  /// Attributes kept on the class: `function` for a plain method, or else what reading one gives.
  std::map<std::string, Type> members;
  /// The field that each argument goes to, if calling the class does nothing but store them.
  std::vector<std::string> arguments;
  /// Its fields are stored by default rules: no __getattribute__, __setattr__ or foreign base.
  bool plain = true;
};

/// A function that keeps its bytecode.
struct Untranslated {
  std::string name;
  int line = 0;
  std::string reason;
  bool excused = false;  ///< Nothing could compile it, so --strict lets it be.
};

/// Where a code object is in the source, whether it is compiled or not.
struct CodeLines {
  std::string name;
  int parent = -1;  ///< Its place in Module::codes.
  int first_line = 0;
  std::vector<int> lines;  ///< Those that its own instructions are on, in order.
};

enum class Stage : uint8_t {
  /// All of the program, in generic operations. Every code object is a function, the module's body
  /// first, and each constant's text is its whole value. The image is only the source file. Nothing
  /// can exit: there are no states, versions of locals or entry parameters.
  Frontend,
  /// The functions that become C++, over the bytecode in the image.
  Native,
};

class Module {
 public:
  std::string name;
  int python_minor = 0;
  Stage stage = Stage::Native;
  /// The marshalled bytecode and constants, which the run time loads.
  std::string image;
  std::vector<std::string> source_lines;  ///< Valid UTF-8, without line ends.
  std::vector<CodeLines> codes;           ///< Parents come before their children.

  std::vector<Constant> constants;
  int none = 0;                           ///< The constant that is None.
  std::map<std::string, Global> globals;  ///< Also the builtins that are not shadowed.
  std::map<std::string, Class> classes;   ///< Imported ones too, after their modules' names.
  std::map<std::string, Type> cells;      ///< Each closure cell's annotation, or `never`.
  std::vector<std::unique_ptr<Function>> functions;
  std::vector<Untranslated> untranslated;

  /// Which way round the interpreter releases an instruction's operands, as finalisers can tell.
  bool drops_last_operand_first(Opcode code) const;

  /// The nearest class, from this one up, that has the attribute as a field or as a member.
  const Class* class_with_field(llvm::StringRef name, const std::string& attribute) const;
  const Class* class_with_member(llvm::StringRef name, const std::string& attribute) const;
  /// What that member is predicted to be, or `object`.
  Type member(llvm::StringRef name, const std::string& attribute) const;
  /// Whether the class is the base, or descends from it.
  bool inherits(llvm::StringRef name, llvm::StringRef base) const;
};

/// Finds the function that a `function` or `bound` type names.
class FunctionIndex {
 public:
  explicit FunctionIndex(const Module& module);

  Function* find(Type callee) const;
  int number_of(const Function& function) const { return numbers_.lookup(function.name); }

 private:
  const Module& module_;
  llvm::StringMap<int> numbers_;
};

}  // namespace py2cpp::ir
