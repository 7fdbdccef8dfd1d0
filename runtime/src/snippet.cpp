// Builds and keeps the functions that snippets run as.
#include "snippet.h"

#include <map>
#include <string>

#include "support.h"

namespace py2cpp::runtime::support {
namespace {

constexpr int max_operands = 5;

void encode(std::string& bytes, Instruction instruction) {
  if (instruction.argument > UINT8_MAX) encode(bytes, {EXTENDED_ARG, instruction.argument >> 8});
  bytes += static_cast<char>(instruction.opcode);
  bytes += static_cast<char>(instruction.argument);
}

std::string assemble(std::initializer_list<Instruction> instructions, int operand_count) {
  std::string bytes;
  for (int slot = 0; slot < operand_count; ++slot) encode(bytes, {LOAD_FAST, slot});
  for (const Instruction instruction : instructions) encode(bytes, instruction);
  encode(bytes, {RETURN_VALUE});
  return bytes;
}

/// No instruction pushes more than one value, except for those that a BUILD_TUPLE then gathers.
int stack_size(std::initializer_list<Instruction> instructions) {
  int size = max_operands;
  for (const auto [opcode, argument] : instructions) size += opcode == BUILD_TUPLE ? argument : 1;
  return size;
}

Object make_code(const std::string& bytes, int stack_size, int operand_count, Object name) {
  const Owned parts(Py_BuildValue("y#(sssss)N()sy", bytes.data(), std::ssize(bytes), "a", "b", "c",
                                  "d", "e", name ? PyTuple_Pack(1, name) : PyTuple_New(0),
                                  "<py2cpp>", ""));
  if (!parts) return null;
  Object* part = layout::tuple_items(parts);
  Object empty = part[3];
  Object title = part[4];
  Object no_table = part[5];
#if PY_VERSION_HEX < 0x030C0000
  constexpr auto new_code = PyCode_New;
#else
  constexpr auto new_code = PyUnstable_Code_New;
#endif
  return reinterpret_cast<Object>(
      new_code(operand_count, 0, max_operands, stack_size, CO_OPTIMIZED | CO_NEWLOCALS, part[0],
               empty, part[2], part[1], empty, empty, title, title, title, 1, no_table, no_table));
}

Object make_function(Object code) {
  const Owned globals(Py_BuildValue("{sO}", "__builtins__", PyEval_GetBuiltins()));
  return globals ? PyFunction_New(code, globals) : null;
}

}  // namespace

Object run_snippet(std::initializer_list<Instruction> instructions, Objects operands, Object name) {
  static auto& functions = *new std::map<std::pair<Object, std::string>, Object>;
  const int operand_count = static_cast<int>(operands.size());
  const std::string bytes = assemble(instructions, operand_count);
  Object& function = functions[{name, bytes}];
  if (!function) {
    const Owned code(make_code(bytes, stack_size(instructions), operand_count, name));
    function = code ? make_function(code) : null;
    if (!function) return null;
  }
  return PyObject_Vectorcall(function, operands.begin(), operands.size(), null);
}

}  // namespace py2cpp::runtime::support
