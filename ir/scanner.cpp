// Reads the tokens of IR text. Line ends count as tokens; spaces and `;` comments do not.
#include "ir/scanner.h"

#include <bit>
#include <charconv>

#include "ir/reading.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace py2cpp::ir {

Scanner::Scanner(llvm::StringRef text) : text_(text), rest_(text) {
  advance(0);
  skip_blank_lines();
}

void Scanner::advance(size_t length) {
  rest_ = rest_.substr(length).ltrim(" \t\r");
  if (at(';')) rest_ = rest_.substr(rest_.find('\n'));
}

void Scanner::skip_blank_lines() {
  while (at('\n')) advance(1);
}

bool Scanner::at_digit() const { return !at_end() && llvm::isDigit(rest_.front()); }

llvm::StringRef Scanner::peek_word() const { return rest_.take_while(is_word_character); }

bool Scanner::accept(llvm::StringRef token) {
  const bool found =
      is_word_character(token.front()) ? peek_word() == token : rest_.starts_with(token);
  if (found) advance(token.size());
  return found;
}

void Scanner::expect(llvm::StringRef token) {
  if (!accept(token)) fail("expected '" + token + "'");
}

void Scanner::expect_line_end() {
  if (!at_end() && !at('\n')) fail("expected the end of the line");
  skip_blank_lines();
}

llvm::StringRef Scanner::word(llvm::StringRef what) {
  const llvm::StringRef result = peek_word();
  if (result.empty()) fail("expected " + what);
  advance(result.size());
  return result;
}

std::string Scanner::string() {
  std::string result;
  const char* start = location();
  if (!rest_.consume_front("\"")) fail("expected a string");
  while (!at_end() && !at('"') && !at('\n')) {
    if (!rest_.consume_front("\\") || at('\\') || at('"')) {
      result += rest_.front();
      rest_ = rest_.drop_front();
    } else if (uint8_t byte = 0; rest_.size() >= 2 && !rest_.take_front(2).getAsInteger(16, byte)) {
      result += static_cast<char>(byte);
      rest_ = rest_.drop_front(2);
    } else {
      fail("expected a quote, a backslash or two hexadecimal digits");
    }
  }
  if (!accept("\"")) fail_at(start, "the string has no end");
  if (!llvm::json::isUTF8(result)) fail_at(start, "the string is not valid UTF-8");
  return result;
}

template <typename Number>
bool Scanner::read_number(Number& number) {
  auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
  if (error != std::errc()) return false;
  advance(end - rest_.begin());
  return true;
}

int Scanner::integer() {
  int result = 0;
  if (!read_number(result)) fail("expected a 32-bit integer");
  return result;
}

int64_t Scanner::bits() {
  if (int64_t result = 0; read_number(result)) return result;
  if (uint64_t result = 0; read_number(result)) return static_cast<int64_t>(result);
  fail("expected a 64-bit integer");
  return 0;
}

int64_t Scanner::float_bits() {
  const llvm::StringRef token = peek_word();
  if (uint64_t result = 0; token.starts_with("0x") && !token.getAsInteger(0, result)) {
    advance(token.size());
    return static_cast<int64_t>(result);
  }
  double result = 0;
  if (!read_number(result)) fail("expected a number");
  return std::bit_cast<int64_t>(result);
}

void Scanner::fail_at(const char* location, const llvm::Twine& message) {
  if (!fault_.empty()) return;
  fault_ = line_and_column(text_, location - text_.data()) + ": " + message.str();
  rest_ = text_.substr(text_.size());
}

llvm::Error Scanner::error() const {
  return fault_.empty() ? llvm::Error::success() : llvm::createStringError(fault_);
}

}  // namespace py2cpp::ir
