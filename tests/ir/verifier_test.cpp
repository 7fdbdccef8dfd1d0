// Breaks each of the verifier's rules in turn.
#include "ir/verifier.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ir/parser.h"
#include "sample_texts.h"

namespace py2cpp::ir {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

/// A function of one object, `%x`, whose entry has the given lines.
std::unique_ptr<Module> module_of(const std::string& body, const std::string& signature = "") {
  return llvm::cantFail(parse(R"(py2cpp_ir 1 python 3.11
    constant 0 "None" : none
    function "f" parameters 1 )" +
                              signature + R"( {
      local "x" lent
    entry(%x [0]):
  )" + body + "\n}"));
}

std::string fault_in(const Module& module) { return llvm::toString(verify(module)); }
std::string fault_in(const std::string& body) { return fault_in(*module_of(body)); }

const std::string checkpoint = "%live = locals 0=%x\n %here = state [2] %live\n";
const std::string diamond = R"(
    %test = is_none %x
    branch %test -> left, right
  left:
    %y = constant [0]
    jump -> join
  right:
    jump -> join
  join:
)";

TEST(Verifier, AcceptsSoundFunctions) {
  EXPECT_EQ(fault_in(diamond + "return %x"), "");
  EXPECT_EQ(fault_in(checkpoint +
                     "%n = unbox %x : i64 state %here\n %m = int_neg %n state %here\n unwind"),
            "");
  EXPECT_EQ(fault_in("%y = get_iter %x\n check -> ok, failed\n ok:\n return %y\n failed:\n unwind"),
            "");
  EXPECT_EQ(fault_in(*module_of("%n = int_literal [1]\n return %n", ": result[i64]")), "");
}

TEST(Verifier, KeepsTheStagesApart) {
  auto frontend_fault_in = [](const std::string& lines) {
    std::string text = frontend_sample;
    text.insert(text.find("  return %1"), lines + '\n');
    return fault_in(*llvm::cantFail(parse(text)));
  };
  EXPECT_EQ(frontend_fault_in(""), "");
  EXPECT_THAT(frontend_fault_in("%a = locals"), EndsWith("not an operation of the frontend stage"));
  EXPECT_THAT(frontend_fault_in("guard_constant [0] %1"), EndsWith("of the frontend stage"));
  EXPECT_THAT(frontend_fault_in("poll [0] state %1"), HasSubstr("nothing has a state"));
  EXPECT_THAT(frontend_fault_in("poll [0] cleanup(%0)"), HasSubstr("nothing has a cleanup"));
  EXPECT_THAT(frontend_fault_in("%a = load_local [0] %1"), HasSubstr("locals have no versions"));
  EXPECT_THAT(fault_in("%y = load_name [0]\n unwind"), EndsWith("of the frontend stage only"));
}

TEST(Verifier, NamesTheFunctionAndTheOperation) {
  EXPECT_EQ(fault_in("%y = not %x\n unwind"),
            "in f, at `%1 = not %0`: operand 0 cannot be of type object");
}

TEST(Verifier, WantsOneTerminatorInEachBlock) {
  EXPECT_THAT(fault_in(""), EndsWith("b0 does not end in a terminator"));
  EXPECT_THAT(fault_in("%y = null"), EndsWith("b0 does not end in a terminator"));
  EXPECT_THAT(fault_in("unwind\n unwind"), EndsWith("it follows a terminator"));
  EXPECT_THAT(fault_in("%y = parameter\n unwind"), EndsWith("it is among the block's operations"));
}

TEST(Verifier, ChecksEdges) {
  const std::string test = "%test = is_none %x\n";
  EXPECT_THAT(fault_in("jump"), EndsWith("it has 0 edges, not 1"));
  EXPECT_THAT(fault_in("jump -> entry(%x)"), EndsWith("it goes to the entry"));
  EXPECT_THAT(fault_in("jump -> b\n b(%y):\n unwind"), EndsWith("0 arguments for 1 parameters"));
  EXPECT_THAT(fault_in("jump -> b(%x)\n b(%y : f64):\n unwind"),
              EndsWith("a parameter of type f64"));
  EXPECT_THAT(fault_in(test + "branch %test -> b(%x), b(%x)\n b(%y):\n unwind"),
              EndsWith("only a jump can pass arguments"));
  EXPECT_THAT(fault_in(test + "branch %test -> b, b\n b:\n unwind"),
              EndsWith("a block with several predecessors"));
  EXPECT_THAT(fault_in("unwind\n b:\n jump -> b"), EndsWith("b1 is unreachable or out of order"));
}

