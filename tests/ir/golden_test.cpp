// Runs the files in passes/. Each has a module, then a line `=== PASS...`, then the functions that
// those passes must make of it. PY2CPP_UPDATE_GOLDENS=1 rewrites that last part.
#include <gtest/gtest.h>

#include <filesystem>

#include "ir/parser.h"
#include "ir/pipeline.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace py2cpp::ir {
namespace {

const std::filesystem::path folder = PY2CPP_SOURCE_DIR "/tests/ir/passes";

std::vector<std::string> golden_names() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() == ".ir") names.push_back(file.path().stem());
  }
  llvm::sort(names);
  return names;
}

struct Golden {
  explicit Golden(const std::string& name) : path(folder / (name + ".ir")) {
    const auto file = llvm::cantFail(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
    const auto [before, after] = file->getBuffer().split("=== ");
    input = before;
    passes = after.split('\n').first;
    expected = after.split('\n').second;
  }

  llvm::Error rewrite(llvm::StringRef output) const {
    return llvm::writeToOutput(path, [&](llvm::raw_ostream& out) {
      out << input << "=== " << passes << '\n' << output;
      return llvm::Error::success();
    });
  }

  std::string path;
  std::string input;
  std::string passes;
  std::string expected;
};

llvm::Error run_pass(llvm::StringRef name, Module& module) {
  const Pass* pass = find_pass(name);
  if (!pass) return llvm::createStringError("there is no pass '" + name + "'");
  pass->run(module);
  return verify(module);
}

llvm::Expected<std::string> output_of(const Golden& golden) {
  std::unique_ptr<Module> module;
  if (llvm::Error error = parse(golden.input).moveInto(module)) return error;
  if (llvm::Error error = verify(*module)) return error;
  for (llvm::StringRef name : llvm::split(golden.passes, ' ')) {
    if (llvm::Error error = run_pass(name, *module)) return error;
  }
  std::string output;
  for (const auto& function : module->functions) output += '\n' + print(*function, *module);
  return output;
}

class GoldenFile : public ::testing::TestWithParam<std::string> {};

TEST_P(GoldenFile, HasWhatItsPassesGive) {
  const Golden golden(GetParam());
  llvm::Expected<std::string> output = output_of(golden);
  ASSERT_TRUE(!!output) << golden.path << ':' << llvm::toString(output.takeError());
  if (llvm::sys::Process::GetEnv("PY2CPP_UPDATE_GOLDENS") == "1") {
    EXPECT_EQ(llvm::toString(golden.rewrite(*output)), "");
  } else {
    EXPECT_EQ(*output, golden.expected) << "If that is intended, run scripts/test --update-goldens";
  }
}

INSTANTIATE_TEST_SUITE_P(Passes, GoldenFile, ::testing::ValuesIn(golden_names()),
                         [](const auto& test) { return test.param; });

TEST(Passes, EachHasAGoldenFile) {
  llvm::StringSet<> covered;
  for (const std::string& name : golden_names()) {
    const Golden golden(name);
    for (llvm::StringRef pass : llvm::split(golden.passes, ' ')) covered.insert(pass);
  }
  for (const Pass& pass : all_passes()) EXPECT_TRUE(covered.contains(pass.name)) << pass.name.str();
}

}  // namespace
}  // namespace py2cpp::ir
