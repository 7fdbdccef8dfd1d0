// The only ways in which a user's text gets into C++: as a literal, a comment or an identifier.
#pragma once

#include <cstdint>
#include <string>

#include "llvm/ADT/StringRef.h"

namespace py2cpp::emit {

std::string string_literal(llvm::StringRef bytes);
std::string float_literal(double value);
std::string char_literal(uint32_t code_point);

/// Safe to put after `//`, and not very long.
std::string comment_text(llvm::StringRef utf8);

/// ASCII letters, digits and single underscores, starting with a letter.
std::string identifier_from(llvm::StringRef utf8);

/// RFC 3492, with `_` for the hyphen, as in the name of an extension's PyInitU_ function.
std::string punycode(llvm::StringRef utf8);

}  // namespace py2cpp::emit
