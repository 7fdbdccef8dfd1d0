// A file's fingerprint changes with what it includes, and with nothing else.
#include "driver/source_tree.h"

#include <gtest/gtest.h>

namespace py2cpp::driver {
namespace {

bool depends_on(const std::string& edited) {
  SourceTree tree;
  tree.add("/src/main.cpp", "#include <vector>\n#if 0\n  #  include \"near.h\"  // why\n#endif\n");
  tree.add("/src/near.h", "#include <lib/far.h>\r\n");
  tree.add("/include/lib/far.h", "#include \"../lib/far.h\"\n#include \"../above.h\"");
  tree.add("/include/above.h", "");
  tree.add("/src/other.h", "");

  const std::vector<std::string> include_path = {"/include"};
  const std::string before = tree.fingerprint("/src/main.cpp", include_path);
  tree.add(edited, tree.files().at(edited) + "\n// edited\n");
  return tree.fingerprint("/src/main.cpp", include_path) != before;
}

TEST(Fingerprint, FollowsIncludes) {
  EXPECT_TRUE(depends_on("/src/main.cpp"));
  EXPECT_TRUE(depends_on("/src/near.h"));
  EXPECT_TRUE(depends_on("/include/lib/far.h"));
  EXPECT_TRUE(depends_on("/include/above.h"));
}

TEST(Fingerprint, IgnoresOtherFiles) { EXPECT_FALSE(depends_on("/src/other.h")); }

}  // namespace
}  // namespace py2cpp::driver
