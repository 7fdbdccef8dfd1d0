// The caret stands under the fault, whatever comes before it on the line.
#include "driver/diagnostics.h"

#include <gtest/gtest.h>

namespace py2cpp::driver {
namespace {

std::string shown(const std::string& excerpt, int column, int end_column) {
  std::string text;
  llvm::raw_string_ostream out(text);
  print({Severity::Error, "m.py", 7, "bad", column, end_column, excerpt}, out);
  return text;
}

TEST(Diagnostic, UnderlinesARange) {
  EXPECT_EQ(shown("x = abc", 5, 8),
            "m.py:7:5: error: bad\n"
            "    7 | x = abc\n"
            "      |     ^~~\n");
}

TEST(Diagnostic, CountsTabsAndWideCharacters) {
  EXPECT_EQ(shown("\t名é ?", 5, 0),
            "m.py:7:5: error: bad\n"
            "    7 |         名é ?\n"
            "      |             ^\n");
}

TEST(Diagnostic, PointsJustPastTheEnd) {
  EXPECT_EQ(shown("if x", 90, 95),
            "m.py:7:90: error: bad\n"
            "    7 | if x\n"
            "      |     ^\n");
}

TEST(Diagnostic, KeepsControlCharactersFromTheTerminal) {
  EXPECT_EQ(shown("a\x1b[2J", 0, 0), "m.py:7: error: bad\n    7 | a [2J\n");
}

}  // namespace
}  // namespace py2cpp::driver
