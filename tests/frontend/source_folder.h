// A temporary folder of Python sources, for the tests that run the probe.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "frontend/probe.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

namespace py2cpp::frontend {

/// The environment variable PY2CPP_TEST_PYTHON chooses another interpreter than the build's.
inline std::string test_python() {
  const char* chosen = std::getenv("PY2CPP_TEST_PYTHON");
  return chosen ? chosen : PY2CPP_TEST_PYTHON;
}

class SourceFolder : public testing::Test {
 protected:
  void SetUp() override {
    llvm::SmallString<128> created;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("py2cpp test", created));
    folder = created.str().str();
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::string write(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = folder / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
    return path;
  }

  static SourceModule must_probe(const std::string& path, llvm::ArrayRef<std::string> roots = {}) {
    llvm::Expected<SourceModule> source = probe(test_python(), path, roots);
    if (!source) throw std::runtime_error(llvm::toString(source.takeError()));
    return std::move(*source);
  }

  SourceModule probe_text(const std::string& text) const {
    return must_probe(write("module.py", text));
  }

  std::filesystem::path folder;
};

inline size_t index_of_code(const SourceModule& source, const std::string& name) {
  for (auto [index, code] : llvm::enumerate(source.codes)) {
    if (code.name == name) return index;
  }
  throw std::runtime_error("no code is named " + name);
}

}  // namespace py2cpp::frontend
