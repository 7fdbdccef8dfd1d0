// Breaks, in turn, the verifier's rules for what only a file or a plugin would get wrong.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "emit/cpp.h"
#include "ir/parser.h"
#include "ir/reading.h"
#include "ir/verifier.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::ir {
namespace {

using ::testing::HasSubstr;

const std::string sound_text = R"(py2cpp_ir 1 python 3.11
module "m"
constant 0 "None" : none
image "AAAA"
function "f" parameters 1 {
  local "x" lent
entry(%x [0]):
  unwind
}
)";

std::unique_ptr<Module> edited(llvm::StringRef before, const std::string& after) {
  std::string text = sound_text;
  return llvm::cantFail(parse(text.replace(text.find(before), before.size(), after)));
}

struct Edit {
  const char* before;
  std::string after;
  const char* complaint;
};

Edit with_statement(const std::string& text, const char* complaint) {
  return {"image", text + "\nimage", complaint};
}

Edit with_ops(const std::string& text, const char* complaint) {
  return {"unwind", text + "\nunwind", complaint};
}

TEST(Untrusted, IndexesAndCountsAreChecked) {
  const Edit edits[] = {
      {"3.11", "3.10", "in the module: it is for Python 3.10, and only 3.11 to"},
      with_statement("none 1", "there is no constant 1 to be None"),
      with_statement("global \"g\" constant -1", "there is no constant -1 for the global g"),
      with_statement("constant 1 \":\" bounds 0, 0, 1", "not three earlier constants"),
      with_statement("constant 1 \":\" bounds 0", "not three earlier constants"),
      with_statement("code \"c\" parent 0 line 1", "the code c does not come after its parent"),
      with_statement("function \"f\" {\nb:\nunwind\n}", "two functions are named f"),
      with_statement("class \"C\" {\nfield \"c\" ~ array \"2\"[struct \"C\"]\n}", "holds itself"),
      {"parameters 1", "code 1 parameters 1", "in f: there is no constant 1 to be its code"},
      {"parameters 1", "parameters 1 docstring 1", "there is no constant 1 to be its docstring"},
      {"parameters 1", "line -1 parameters 1", "its line is negative"},
      {"parameters 1", "parameters 2", "it has more parameters than locals"},
      {"parameters 1", "parameters -1", "its counts of parameters do not add up"},
      {"parameters 1", "parameters 1 keyword_only 1 stars", "do not add up"},
      {"%x [0]", "%x", "its number must be its slot, 0"},
      {"%x [0]", "%x [0] : void", "a parameter cannot be of type void"},
      with_ops("jump -> b(%x)\nb(%y [1]):", "there is no local 1"),
      with_ops("%y = null variable 1", "there is no local 1"),
      with_ops("%y = null @1:-2", "its position is negative"),
      with_ops("%y = retain %x : state", "its result cannot be of type state"),
      with_ops("%y = locals : object", "its result cannot be of type object"),
      with_ops("%y = int_literal [1]\npoll cleanup(%y)", "a value that is not a reference"),
      with_ops("%y = poll_and_tell", "nothing acts on what it tells"),
      with_ops("%y = unary \"neg(x); exit\" %x", "its text is not an identifier"),
      with_ops("%m = load_method %x\n%y = dispatch \"0 x\" %m, %x", "not a list of numbers"),
      with_ops("%m = load_method %x\n%y = dispatch \"0 1\" %m, %x", "there is no function 1"),
  };
  for (const auto& [before, after, complaint] : edits) {
    EXPECT_THAT(llvm::toString(verify(*edited(before, after))), HasSubstr(complaint));
  }
}

TEST(Untrusted, AClassMayLeadBackToItself) {
  const auto module = edited("image", R"(class "C" {
      base "C"
      field "next" ~ pointer[struct "C"]
      field "part" ~ struct "D"
      field "peer" ~ instance "C"
    }
    class "D" {
    }
    image)");
  EXPECT_EQ(llvm::toString(verify_final(*module)), "");
}

