// Operators, attributes, calls, and the making of containers, strings and functions.
#include <array>

#include "emit/bytecode/selector.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit::bytecode {
namespace {

using ir::Opcode;
using llvm::StringRef;

constexpr int64_t subscript = 26;  // An argument of BINARY_OP.

/// In the order of BINARY_OP's arguments.
constexpr StringRef binary_operators[] = {"add",
                                          "bit_and",
                                          "floor_div",
                                          "lshift",
                                          "matmul",
                                          "mul",
                                          "mod",
                                          "bit_or",
                                          "pow",
                                          "rshift",
                                          "sub",
                                          "true_div",
                                          "bit_xor",
                                          "inplace_add",
                                          "inplace_bit_and",
                                          "inplace_floor_div",
                                          "inplace_lshift",
                                          "inplace_matmul",
                                          "inplace_mul",
                                          "inplace_mod",
                                          "inplace_bit_or",
                                          "inplace_pow",
                                          "inplace_rshift",
                                          "inplace_sub",
                                          "inplace_true_div",
                                          "inplace_bit_xor"};

/// In the order of their bits in MAKE_FUNCTION's argument.
constexpr StringRef function_parts[] = {"defaults", "keyword_defaults", "annotations", "closure",
                                        "annotate"};

/// What became an intrinsic in 3.12.
Instruction formerly(StringRef opname, int intrinsic, int minor) {
  return minor >= 12 ? Instruction{"CALL_INTRINSIC_1", intrinsic} : Instruction{opname};
}

/// From 3.12 the low bits say which outcomes make it true: unordered, less, greater, equal.
int64_t comparison_argument(int64_t comparison, int minor) {
  constexpr std::array outcomes = {0b0010, 0b1010, 0b1000, 0b0111, 0b0100, 0b1100};
  if (minor < 12) return comparison;
  return comparison << (minor == 12 ? 4 : 5) | outcomes.at(comparison);
}

}  // namespace

bool Selector::select_operator(const Op* op) {
  const int minor = module_.python_minor;
  switch (op->code) {
    case Opcode::Binary:
      begin().write("BINARY_OP", choice(op, binary_operators));
      return true;
    case Opcode::Compare:
      begin().write("COMPARE_OP",
                    comparison_argument(choice(op, {"lt", "le", "eq", "ne", "gt", "ge"}), minor));
      return true;
    case Opcode::Unary: {
      const Instruction forms[] = {
          {"UNARY_NEGATIVE"}, {"UNARY_INVERT"}, formerly("UNARY_POSITIVE", 5, minor)};
      begin().step().code = {forms[choice(op, {"neg", "invert", "pos"})]};
      return true;
    }
    case Opcode::Truth:
      since(13) ? begin().write("TO_BOOL") : begin().write("UNARY_NOT").write("UNARY_NOT");
      return true;
    case Opcode::IsNone:
      begin().write("LOAD_CONST", tables_.none()).write("IS_OP");
      return true;
    case Opcode::BoolLiteral:
      begin({filler, filler}).write("IS_OP", op->number == 0 ? 1 : 0);
      return true;
    case Opcode::GetAttr:
      begin().write("LOAD_ATTR", name_of(op) << (since(12) ? 1 : 0));
      return true;
    case Opcode::LoadMethod: {
      const int64_t name = name_of(op);
      since(12) ? begin().write("LOAD_ATTR", name << 1 | 1) : begin().write("LOAD_METHOD", name);
      return true;
    }
    case Opcode::SuperAttr:
      begin().write("LOAD_SUPER_ATTR",
                    name_of(op) << 2 | choice(op, {"implicit_super", "explicit_super"}) << 1);
      return true;
    case Opcode::GetItem:
      begin().write_subscript();
      return true;
    case Opcode::GetSlice:
    case Opcode::SetSlice:
      use_slice(op);
      return true;
    case Opcode::Call:
    case Opcode::CallMethod:
    case Opcode::CallKeywords:
    case Opcode::CallMethodKeywords:
      call(op);
      return true;
    case Opcode::CallUnpacked:
      call_unpacked(op);
      return op->operands.size() <= 3;
    case Opcode::Intrinsic:
      begin().write(op->operands.size() == 1 ? "CALL_INTRINSIC_1" : "CALL_INTRINSIC_2", op->number);
      return op->operands.size() <= 2;
    default:
      return false;
  }
}

