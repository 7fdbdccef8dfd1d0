// Escaping and transliteration.
#include "emit/text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <set>
#include <vector>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

namespace py2cpp::emit {
namespace {

constexpr size_t longest_comment = 160;
constexpr size_t longest_identifier = 60;
constexpr uint32_t first_non_ascii = 128;

std::wstring code_points(llvm::StringRef utf8) {
  std::wstring wide;
  llvm::ConvertUTF8toWide(utf8, wide);
  return wide;
}

bool is_ascii(uint32_t code_point) { return code_point < first_non_ascii; }

/// Writes the variable-length numbers of Punycode. The constants are the standard's.
class DeltaWriter {
 public:
  explicit DeltaWriter(std::string& out) : out_(out) {}

  void write(size_t delta, size_t written_so_far) {
    size_t rest = delta;
    for (size_t k = 36;; k += 36) {
      size_t threshold = k <= bias_ ? 1 : std::min<size_t>(k - bias_, 26);
      if (rest < threshold) break;
      digit(threshold + (rest - threshold) % (36 - threshold));
      rest = (rest - threshold) / (36 - threshold);
    }
    digit(rest);
    adapt(delta / std::exchange(damping_, 2), written_so_far + 1);
  }

 private:
  void digit(size_t value) { out_ += "abcdefghijklmnopqrstuvwxyz0123456789"[value]; }

  void adapt(size_t delta, size_t count) {
    delta += delta / count;
    for (bias_ = 0; delta > 455; bias_ += 36) delta /= 35;
    bias_ += 36 * delta / (delta + 38);
  }

  std::string& out_;
  size_t bias_ = 72;
  size_t damping_ = 700;
};

}  // namespace

std::string string_literal(llvm::StringRef bytes) {
  std::string literal = "\"";
  llvm::raw_string_ostream out(literal);
  for (unsigned char byte : bytes) {
    if (llvm::isPrint(static_cast<char>(byte)) && byte != '"' && byte != '\\' && byte != '?') {
      out << byte;
    } else {
      out << llvm::format("\\%03o", byte);
    }
  }
  return literal + '"';
}

std::string float_literal(double value) {
  if (std::isinf(value)) return value < 0 ? "-HUGE_VAL" : "HUGE_VAL";
  std::array<char, 32> buffer{};
  std::string text(buffer.begin(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string char_literal(uint32_t code_point) {
  auto character = static_cast<char>(code_point);
  if (is_ascii(code_point) && llvm::isPrint(character)) {
    return std::string(character == '\'' || character == '\\' ? "U'\\" : "U'") + character + '\'';
  }
  return "char32_t{0x" + llvm::utohexstr(code_point) + '}';
}

std::string comment_text(llvm::StringRef utf8) {
  std::wstring wide = code_points(utf8.trim());
  if (wide.size() > longest_comment) wide.replace(longest_comment, std::wstring::npos, L"...");
  for (wchar_t& code_point : wide) {
    if (!llvm::sys::unicode::isPrintable(code_point) ||
        llvm::sys::unicode::isFormatting(code_point)) {
      code_point = L' ';
    }
  }
  std::string text;
  llvm::convertWideToUTF8(wide, text);
  // A backslash at the end would carry the comment on to the next line.
  return llvm::StringRef(text).rtrim("\\ ").str();
}

std::string identifier_from(llvm::StringRef utf8) {
  std::string name;
  for (uint32_t code_point : code_points(utf8)) {
    if (!is_ascii(code_point)) {
      name += 'u' + llvm::utohexstr(code_point, /*LowerCase=*/true);
    } else if (llvm::isAlnum(static_cast<char>(code_point))) {
      name += static_cast<char>(code_point);
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  name = llvm::StringRef(name).take_front(longest_identifier).rtrim('_').str();
  if (name.empty()) return "unnamed";
  return llvm::isDigit(name.front()) ? "argument" + name : name;
}

std::string punycode(llvm::StringRef utf8) {
  std::wstring wide = code_points(utf8);
  std::string encoded;
  std::set<uint32_t> others;
  for (uint32_t code_point : wide) {
    if (is_ascii(code_point)) encoded += static_cast<char>(code_point);
    if (!is_ascii(code_point)) others.insert(code_point);
  }
  size_t written = encoded.size();
  if (written > 0) encoded += '_';

  DeltaWriter writer(encoded);
  uint32_t reached = first_non_ascii;
  size_t delta = 0;
  for (uint32_t next : others) {
    delta += (next - reached) * (written + 1);
    for (uint32_t code_point : wide) {
      if (code_point < next) ++delta;
      if (code_point == next) writer.write(std::exchange(delta, 0), written++);
    }
    ++delta;
    reached = next + 1;
  }
  return encoded;
}

}  // namespace py2cpp::emit
