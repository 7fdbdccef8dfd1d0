// What the writers and the readers of the text and JSON forms agree on.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "ir/module.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::ir {

inline constexpr int format_version = 1;

/// By Stage, FunctionKind and Storage.
inline constexpr std::array<llvm::StringRef, 2> stage_keywords = {"frontend", "native"};
inline constexpr std::array<llvm::StringRef, 4> function_keywords = {
    "function", "generator", "coroutine", "async_generator"};
inline constexpr std::array<llvm::StringRef, 4> storage_keywords = {"plain", "shared", "cell",
                                                                    "free"};

inline llvm::StringRef keyword_of(Stage stage) {
  return stage_keywords[static_cast<size_t>(stage)];
}
inline llvm::StringRef keyword_of(FunctionKind kind) {
  return function_keywords[static_cast<size_t>(kind)];
}
inline llvm::StringRef keyword_of(Storage storage) {
  return storage_keywords[static_cast<size_t>(storage)];
}

/// A letter, a digit or an underscore, in ASCII.
inline bool is_word_character(char character) {
  return llvm::isAlnum(character) || character == '_';
}

/// The type of an operation that is written without one.
Type default_type(Opcode code);

/// The number of an operation that is written without one.
inline int64_t default_number(Opcode code) { return code == Opcode::Parameter ? -1 : 0; }
/// Whether the number is written: a zero that means something is.
bool shows_number(const Op& op);

/// What the 64 bits of an operation's number, or of a constant, stand for.
enum class Notation : uint8_t { Signed, Unsigned, Float };
Notation notation_of(const Op& op);
Notation notation_of(const Constant& constant);
/// The shortest spelling that reads back exactly. An infinity or a NaN is its bits, in hexadecimal.
std::string number_text(int64_t bits, Notation notation);

/// The id that each operation has in both forms. The values come first, in order, so that `%3` in
/// the text is 3 in JSON. A block's id is its place in the function.
llvm::DenseMap<const Op*, unsigned> written_ids(const Function& function);

}  // namespace py2cpp::ir
