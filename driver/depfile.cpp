// Spells paths as Make and Ninja both read them.
#include "driver/depfile.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

#include "driver/diagnostics.h"
#include "driver/files.h"

namespace py2cpp::driver {
namespace {

std::string escaped_for_make(llvm::StringRef path) {
  std::string text;
  size_t backslashes = 0;
  for (const char character : absolute_path(path)) {
    // Before these, backslashes count in pairs.
    if (llvm::StringRef(" \t#:").contains(character)) text.append(backslashes + 1, '\\');
    if (character == '$') text += '$';
    text += character;
    backslashes = character == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

}  // namespace

llvm::Error write_depfile(llvm::StringRef path, llvm::ArrayRef<std::string> targets,
                          llvm::ArrayRef<std::string> prerequisites) {
  for (const std::string& name : llvm::concat<const std::string>(targets, prerequisites)) {
    if (!llvm::StringRef(absolute_path(name)).contains('\n')) continue;
    return failure("--depfile: Make cannot name '" + name + "', whose path has a line break");
  }
  std::string rule = llvm::join(llvm::map_range(targets, escaped_for_make), " ") + ":";
  const auto names = llvm::map_range(prerequisites, escaped_for_make);
  for (const std::string& name : std::set<std::string>(names.begin(), names.end())) {
    rule += " \\\n  " + name;
  }
  return write_file(path, rule + "\n");
}

}  // namespace py2cpp::driver
