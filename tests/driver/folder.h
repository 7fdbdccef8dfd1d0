// A test fixture with a folder of its own.
#pragma once

#include <gmock/gmock.h>
#include <llvm/Support/FileSystem.h>

#include "driver/files.h"

namespace py2cpp::driver {

class FolderTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("py2cpp", root_)); }
  void TearDown() override { EXPECT_FALSE(llvm::sys::fs::remove_directories(root_)); }

  std::string path(llvm::StringRef name) const { return absolute_path(join_path(root_, name)); }

 private:
  llvm::SmallString<128> root_;
};

}  // namespace py2cpp::driver
