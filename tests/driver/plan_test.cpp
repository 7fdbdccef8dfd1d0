// How inputs become named modules and copied files.
#include "driver/plan.h"

#include "folder.h"

namespace py2cpp::driver {
namespace {

using testing::ElementsAre;
using testing::Field;

class PlanTest : public FolderTest {
 protected:
  Plan plan(llvm::StringRef input, llvm::ArrayRef<llvm::StringRef> files, Options options = {}) {
    for (const llvm::StringRef file : files) llvm::cantFail(write_file(path(file), ""));
    options.inputs = {join_path(path(""), input)};
    if (options.output_folder.empty()) options.output_folder = "out";
    return llvm::cantFail(make_plan(options));
  }
};

auto unit(const std::string& name, const std::string& output_stem) {
  return testing::AllOf(Field(&Unit::name, name), Field(&Unit::output_stem, output_stem));
}

TEST_F(PlanTest, NamesAPackagesModules) {
  const Plan result =
      plan("p/", {"p/__init__.py", "p/__main__.py", "p/a.py", "p/b/__init__.py", "p/space/c.py"});
  EXPECT_THAT(result.units,
              ElementsAre(unit("p", "out/p/__init__"), unit("p.a", "out/p/a"),
                          unit("p.b", "out/p/b/__init__"), unit("p.space.c", "out/p/space/c")));
  EXPECT_THAT(result.units, testing::Each(Field(&Unit::import_roots, ElementsAre(path("")))));
}

TEST_F(PlanTest, TakesAHeaderOnlyIfItIsNamed) {
  const Plan lone = plan("shapes.hpp", {"shapes.hpp"});
  EXPECT_TRUE(lone.units.empty());
  EXPECT_THAT(lone.headers, ElementsAre(unit("shapes", "out/shapes")));
  EXPECT_TRUE(plan("p", {"p/a.py", "p/b.h"}).headers.empty());
}

TEST_F(PlanTest, CopiesEverythingButBytecodeCaches) {
  const Plan result = plan("p", {"p/.hidden", "p/__pycache__/a.pyc", "p/a.py", "p/data/x.txt"});
  EXPECT_THAT(result.copies,
              ElementsAre(Field(&Copy::to, "out/p/.hidden"), Field(&Copy::to, "out/p/a.py"),
                          Field(&Copy::to, "out/p/data/x.txt")));
}

TEST_F(PlanTest, LeavesOutAnOutputFolderInsideThePackage) {
  const Plan result = plan("p", {"p/a.py", "p/out/p/a.py"}, {.output_folder = path("p/out")});
  EXPECT_THAT(result.units, ElementsAre(Field(&Unit::name, "p.a")));
}

TEST_F(PlanTest, CopiesNothingOntoItself) {
  const Plan result = plan("p", {"p/a.py"}, {.output_folder = path("")});
  EXPECT_THAT(result.units, ElementsAre(unit("p.a", path("p/a"))));
  EXPECT_TRUE(result.copies.empty());
}

TEST_F(PlanTest, WarnsOfFilesThatCannotBeModules) {
  const Plan result = plan("p", {"p/0001.py", "p/a.b.py", "p/some-data/c.py"});
  EXPECT_TRUE(result.units.empty());
  EXPECT_EQ(result.warnings.size(), 3U);
  EXPECT_EQ(result.copies.size(), 3U);
}

TEST_F(PlanTest, ExcludesByNameFolderOrPath) {
  const Plan result =
      plan("p", {"p/a.py", "p/b.py", "p/c/a.py", "p/c/x_test.py", "p/contests.py", "p/tests/d.py"},
           {.excludes = {"p/a.py", "*_test.py", "tests/"}});
  EXPECT_THAT(result.units, ElementsAre(Field(&Unit::name, "p.b"), Field(&Unit::name, "p.c.a"),
                                        Field(&Unit::name, "p.contests")));
}

TEST_F(PlanTest, DoesNotExcludeAPackageForWhereItLies) {
  const Plan result =
      plan("tests/p", {"tests/p/a.py", "tests/p/tests/b.py"}, {.excludes = {"tests"}});
  EXPECT_THAT(result.units, ElementsAre(Field(&Unit::name, "p.a")));
}

TEST_F(PlanTest, TakesALoneFilesNameFromTheOption) {
  const Plan result = plan("p/any-name.py", {"p/any-name.py"}, {.module_name = "p.m"});
  ASSERT_THAT(result.units, ElementsAre(unit("p.m", "out/m")));
  EXPECT_THAT(result.units[0].import_roots, ElementsAre(path("")));
}

TEST_F(PlanTest, NamesALoneInitAfterItsFolder) {
  EXPECT_THAT(plan("p/__init__.py", {"p/__init__.py"}).units,
              ElementsAre(unit("p", "out/__init__")));
}

}  // namespace
}  // namespace py2cpp::driver