TEST(Verifier, WantsACheckRightAfterWhatRaises) {
  EXPECT_THAT(fault_in("%y = get_iter %x\n %z = null\n check -> a, b\n a:\n unwind\n b:\n unwind"),
              EndsWith("it does not follow an operation that raises"));
}

TEST(Verifier, NoticesWhatOnlyAPassCanBreak) {
  auto fault_after = [](void (*damage)(Function&)) {
    const auto module = module_of(diamond + "unwind");
    damage(*module->functions[0]);
    return fault_in(*module);
  };
  EXPECT_THAT(fault_after([](Function& f) { f.blocks.clear(); }), EndsWith("it has no blocks"));
  EXPECT_THAT(fault_after([](Function& f) { f.blocks.pop_back(); }),
              EndsWith("not in the function"));
  EXPECT_THAT(fault_after([](Function& f) { f.blocks[1]->id = 2; }), EndsWith("b1 has a stale id"));
  EXPECT_THAT(fault_after([](Function& f) { f.blocks[3]->predecessors.pop_back(); }),
              EndsWith("b3 has stale predecessors"));
  EXPECT_THAT(fault_after([](Function& f) { f.blocks[1]->ops[0]->block = f.entry(); }),
              EndsWith("it has a stale block"));
  EXPECT_THAT(fault_after([](Function& f) { f.blocks[2]->ops = f.blocks[1]->ops; }),
              EndsWith("it is in the function twice"));
  EXPECT_THAT(
      fault_after([](Function& f) { f.blocks[1]->ops[0]->replacement = f.entry()->ops[0]; }),
      EndsWith("its replacement was not applied"));
  EXPECT_THAT(fault_after([](Function& f) { f.entry()->parameters[0]->code = Opcode::Null; }),
              EndsWith("it is among the block's parameters"));
  EXPECT_THAT(fault_after([](Function& f) { f.entry()->ops[0]->slots = {0}; }),
              EndsWith("its slots do not match its operands"));
  EXPECT_THAT(fault_after([](Function& f) { f.blocks[3]->ops[0]->cleanup = {f.entry()->ops[1]}; }),
              EndsWith("it uses an operation that has no result"));
  EXPECT_THAT(fault_after([](Function& f) { f.parameter_count = 0; }),
              EndsWith("its entry has 1 parameters, not 0"));
}

TEST(Verifier, WantsDefinitionsToDominateUses) {
  const auto undominated = EndsWith("whose definition does not dominate it");
  EXPECT_THAT(fault_in(diamond + "return %y"), undominated);
  EXPECT_THAT(fault_in(diamond + "%z = get_iter %x cleanup(%y)\n unwind"), undominated);
  EXPECT_THAT(fault_in("%a = is_none %b\n %b = null\n unwind"), undominated);
  EXPECT_THAT(fault_in("%a = get_iter %a\n unwind"), undominated);
  EXPECT_THAT(
      fault_in("%y = get_iter %x\n check -> ok, failed\n ok:\n unwind\n failed:\n return %y"),
      EndsWith("the result of an operation that has raised"));
}

TEST(Verifier, CountsOperands) {
  EXPECT_THAT(fault_in("%y = is %x\n unwind"), EndsWith("it has 1 operands, not 2"));
  EXPECT_THAT(fault_in("%y = is_none %x, %x\n unwind"), EndsWith("it has 2 operands, not 1"));
  EXPECT_THAT(fault_in("%y = call\n unwind"), EndsWith("it has 0 operands, not 1 or more"));
}

TEST(Verifier, ChecksRepresentations) {
  const std::string one = "%n = int_literal [1]\n";
  EXPECT_THAT(fault_in(one + "%y = call %x, %x, %n\n unwind"),
              EndsWith("operand 2 cannot be of type i64"));
  EXPECT_THAT(fault_in(one + "%y = word_to_int %n\n unwind"),
              EndsWith("operand 0 cannot be of type i64"));
  EXPECT_THAT(fault_in(one + "return %n"), EndsWith("operand 0 cannot be of type i64"));
  EXPECT_THAT(fault_in(*module_of(one + "return %n", ": result[f64]")), EndsWith("of type i64"));
  EXPECT_THAT(fault_in("%y = is_none %x : bool\n unwind"),
              EndsWith("its result cannot be of type bool"));
}

