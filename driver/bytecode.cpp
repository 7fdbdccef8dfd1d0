// Runs the back end's assembler under the target interpreter.
#include "driver/bytecode.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FormatVariadic.h>

#include <bit>
#include <cmath>

#include "driver/diagnostics.h"
#include "driver/process.h"

namespace py2cpp::driver {
namespace {

std::optional<int64_t> only_code_point(llvm::StringRef text) {
  std::wstring wide;
  if (!llvm::ConvertUTF8toWide(text, wide) || wide.size() != 1) return std::nullopt;
  return wide.front();
}

/// Nothing, unless the text is plainly a literal of the constant's type.
std::optional<int64_t> bits_in_text(const ir::Constant& constant) {
  const llvm::StringRef text = constant.text;
  if (constant.type.is(ir::Kind::Char))
    return only_code_point(constant.is_name ? text : text.trim("'\""));
  if (constant.type.is(ir::Kind::Bool) && (text == "True" || text == "False"))
    return text == "True";
  if (int64_t value = 0; constant.type.is(ir::Kind::Int) && !text.getAsInteger(10, value))
    return value;
  if (uint64_t value = 0; constant.type.is(ir::Kind::Word) && !text.getAsInteger(10, value))
    return static_cast<int64_t>(value);
  if (double value = 0;
      constant.type.is(ir::Kind::Float) && !text.getAsDouble(value) && !std::isnan(value))
    return std::bit_cast<int64_t>(value);
  return std::nullopt;
}

}  // namespace

std::vector<std::string> describe_ignored_values(const ir::Module& module) {
  std::vector<std::string> messages;
  for (auto [index, constant] : llvm::enumerate(module.constants)) {
    if (bits_in_text(constant).value_or(constant.bits) == constant.bits) continue;
    messages.push_back(llvm::formatv(
        "constant {0} is {1}: at the frontend stage its text counts, and not the value after it",
        index, constant.text));
  }
  return messages;
}

llvm::Expected<std::string> assemble(const ir::Module& module, const Interpreter& interpreter,
                                     const emit::bytecode::Options& options) {
  llvm::Expected<std::string> listing = emit::bytecode::make_listing(module, options);
  if (!listing) return listing;
  // -I and -S keep the current folder, the environment and site-packages out of its imports.
  llvm::Expected<std::string> file = run_program(
      {interpreter.executable, "-I", "-S", "-c", emit::bytecode::assembler_script()}, *listing);
  if (file) return file;
  return failure(llvm::StringRef(llvm::toString(file.takeError())).trim());
}

}  // namespace py2cpp::driver
