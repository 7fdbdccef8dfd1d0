// Runs the image's hooked body, with a hook that records what passes through it.
#include <gtest/gtest.h>

#include "llvm/Support/Program.h"
#include "source_folder.h"

namespace py2cpp::frontend {
namespace {

constexpr const char* loader = R"(
import marshal, sys, types
hooked, pristine, pool, source = marshal.load(open(sys.argv[1], "rb"))
seen = []

def hook(made):
    seen.append(made.__qualname__)
    return made

def walk(code):
    yield code
    for value in code.co_consts:
        if isinstance(value, types.CodeType):
            yield from walk(value)

def attach(value):
    if isinstance(value, types.CodeType) and not any(value is code for code in walk(pristine)):
        return value.replace(co_consts=tuple(map(attach, value.co_consts)))
    return hook if isinstance(value, str) and value == pool[0] else value

names = {"__name__": "module"}
exec(attach(hooked), names)
exec(sys.argv[2], names | globals())
)";

class Image : public SourceFolder {
 protected:
  /// Whether the Python assertions in `checks` hold once the module has run.
  bool holds(const std::string& text, const std::string& checks) {
    const std::string python = test_python();
    const std::string image = write("image", probe_text(text).image);
    return llvm::sys::ExecuteAndWait(python, {python, "-I", "-c", loader, image, checks}) == 0;
  }
};

TEST_F(Image, PassesEachDefinitionThroughTheHookBeforeItsDecorators) {
  EXPECT_TRUE(holds(R"(
def f(key=lambda: 0): "Text."
class C:
    "About C."
    @property
    def p(self): return 1
)",
                    R"(
assert seen == ["<lambda>", "f", "C.p"], seen
assert (f.__doc__, C.__doc__, C().p) == ("Text.", "About C.", 1)
assert (f.__code__.co_firstlineno, C.p.fget.__code__.co_firstlineno) == (2, 5)
assert getattr(C, "__firstlineno__", 3) == 3
assert any(f.__code__ is code for code in pool)
assert any(f.__code__ is code for code in walk(pristine))
)"));
}

TEST_F(Image, PoolsTheHookedFormOfALocalClass) {
  EXPECT_TRUE(holds("def f():\n  class C:\n    def m(self): pass\n", R"(
(body,) = [code for code in pool if getattr(code, "co_name", "") == "C"]
assert pool[0] in body.co_consts
assert not any(pool[0] in code.co_consts for code in walk(f.__code__))
)"));
}

TEST_F(Image, SharesConstantsBetweenBodiesAndFunctions) {
  EXPECT_TRUE(holds(R"(
PAIR, ZERO, LIMIT = (1.5, "a b"), -0.0, 0.0
TEXT = "a b"
SIZE = 1 << 40
def f(): return "a b"
)",
                    R"(
assert f() is TEXT and any(TEXT is value for value in pool)
assert any(SIZE is value for value in pool)
assert str([ZERO, LIMIT]) == '[-0.0, 0.0]'
)"));
}

TEST_F(Image, LeavesQuotedAnnotationsAlone) {
  EXPECT_TRUE(holds("from __future__ import annotations\ndef f(x: lambda: 1): pass\n",
                    "assert f.__annotations__ == {'x': 'lambda: 1'}"));
}

TEST_F(Image, KeepsTheUsersCopyOfTheMarker) {
  EXPECT_TRUE(holds("text = '\\0py2cpp hook'\ndef f(): pass\n",
                    "assert text == '\\0py2cpp hook' and seen == ['f']"));
}

}  // namespace
}  // namespace py2cpp::frontend
