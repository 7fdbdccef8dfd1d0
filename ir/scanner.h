// Reads the tokens of IR text.
#pragma once

#include <cstdint>
#include <string>

#include "ir/text_format.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace py2cpp::ir {

/// The first fault is kept and ends the input, so a parser need only check for one when it is done.
class Scanner {
 public:
  explicit Scanner(llvm::StringRef text);

  /// Where the next token starts.
  const char* location() const { return rest_.data(); }
  bool at_end() const { return rest_.empty(); }
  bool at(char first) const { return rest_.starts_with(first); }
  bool at_digit() const;
  /// The next token if it is made of letters, digits and underscores, and otherwise nothing.
  llvm::StringRef peek_word() const;

  /// Takes a keyword or a piece of punctuation, if that comes next.
  bool accept(llvm::StringRef token);
  void expect(llvm::StringRef token);
  /// Also skips blank lines and comments.
  void expect_line_end();

  /// `what` describes the word, for the message if there is none.
  llvm::StringRef word(llvm::StringRef what);
  std::string string();
  int integer();
  int64_t number(Notation notation) { return notation == Notation::Float ? float_bits() : bits(); }

  void fail(const llvm::Twine& message) { fail_at(location(), message); }
  void fail_at(const char* location, const llvm::Twine& message);
  /// Such as "3:14: expected a type".
  llvm::Error error() const;

 private:
  void advance(size_t length);
  void skip_blank_lines();
  /// Any signed or unsigned 64-bit integer.
  int64_t bits();
  /// The bits of a decimal number, or the bits themselves in hexadecimal.
  int64_t float_bits();
  template <typename Number>
  bool read_number(Number& number);

  llvm::StringRef text_;
  llvm::StringRef rest_;
  std::string fault_;
};

}  // namespace py2cpp::ir
