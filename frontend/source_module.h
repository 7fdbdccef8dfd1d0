// What the probe reports about a source file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/syntax.h"
#include "ir/module.h"

namespace py2cpp::frontend {

enum class SlotKind : uint8_t { Plain, Cell, Free };

struct Slot {
  std::string name;
  SlotKind kind = SlotKind::Plain;
};

/// An instruction as the target interpreter's `dis` lists it, without caches or EXTENDED_ARG.
struct RawInstruction {
  std::string opname;
  int argument = 0;
  int start = 0;  ///< The offset of its first EXTENDED_ARG, or else its own.
  int offset = 0;
  int line = 0;       ///< 0 if it has none.
  int target = -1;    ///< The `start` of the instruction that it jumps to.
  int constant = -1;  ///< The place in the pool of the constant, small int or name that it uses.
};

/// An entry of the exception table, in byte offsets; `end` is past the range.
struct ProtectedRange {
  int start = 0;
  int end = 0;
  int target = 0;
  int depth = 0;
  bool wants_offset = false;
};

/// A code object.
struct Code {
  std::string name;  ///< Qualified, with `#2` and so on after it where two share one.
  int constant = 0;  ///< Its own place in the module's pool, or -1 if no compiled code needs it.
  int parent = -1;   ///< The index of the code that it is a constant of.
  int first_line = 0;
  std::vector<int> lines;  ///< Those that its own instructions are on, in order.
  /// A function, or a comprehension inside one. The rest, module and class bodies among them, run
  /// once and stay bytecode.
  bool is_compiled = false;
  ir::FunctionKind kind = ir::FunctionKind::Plain;
  int flags = 0;
  int parameter_count = 0;  ///< With *args and **kwargs.
  int positional_only_count = 0;
  int keyword_only_count = 0;
  bool has_star_args = false;
  bool has_star_keywords = false;
  int scope = -1;  ///< Its index in Syntax::scopes, if it is the module, a def or a class.
  std::vector<Slot> slots;
  std::vector<RawInstruction> instructions;  ///< Only if it is compiled and has no excuse.
  std::vector<ProtectedRange> protected_ranges;
  /// Why it has to keep its bytecode, such as that it reads its own frame. Empty if it need not.
  std::string excuse;

  // Only at the frontend stage, at which all code is compiled.
  int plain_slot_count = 0;  ///< The length of `co_varnames`.
  std::optional<int> docstring;
  std::vector<ir::Span> spans;  ///< One for each instruction.
};

struct SourceWarning {
  int line = 0;
  std::string message;
};

struct SourceModule {
  int python_minor = 0;
  ir::Stage stage = ir::Stage::Native;
  std::string image;
  std::vector<std::string> lines;
  std::vector<ir::Constant> constants;
  int none = 0;
  std::vector<Code> codes;  ///< Parents come before their children.
  std::vector<SourceWarning> warnings;
  std::vector<std::string>
      consulted_files;  ///< For the types of imports, whether or not they exist.
  Syntax syntax;
};

}  // namespace py2cpp::frontend
