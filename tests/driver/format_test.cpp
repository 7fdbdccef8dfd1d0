// Formatting lays out code, and leaves the user's text alone.
#include "driver/format.h"

#include <gmock/gmock.h>

namespace py2cpp::driver {
namespace {

std::string words(const std::string& separator) {
  std::string text = "word";
  for (int i = 0; i < 40; ++i) text += separator + "word";
  return text;
}

TEST(Format, IndentsBlocks) {
  EXPECT_EQ(llvm::cantFail(format_cpp("int f(){\nint x=1;\nreturn x;\n}\n", false)),
            "int f() {\n  int x = 1;\n  return x;\n}\n");
}

TEST(Format, NeverBreaksCommentsOrLiterals) {
  const std::string code = "// " + words(" ") + "\nauto text = \"" + words(" ") + "\";\n";
  const std::string formatted = llvm::cantFail(format_cpp(code, false));
  EXPECT_THAT(formatted, testing::HasSubstr("// " + words(" ") + "\n"));
  EXPECT_THAT(formatted, testing::HasSubstr("\"" + words(" ") + "\""));
}

TEST(Format, WrapsLongLinesUnlessTheyAreNumbered) {
  const std::string code = "int x = " + words(" + ") + ";\n";
  EXPECT_NE(llvm::cantFail(format_cpp(code, false)), code);
  EXPECT_EQ(llvm::cantFail(format_cpp(code, true)), code);
}

}  // namespace
}  // namespace py2cpp::driver
