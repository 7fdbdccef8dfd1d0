// Runs the inputs on which the fuzzers once failed, and the stored samples, as a fuzzer would.
#include <gtest/gtest.h>

#include <filesystem>

#include "fuzz/properties.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace py2cpp::ir {
namespace {

TEST(Fuzzing, FindsNothingInTheStoredInputs) {
  const std::filesystem::path tests = PY2CPP_SOURCE_DIR "/tests/ir";
  int count = 0;
  for (const char* name : {"fuzz/regressions", "format_1"}) {
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(tests / name)) {
      if (path.extension() != ".ir" && path.extension() != ".json") continue;
      const auto file =
          llvm::cantFail(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path.string())));
      const Form form = path.extension() == ".json" ? Form::Json : Form::Text;
      EXPECT_EQ(broken_property(file->getBuffer(), form), "") << path;
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace py2cpp::ir
