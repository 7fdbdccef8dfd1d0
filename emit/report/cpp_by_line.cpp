// Cuts the C++ at the comments that quote the source, so the page shows just what the file has.
#include "emit/report/cpp_by_line.h"

#include <vector>

#include "emit/report/advice.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::emit::report {
namespace {

size_t indent_of(llvm::StringRef text) { return text.size() - text.ltrim().size(); }

/// From `// 12: x = 1`, or else 0.
int quoted_line(llvm::StringRef text) {
  int line = 0;
  text = text.ltrim();
  return text.consume_front("// ") && !text.consumeInteger(10, line) && text.starts_with(':') ? line
                                                                                              : 0;
}

/// From `// name, at line 12.`, or else 0.
int opened_line(llvm::StringRef text) {
  int line = 0;
  const bool is_opening = text.starts_with("// ") && text.consume_back(".") &&
                          !text.rsplit(", at line ").second.getAsInteger(10, line);
  return is_opening ? line : 0;
}

void append_piece(llvm::ArrayRef<llvm::StringRef> piece, std::string& out) {
  if (!out.empty()) out += "\n// ...\n";
  size_t margin = indent_of(piece.front());
  for (llvm::StringRef text : piece) margin = std::min(margin, indent_of(text));
  out +=
      llvm::join(llvm::map_range(piece, [&](auto text) { return text.drop_front(margin); }), "\n");
}

}  // namespace

std::map<int, std::string> cpp_by_line(const ir::Module& module, llvm::StringRef cpp) {
  std::map<int, std::string> pieces;
  std::vector<llvm::StringRef> piece;
  int line = 0;
  auto move_to = [&](int next) {
    if (!piece.empty()) append_piece(piece, pieces[line]);
    piece.clear();
    line = next;
  };
  for (llvm::StringRef text : llvm::split(cpp, '\n')) {
    if (line == 0) {
      line = header_line(module, opened_line(text));
    } else if (text == "}") {
      move_to(0);
    } else if (const int next = quoted_line(text)) {
      if (next != line) move_to(next);
    } else if (text.ltrim().starts_with('}') &&
               (piece.empty() || indent_of(text) < indent_of(piece.front()))) {
      move_to(line);  // It closes the block of an earlier line.
    } else if (!text.empty()) {
      piece.push_back(text);
    }
  }
  return pieces;
}

}  // namespace py2cpp::emit::report