TEST(Verifier, ChecksStates) {
  EXPECT_THAT(fault_in("%n = unbox %x : i64\n unwind"), EndsWith("it has no state"));
  EXPECT_THAT(fault_in("%n = unbox %x : i64 state %x\n unwind"),
              EndsWith("its state is not a `state`"));
  EXPECT_THAT(fault_in("%here = state [2] %x\n unwind"),
              EndsWith("operand 0 cannot be of type object"));
  EXPECT_THAT(fault_in(checkpoint + "%y = box %here\n unwind"),
              EndsWith("cannot be of type state"));
  EXPECT_THAT(fault_in(checkpoint + "yield %x state %here\n unwind"),
              EndsWith("cannot be suspended"));
}

TEST(Verifier, WantsAStateOnAYield) {
  const auto module = llvm::cantFail(
      parse("py2cpp_ir 1 python 3.11\n generator \"g\" {\n b:\n %y = sent\n yield %y\n unwind\n}"));
  EXPECT_THAT(fault_in(*module), EndsWith("it has no state"));
}

TEST(Verifier, ChecksWhatNumbersAndTextsName) {
  EXPECT_THAT(fault_in("%y = constant [1]\n unwind"), EndsWith("there is no constant 1"));
  EXPECT_THAT(fault_in("%y = load_local [-1]\n unwind"), EndsWith("there is no local -1"));
  EXPECT_THAT(fault_in("%live = locals 4=%x\n unwind"), EndsWith("there is no local 4"));
  EXPECT_THAT(fault_in("%y = call_direct [1] %x\n unwind"), EndsWith("there is no function 1"));
  EXPECT_THAT(fault_in("%y = unary %x\n unwind"), EndsWith("it has no text"));
}

const std::string owned = "%y = retain %x\n";

TEST(Ownership, AcceptsBalancedFunctions) {
  EXPECT_EQ(fault_in(owned + "%z = get_iter %y cleanup(%y)\n release %y\n return %z"), "");
  EXPECT_EQ(fault_in(owned + "%z = build_list %y\n jump -> b(%z)\n b(%list):\n return %list"), "");
  EXPECT_EQ(fault_in(owned + "%live = locals\n %here = state [2] %live, %y\n"
                             "guard_type \"str\" %y state %here\n return %y"),
            "");
  EXPECT_EQ(fault_in(owned + "%z = build_list %y\n check -> a, b\n a:\n return %z\n b:\n unwind"),
            "");
}

TEST(Ownership, FindsLeaks) {
  EXPECT_EQ(fault_in(owned + "unwind"),
            "in f, at `unwind`: when it leaves it leaks a reference (`%1 = retain %0`)");
  EXPECT_THAT(fault_in(owned + "%z = get_iter %y\n release %y\n return %z"),
              HasSubstr("when it raises it leaks"));
  EXPECT_THAT(fault_in(owned + checkpoint + "guard_type \"str\" %y state %here\n return %y"),
              HasSubstr("when it exits it leaks"));
  EXPECT_THAT(fault_in(owned + "jump -> b\n b:\n %z = retain %x\n jump -> b"),
              HasSubstr("disagree on holding a reference"));
}

TEST(Ownership, FindsWhatIsHeldAcrossAYield) {
  const auto module = llvm::cantFail(parse(R"(py2cpp_ir 1 python 3.11
    generator "g" {
    entry:
      %x = sent
      %y = retain %x
      %live = locals
      %here = state [2] %live
      yield %y state %here
      return %x
    })"));
  EXPECT_THAT(fault_in(*module), HasSubstr("when it suspends it leaks"));
}

TEST(Ownership, FindsWhatIsGivenUpTooOften) {
  EXPECT_THAT(fault_in(owned + "release %y\n return %y"),
              HasSubstr("a reference that was given up"));
  EXPECT_THAT(fault_in(owned + "release %y, %y\n unwind"), HasSubstr("a reference twice"));
  EXPECT_THAT(fault_in(owned + "%z = build_list %y cleanup(%y)\n return %z"),
              HasSubstr("a reference twice"));
  EXPECT_THAT(fault_in(owned + "release %y\n return %x"), HasSubstr("that is not owned"));
}

TEST(Ownership, FindsABorrowedReferenceThatMayBeGone) {
  const std::string use = "%z = retain %item\n return %z";
  EXPECT_THAT(fault_in(owned + "%item = tuple_item [0] %y\n release %y\n" + use),
              HasSubstr("may free a borrowed reference"));
  EXPECT_THAT(fault_in("%item = load_local [0]\n clear_local [0] : void\n" + use),
              HasSubstr("may free a borrowed reference"));
  EXPECT_EQ(fault_in("%item = load_local [0]\n poll [0]\n" + use), "");
}

}  // namespace
}  // namespace py2cpp::ir
