// What the probe reports about code objects, constants and faulty sources.
#include "frontend/probe.h"

#include <gmock/gmock.h>

#include <bit>

#include "source_folder.h"

namespace py2cpp::frontend {
namespace {

using namespace std::string_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::StartsWith;

class Probe : public SourceFolder {
 protected:
  void load(const std::string& text) { source = probe_text(text); }
  const Code& code(const std::string& name) const {
    return source.codes[index_of_code(source, name)];
  }

  const ir::Constant& constant(const std::string& text) const {
    for (const ir::Constant& each : source.constants) {
      if (llvm::StringRef(each.text).starts_with(text)) return each;
    }
    throw std::runtime_error("no constant starts with " + text);
  }

  SyntaxError refusal(const std::string& text) const {
    SyntaxError found;
    llvm::handleAllErrors(probe(test_python(), write("module.py", text)).takeError(),
                          [&](const SyntaxError& error) { found = error; });
    return found;
  }

  std::string excuse_for(const std::string& statement, const std::string& prelude = "") {
    load("import sys, inspect, builtins\n" + prelude + "\ndef f(x):\n    " + statement + "\n");
    return code("f").excuse;
  }

  SourceModule source;
};

TEST_F(Probe, DescribesCodeObjects) {
  load(R"(
class C:
    def m(self, a, *rest, key, **named):
        def inner(): yield a
        return inner
async def run(): pass
async def run(): yield
)");
  const Code& method = code("C.m");
  EXPECT_EQ(source.codes[method.parent].name, "C");
  EXPECT_EQ(method.first_line, 3);
  EXPECT_EQ(method.parameter_count, 5);
  EXPECT_EQ(method.keyword_only_count, 1);
  EXPECT_TRUE(method.has_star_args && method.has_star_keywords);
  EXPECT_EQ(method.slots.size(), 6);
  EXPECT_EQ(method.slots[1].kind, SlotKind::Cell);
  EXPECT_EQ(source.constants[method.constant].type.str(), R"(function "C.m")");
  EXPECT_EQ(code("C.m.<locals>.inner").slots[0].kind, SlotKind::Free);
  EXPECT_EQ(code("C.m.<locals>.inner").kind, ir::FunctionKind::Generator);
  EXPECT_EQ(code("run").kind, ir::FunctionKind::Coroutine);
  EXPECT_EQ(code("run#2").kind, ir::FunctionKind::AsyncGenerator);
}

TEST_F(Probe, CompilesFunctionsAndWhatIsDirectlyInsideThem) {
  load(
      "top = (x for x in ())\nkey = lambda: 0\n"
      "def f(a: int):\n  class C:\n    def m(self): pass\n  return (x for x in ())\n");
  std::vector<std::string> compiled;
  for (const Code& each : source.codes) {
    if (each.is_compiled) compiled.push_back(each.name);
  }
  EXPECT_THAT(compiled, ElementsAre("<loop at line 1>", "<genexpr>", "<lambda>", "f",
                                    "f.<locals>.C.m", "f.<locals>.<genexpr>"));
  EXPECT_EQ(source.constants[code("f.<locals>.C").constant].type, ir::Kind::Object);
}

TEST_F(Probe, JumpsAndHandlersLandOnTheStartOfAnInstruction) {
  std::string text = "def f(x):\n try:\n  while x:\n";
  for (int count = 0; count < 300; ++count) text += "   if x: x.a" + std::to_string(count) + "()\n";
  load(text + " except E: pass\n");
  const Code& function = code("f");
  auto is_started = [&](int offset) {
    EXPECT_THAT(function.instructions, Contains(Field(&RawInstruction::start, offset)));
  };
  for (const RawInstruction& each : function.instructions) {
    if (each.target >= 0) is_started(each.target);
  }
  ASSERT_FALSE(function.protected_ranges.empty());
  is_started(function.protected_ranges[0].target);
  EXPECT_TRUE(
      llvm::any_of(function.instructions, [](auto& each) { return each.start < each.offset; }));
}

TEST_F(Probe, GivesConstantsTheirNarrowestTypes) {
  load(
      "def f(x):\n  g(7, 0xffffffffffffffff, -0.0, '+', '\\ud800', (1, ('ab', None)), x in {2, "
      "1})\n"
      "  return 0x" +
      std::string(5000, 'f') + "\n");
  EXPECT_EQ(source.constants[source.none].type, ir::Kind::None);
  EXPECT_EQ(constant("True").bits, 1);
  EXPECT_EQ(constant("7").bits, 7);
  EXPECT_EQ(constant("18446744073709551615").type, ir::Kind::Word);
  EXPECT_EQ(constant("18446744073709551615").bits, -1);
  EXPECT_EQ(constant("-0.0").bits, std::bit_cast<int64_t>(-0.0));
  EXPECT_EQ(constant("'+'").type, ir::Kind::Char);
  EXPECT_EQ(constant("'\\ud800'").bits, 0xd800);
  EXPECT_EQ(constant("(1, ").type.str(), "record[int, record[str, none]]");
  EXPECT_EQ(constant("{1, 2}").type, ir::Kind::Object);
  EXPECT_EQ(constant("0xfff").type, ir::Kind::Big);
  EXPECT_TRUE(constant("g").is_name);
}

TEST_F(Probe, ReadsEncodingsAndLineEndsAsCPythonDoes) {
  load("\ufeffx = 1\r\n\fy = 2\rz = 3");
  EXPECT_THAT(source.lines, ElementsAre("x = 1", "\fy = 2", "z = 3"));
  load("# coding: latin-1\ndef caf\xe9(): pass\n");
  EXPECT_EQ(source.lines[code("café").first_line - 1], "def café(): pass");
  load("");
  EXPECT_EQ(source.codes.size(), 1);
}

TEST_F(Probe, ReportsSyntaxWarnings) {
  load("x = 1\ny = x is 1\n");
  ASSERT_EQ(source.warnings.size(), 1);
  EXPECT_EQ(source.warnings[0].line, 2);
  EXPECT_THAT(source.warnings[0].message, HasSubstr("literal"));
}

TEST_F(Probe, CountsTheColumnsOfErrorsInCharacters) {
  SyntaxError error = refusal("pass\né = 'éé' $ 1\n");
  EXPECT_EQ(error.description, "invalid syntax");
  EXPECT_EQ(error.text, "é = 'éé' $ 1");
  EXPECT_EQ(std::tuple(error.line, error.column, error.end_column), std::tuple(2, 10, 11));
  error = refusal("é = 'é'; return 1\n");
  EXPECT_EQ(std::tuple(error.line, error.column, error.end_column), std::tuple(1, 10, 18));
}

TEST_F(Probe, ExplainsSourcesThatCPythonRefuses) {
  EXPECT_EQ(refusal("if x:\npass\n").kind, "IndentationError");
  EXPECT_EQ(refusal("x = 1\ny = \0\n"s).line, 2);
  EXPECT_THAT(refusal("\0"s).description, HasSubstr("null bytes"));
  EXPECT_EQ(refusal("x = 1\ny = '\xff'\n").line, 2);
  EXPECT_THAT(refusal("# coding: nonesuch\n").description, HasSubstr("nonesuch"));
  EXPECT_THAT(refusal("# coding: hex\n").description, HasSubstr("hex"));
  EXPECT_THAT(refusal(std::string(20000, '-') + "1").description, HasSubstr("too deeply"));
}

TEST_F(Probe, AcceptsExpressionsAsDeepAsCPythonDoes) {
  std::string sum = "x";
  for (int count = 0; count < 2000; ++count) sum += " + x";
  load("x = 1\ny = " + sum + "\ndef f(x): return " + sum + "\n");
  EXPECT_TRUE(code("f").is_compiled);
}

TEST_F(Probe, AcceptsDeadDefinitions) {
  load("raise E\ndef dead(): pass\n");
  load("def f():\n  raise E\n  def dead(): pass\n  class Dead: pass\n");
  EXPECT_TRUE(code("f").is_compiled);
}

TEST_F(Probe, LeavesLazyCodeAsBytecode) {
  if (probe_text("").python_minor < 12) GTEST_SKIP() << "Type parameters came in 3.12.";
  load("type Alias = lambda: 0\ndef T[T: int](x: T):\n  def inner[U](): pass\n");
  std::vector<std::string> translated;
  for (const Code& each : source.codes) {
    if (each.is_compiled && each.excuse.empty()) translated.push_back(each.name);
    if (each.name.ends_with("<lambda>")) EXPECT_THAT(each.excuse, HasSubstr("on demand"));
  }
  EXPECT_THAT(translated, ElementsAre(StartsWith("T"), EndsWith("<generic parameters of inner>"),
                                      EndsWith("inner")));
}

TEST_F(Probe, NamesAMissingFileOrInterpreter) {
  EXPECT_THAT(llvm::toString(probe(test_python(), (folder / "gone.py").string()).takeError()),
              HasSubstr("gone.py': No such file"));
  EXPECT_THAT(llvm::toString(probe((folder / "gone").string(), write("a.py", "")).takeError()),
              HasSubstr("gone could not examine"));
}

TEST_F(Probe, RunsNoneOfTheUsersCode) {
  const std::string tell = "open('ran', 'w')\n";
  for (const char* name : {"json.py", "ast.py", "probe.py", "helper.py"}) write(name, tell);
  const std::filesystem::path previous = std::filesystem::current_path();
  std::filesystem::current_path(folder);
  auto result = probe(test_python(), write("module.py", "import helper\n" + tell), {"."s});
  std::filesystem::current_path(previous);
  EXPECT_EQ(llvm::toString(result.takeError()), "");
  EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
}

TEST_F(Probe, MakesTheSameImageInAnyFolder) {
  const std::string text = "def f(x): return x in {'a', 'b', 'c', 'd', ('e', None)}\n";
  EXPECT_EQ(must_probe(write("a/m.py", text)).image, must_probe(write("b/m.py", text)).image);
}

TEST_F(Probe, ExcusesFunctionsThatReadTheirOwnFrame) {
  EXPECT_EQ(excuse_for("return locals()"), "it reads its own frame with locals()");
  for (const char* statement :
       {"vars()", "dir(*x)", "eval(x)", "exec(x, None)", "map(eval, x)", "breakpoint()",
        "sys._getframe()", "sys._getframe(x)", "inspect.currentframe()", "builtins.locals()",
        "from sys import _getframe as here; here(0)", "peek()"}) {
    EXPECT_THAT(excuse_for(statement, "peek = locals"), HasSubstr("its own frame")) << statement;
  }
}

TEST_F(Probe, DoesNotExcuseLookalikes) {
  for (const char* statement : {"vars(x), dir(x), map(vars, x), eval(x, {}), sys._getframe(1)",
                                "locals = x; locals(); x.locals()", "return lambda: locals()"}) {
    EXPECT_EQ(excuse_for(statement), "") << statement;
  }
  EXPECT_EQ(excuse_for("eval(x)", "def eval(node): pass"), "");
}

TEST_F(Probe, HonoursSkipCommentsAndExcusesWhatIsInside) {
  load(R"(
def skipped(
    x,
):  # py2cpp: skip
    return lambda: x
def outer(text="# py2cpp: skip"):
    @decorate  # py2cpp: skip
    def inner(): pass
)");
  EXPECT_THAT(code("skipped").excuse, HasSubstr("py2cpp: skip"));
  EXPECT_THAT(code("skipped.<locals>.<lambda>").excuse, HasSubstr("it is inside skipped"));
  EXPECT_EQ(code("outer").excuse, "");
  EXPECT_THAT(code("outer.<locals>.inner").excuse, HasSubstr("py2cpp: skip"));
}

}  // namespace
}  // namespace py2cpp::frontend