TEST(Untrusted, OnlyFinalIrBecomesCpp) {
  const Edit edits[] = {
      {"\"m\"", "\"m(); int x\"", "its name is not one that can be imported"},
      {"image \"AAAA\"", "", "it has no image"},
      {"constant 0 \"None\" : none", "", "it has no constants"},
      {"parameters 1", "parameters 1 : loop", "it cannot return the type loop"},
      with_ops("%v = frame_local [0]", "locals have no versions after lower-variables"),
      with_ops("%v = clear_local [0]", "locals have no versions"),
      with_ops("%y = load_local [0] %x", "locals have no versions"),
      with_ops("jump -> b(%x)\nb(%y [0]):", "locals have no versions"),
      with_ops("keep_alive %x", "there are none of these after count-references"),
      with_ops("%y = get_iter %x", "it leaks a reference"),
      with_statement(R"(generator "g" {
          b:
            %live = locals
            %pair = unmade_tuple
            %here = state [0] %live, %pair
            %none = constant [0]
            yield %none state %here
            unwind
          })",
                     "only an exit can make an object"),
  };
  for (const auto& [before, after, complaint] : edits) {
    const auto module = edited(before, after);
    EXPECT_EQ(llvm::toString(verify(*module)), "");
    EXPECT_THAT(llvm::toString(verify_final(*module)), HasSubstr(complaint));
  }
}

/// In `level`, {0} is the number of the level and {1} that of the next.
std::unique_ptr<Module> nested(const char* level, int depth) {
  std::string text = "%v0 = bool_literal [1]\n";
  for (int each = 0; each < depth; ++each) text += llvm::formatv(level, each, each + 1);
  return edited("unwind", text + "unwind");
}

TEST(Untrusted, CodeNestsUpToTheLimit) {
  for (const char* level : {
           "%v{1} = not %v{0}\n",
           "poll\ncheck -> ok{0}, raised{1}\nok{0}:\nunwind\nraised{1}:\n",
           "jump -> head{0}\nhead{0}:\nbranch %v0 -> in{1}, back{0}\n"
           "back{0}:\njump -> head{0}\nin{1}:\npoll\ncheck -> ok{0}, raised{0}\n"
           "ok{0}:\nunwind\nraised{0}:\n",
       }) {
    const auto deepest = nested(level, limits::code_depth - 2);
    ASSERT_EQ(llvm::toString(verify_final(*deepest)), "");
    EXPECT_THAT(emit::emit_cpp(*deepest, {}), HasSubstr("frame.fail()"));
    EXPECT_THAT(llvm::toString(verify_final(*nested(level, limits::code_depth + 1))),
                HasSubstr("nested past the limit of 2000 levels"));
  }
}

TEST(Untrusted, ALongFunctionIsNotADeepOne) {
  for (const char* level : {
           "poll\ncheck -> ok{0}, raised{1}\nraised{1}:\nunwind\nok{0}:\n",
           "branch %v0 -> yes{0}, no{0}\nyes{0}:\njump -> join{1}\nno{0}:\njump -> "
           "join{1}\njoin{1}:\n",
           "jump -> head{0}\nhead{0}:\nbranch %v0 -> back{0}, out{1}\nback{0}:\njump -> "
           "head{0}\nout{1}:\n",
       }) {
    const auto module = nested(level, 2 * limits::code_depth);
    module->functions[0]->update_graph();
    EXPECT_EQ(llvm::toString(verify_final(*module)), "");
  }
}

TEST(Untrusted, AnInputPastTheLimitOfSizeIsNotRead) {
  EXPECT_EQ(llvm::toString(parse(std::string(limits::input_bytes + 1, ' ')).takeError()),
            "1:1: the input is larger than the limit of 256 MiB");
}

}  // namespace
}  // namespace py2cpp::ir
