// What the rules that decode each opcode are written with.
#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "frontend/instruction.h"
#include "frontend/source_module.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace py2cpp::frontend {

class Decoder;

/// Writes the instructions for the decoder's current opcode.
using Rule = void (*)(Decoder&);

/// The rules of one Python version, by opcode name.
class Rules {
 public:
  /// Adds rules, replacing any for the same opcodes.
  void define(std::initializer_list<std::pair<llvm::StringRef, Rule>> rules);
  Rule find(llvm::StringRef opname) const { return rules_.lookup(opname); }

 private:
  llvm::StringMap<Rule> rules_;
};

/// The opcodes that mean the same wherever they exist.
void define_shared_rules(Rules& rules);
/// Those that nothing compiles to C++.
void define_body_rules(Rules& rules);
// Each of these has what is new or different since the version before.
void define_311_rules(Rules& rules);
void define_312_rules(Rules& rules);
void define_313_rules(Rules& rules);
void define_314_rules(Rules& rules);
void define_315_rules(Rules& rules);

/// Walks a code object's opcodes, and collects what their rules write.
class Decoder {
 public:
  Decoder(const SourceModule& module, const Code& code);

  llvm::Expected<std::vector<Instruction>> run(const Rules& rules);

  // Reading.
  const Code& code() const { return code_; }
  bool is_at_frontend_stage() const { return module_.stage == ir::Stage::Frontend; }
  const RawInstruction& current() const { return code_.instructions[index_]; }
  const RawInstruction& previous() const { return code_.instructions[index_ - 1]; }
  const RawInstruction& next() const { return code_.instructions[index_ + 1]; }
  int argument() const { return current().argument; }
  bool flag(int mask) const { return (argument() & mask) != 0; }
  /// Makes the next opcode current, and part of this one: nothing can enter between the two.
  Decoder& fuse();

  // Writing. An operation gets the operands that its row requires, unless told how many.
  Decoder& act(Action action, int count = 0);
  Decoder& apply(ir::Opcode op);
  Decoder& apply(ir::Opcode op, int count);
  Decoder& raise(ir::Opcode op, int count);
  Decoder& local(Action action, int slot) { return act(action).number(slot); }
  Decoder& local(Action action) { return local(action, argument()); }
  Decoder& jump(Action action, int count = 0);
  Decoder& copy(int depth) { return act(Action::Copy, depth); }
  Decoder& swap(int depth) { return act(Action::Swap, depth); }
  Decoder& pop() { return act(Action::Pop); }
  Decoder& push_null() { return apply(ir::Opcode::Null); }
  Decoder& push_constant(int constant) { return apply(ir::Opcode::Constant).number(constant); }
  Decoder& push_none() { return push_constant(module_.none); }

  // These complete the instruction that was just written.
  Decoder& number(int64_t number);
  Decoder& text(llvm::StringRef text);
  /// Gives it the current opcode's name or constant.
  Decoder& named() { return number(current().constant); }

  /// Keeps the interpreter from taking over at this opcode.
  Decoder& forbid_entry();
  /// At the frontend stage this drops it, since the storage of the locals says it all.
  void end_prologue();
  /// Drops what was written so far, which left `depth` values on the stack.
  void start_generator(int depth);

  /// Gives up on the code object, which then keeps its bytecode.
  void refuse(llvm::StringRef reason) { refusal_ = reason; }

  // For an opcode that starts a handler.
  void remove_handler();
  void lower_handler_depth(int by);

 private:
  llvm::Error resolve_jumps();
  llvm::Error attach_handlers();
  void protect_jumps_back();
  llvm::Expected<int> index_at(int offset) const;

  const SourceModule& module_;
  const Code& code_;
  std::vector<ProtectedRange> ranges_;
  std::vector<Instruction> instructions_;
  llvm::DenseMap<int, int> index_at_offset_;
  size_t index_ = 0;
  int pending_resume_offset_ = -1;
  bool in_prologue_ = true;
  llvm::StringRef refusal_;
};

/// The argument of BINARY_OP that stands for `[]`, from 3.14 on.
constexpr int subscript_operator = 26;

// Steps that the rules of several versions have in common.

/// Applies the comparison with this place in `dis.cmp_op`.
void write_compare(Decoder& decoder, int comparison);
void write_binary(Decoder& decoder);
/// Applies `!s`, `!r` or `!a`, which count from 1.
void write_convert(Decoder& decoder, int conversion);
/// Replaces the code object, which the opcode before has loaded, with a function.
void write_make_function(Decoder& decoder);
/// Moves the value under a function into it. `flag` is one bit of MAKE_FUNCTION's argument.
void write_function_part(Decoder& decoder, int flag);
/// Calls what is under the positional and any keyword arguments, and drops the null under that.
void write_unpacked_call(Decoder& decoder, bool has_keywords);
/// The same where the null is above the callable.
void write_unpacked_call_over_null(Decoder& decoder, bool has_keywords);
/// `callee` is how far below the dict the function being called is.
void write_dict_merge(Decoder& decoder, int callee);
/// Pushes the class or builtin function that LOAD_COMMON_CONSTANT names.
void write_common_builtin(Decoder& decoder);
void write_super_attr(Decoder& decoder);
void write_jump_if(Decoder& decoder, bool truth);
void write_jump_if_none(Decoder& decoder, bool is_none);

}  // namespace py2cpp::frontend
