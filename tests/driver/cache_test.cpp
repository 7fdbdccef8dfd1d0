// The cache builds each entry once, and never keeps a partial one.
#include "driver/cache.h"

#include <atomic>

#include "driver/diagnostics.h"
#include "driver/parallel.h"
#include "folder.h"

namespace py2cpp::driver {
namespace {

using CacheTest = FolderTest;

TEST_F(CacheTest, BuildsAnEntryOnceForAllWhoAsk) {
  const auto cache = llvm::cantFail(Cache::open({.folder = path("100% cache")}));
  std::atomic<int> builds = 0;
  llvm::cantFail(run_in_parallel(8, 32, [&](size_t) {
    const std::string entry = llvm::cantFail(cache->get("entry", [&](const std::string& output) {
      ++builds;
      return write_file(output, "whole");
    }));
    EXPECT_EQ(llvm::cantFail(read_file(entry)), "whole");
    return llvm::Error::success();
  }));
  EXPECT_EQ(builds, 1);
}

TEST_F(CacheTest, ForgetsABuildThatStoppedHalfWay) {
  const auto cache = llvm::cantFail(Cache::open({.folder = path("100% cache")}));
  auto first = cache->get("entry", [](const std::string& output) {
    llvm::cantFail(write_file(output, "ha"));
    return failure("stopped");
  });
  EXPECT_EQ(llvm::toString(first.takeError()), "stopped");

  auto second =
      cache->get("entry", [](const std::string& out) { return write_file(out, "whole"); });
  EXPECT_EQ(llvm::cantFail(read_file(llvm::cantFail(std::move(second)))), "whole");
}

TEST(Digest, DependsOnWhereThePartsEnd) {
  EXPECT_EQ(digest({"ab", "c"}), digest({"ab", "c"}));
  EXPECT_NE(digest({"ab", "c"}), digest({"a", "bc"}));
}

}  // namespace
}  // namespace py2cpp::driver
