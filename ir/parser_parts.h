// The parts of the text parser that its files share.
#pragma once

#include <optional>

#include "ir/function.h"
#include "ir/scanner.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir::parser {

/// Calls `parse_item` for each of one or more items with commas between them.
void parse_list(Scanner& in, llvm::function_ref<void()> parse_item);

/// The enumerator whose keyword comes next, if one does.
template <typename Enum>
std::optional<Enum> accept_keyword(Scanner& in, llvm::ArrayRef<llvm::StringRef> keywords) {
  for (auto [index, keyword] : llvm::enumerate(keywords)) {
    if (in.accept(keyword)) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

Type parse_type_after(Scanner& in, llvm::StringRef sign, Type otherwise);
inline Type parse_hint(Scanner& in) { return parse_type_after(in, "~", Kind::Never); }

/// From the function's name to its closing brace.
void parse_function(Scanner& in, Function& function);

}  // namespace py2cpp::ir::parser