bool Selector::select_builder(const Op* op) {
  const int64_t count = std::ssize(op->operands);
  switch (op->code) {
    case Opcode::BuildDict:
      begin().write("BUILD_MAP", count / 2);
      return count % 2 == 0;
    case Opcode::BuildKeyedDict:
      begin().write("BUILD_CONST_KEY_MAP", count - 1);
      return count > 0;
    case Opcode::DictMerge: {
      // To word its errors, it looks for the callee where a call would have it.
      const Entries operands = operands_of(op);
      Entries inputs(since(13) ? 3 : 2, operands[2]);
      inputs.append({operands[1], operands[0]});
      begin(inputs).write("DICT_MERGE", 1).leave(inputs.size() - 1);
      return true;
    }
    case Opcode::ListToTuple:
      begin().step().code = {formerly("LIST_TO_TUPLE", 6, module_.python_minor)};
      return true;
    case Opcode::WrapAsyncYield:
      begin().step().code = {formerly("ASYNC_GEN_WRAP", 4, module_.python_minor)};
      return true;
    case Opcode::BuildInterpolation:
      begin().write("BUILD_INTERPOLATION", op->number << 2 | count);
      return count <= 3;
    case Opcode::Convert:
    case Opcode::Format:
      format(op);
      return count <= 2;
    case Opcode::MakeFunction:
      make_function(op);
      return true;
    case Opcode::SetFunctionPart:
      return op->operands[1]->is(Opcode::MakeFunction);  // Which has done it.
    default:
      return false;
  }
}

void Selector::write_subscript() {
  since(14) ? write("BINARY_OP", subscript) : write("BINARY_SUBSCR");
}

// The two forms release their operands in different orders.
void Selector::use_slice(const Op* op) {
  const bool loads = op->is(Opcode::GetSlice);
  const Op* stride = op->operands.back();
  begin();
  if (since(12) && stride->is(Opcode::Constant) && stride->number == module_.none) {
    step().inputs.pop_back();
    write(loads ? "BINARY_SLICE" : "STORE_SLICE");
    return;
  }
  write("BUILD_SLICE", 3);
  if (loads) return write_subscript();
  write("STORE_SUBSCR");
}

void Selector::call(const Op* op) {
  const bool is_method = op->is(Opcode::CallMethod, Opcode::CallMethodKeywords);
  const Op* callee = op->operands[0];
  Entries inputs = entries_of(callee);
  if (!is_method && !callee->is(Opcode::LoadSpecial)) {
    inputs = {entry_of(callee)};
    inputs.insert(since(13) ? inputs.end() : inputs.begin(), null_entry);
  }
  // A method's entries include its receiver.
  const auto arguments = llvm::ArrayRef(op->operands).drop_front(is_method ? 2 : 1);
  for (const Op* argument : arguments) inputs.push_back(entry_of(argument));
  begin(inputs);

  if (op->is(Opcode::Call, Opcode::CallMethod)) return write_call(std::ssize(arguments));
  write(since(13) ? "LOAD_CONST" : "KW_NAMES", tables_.constants[op->number]);
  if (!since(13)) return write_call(std::ssize(arguments));
  write("CALL_KW", std::ssize(arguments));
}

void Selector::write_call(int64_t argument_count) {
  if (!since(12)) write("PRECALL", argument_count);
  write("CALL", argument_count);
}

void Selector::call_unpacked(const Op* op) {
  const bool has_keywords = op->operands.size() == 3;
  Entries inputs = operands_of(op);
  inputs.insert(inputs.begin() + (since(13) ? 1 : 0), null_entry);
  begin(inputs);
  if (since(14) && !has_keywords) write("PUSH_NULL");
  write("CALL_FUNCTION_EX", has_keywords && !since(14) ? 1 : 0);
}

// Before 3.13 a function gets its parts only as it is made.
void Selector::make_function(const Op* op) {
  std::array<const Op*, std::size(function_parts)> parts = {};
  for (const Op* user : users_.of(op)) {
    if (!user->is(Opcode::SetFunctionPart) || user->operands[1] != op) continue;
    parts.at(choice(user, function_parts)) = user->operands[0];
  }
  Entries inputs;
  llvm::SmallVector<int64_t> flags;
  for (auto [bit, part] : llvm::enumerate(parts)) {
    if (!part) continue;
    inputs.push_back(entry_of(part));
    flags.push_back(1 << bit);
  }
  begin(inputs).write("LOAD_CONST", tables_.constants[op->number]).write("MAKE_FUNCTION");
  for (const int64_t flag : llvm::reverse(flags)) {
    if (since(13)) {
      write("SET_FUNCTION_ATTRIBUTE", flag);
    } else {
      step().code.back().argument |= flag;
    }
  }
  if (!has_hooks_) return;
  write("LOAD_CONST", tables_.constants[Tables::hook]).write("SWAP", 2).write_call(0);
}

void Selector::format(const Op* op) {
  const int64_t conversion = op->is(Opcode::Convert) ? 1 + choice(op, {"str", "repr", "ascii"}) : 0;
  if (since(13)) {
    begin().write(op->operands.size() == 2 ? "FORMAT_WITH_SPEC"
                  : conversion             ? "CONVERT_VALUE"
                                           : "FORMAT_SIMPLE",
                  conversion);
    return;
  }
  // One instruction converts and then formats, and formatting twice would show in a subclass of
  // str.
  const Entry value = entry_of(op->operands[0]);
  if (conversion && next()->is(Opcode::Format) && next()->operands[0] == op) op = fuse();
  const bool has_format = op->operands.size() == 2;
  begin(has_format ? Entries{value, entry_of(op->operands[1])} : Entries{value});
  write("FORMAT_VALUE", conversion | (has_format ? 4 : 0));
}

}  // namespace py2cpp::emit::bytecode
