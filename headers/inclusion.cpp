// Turns -D into #define, and gives a C header C's linkage.
#include "headers/inclusion.h"

#include "llvm/ADT/Twine.h"

namespace py2cpp::headers {
namespace {

std::string definitions(const std::vector<std::string>& macros, bool reserved) {
  std::string text;
  for (const llvm::StringRef macro : macros) {
    if (macro.starts_with('_') != reserved) continue;
    const auto [name, value] = macro.split('=');
    text += ("#define " + name + " " + (macro.contains('=') ? value : "1") + "\n").str();
  }
  return text;
}

}  // namespace

std::string Inclusion::first_lines() const { return definitions(macros, /*reserved=*/true); }

std::string Inclusion::last_lines() const {
  std::string lines = "#include \"" + path + "\"\n";
  if (is_c) lines = "#define restrict __restrict\nextern \"C\" {\n" + lines + "}\n";
  return definitions(macros, /*reserved=*/false) + lines;
}

}  // namespace py2cpp::headers
