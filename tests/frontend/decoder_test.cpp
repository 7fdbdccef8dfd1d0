// Tests the decoders, on opcodes written out by hand and on what real interpreters compile.
#include "frontend/decoder.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "frontend/probe.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace py2cpp::frontend {
namespace {

using ir::Opcode;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;

/// A function whose opcodes are two bytes apart, after a RESUME at offset 0.
Code code_of(std::vector<RawInstruction> body) {
  Code code;
  code.instructions = std::move(body);
  code.instructions.insert(code.instructions.begin(), {.opname = "RESUME"});
  for (auto [index, raw] : llvm::enumerate(code.instructions)) {
    raw.start = raw.offset = 2 * static_cast<int>(index);
  }
  return code;
}

std::vector<Instruction> decoded(int minor, const Code& code) {
  return llvm::cantFail(decode({.python_minor = minor, .none = 99}, code));
}

std::string error_of(int minor, const Code& code) {
  return llvm::toString(decode({.python_minor = minor}, code).takeError());
}

template <typename Member>
std::vector<Member> each(const std::vector<Instruction>& instructions,
                         Member Instruction::* member) {
  std::vector<Member> result;
  for (const Instruction& instruction : instructions) result.push_back(instruction.*member);
  return result;
}

TEST(Decoder, KnowsItsVersions) {
  EXPECT_FALSE(supports_python(3, 10));
  EXPECT_TRUE(supports_python(3, 11));
  EXPECT_TRUE(supports_python(3, 15));
  EXPECT_FALSE(supports_python(3, 16));
  EXPECT_FALSE(supports_python(4, 11));
  EXPECT_THAT(error_of(10, code_of({})), HasSubstr("3.10"));
}

TEST(Decoder, NamesAnUnknownOpcode) {
  EXPECT_THAT(error_of(11, code_of({{"PRINT_EXPR"}})), HasSubstr("PRINT_EXPR"));
  EXPECT_THAT(error_of(11, code_of({{"TO_BOOL"}})), HasSubstr("TO_BOOL"));
}

TEST(Decoder, ResumesOnlyAtTheStartOfAnOpcodeAfterThePrologue) {
  Code code = code_of({{"RESUME"}, {"LOAD_DEREF"}, {"RETURN_VALUE"}});
  code.instructions[0].opname = "MAKE_CELL";
  EXPECT_THAT(each(decoded(11, code), &Instruction::resume_offset),
              ElementsAre(-1, -1, -1, -1, 4, -1, 6));
}

TEST(Decoder, ResumesAtAnExtendedArgument) {
  Code code = code_of({{"LOAD_FAST", 300}});
  code.instructions[1].offset = 4;
  const Instruction load = decoded(11, code).back();
  EXPECT_EQ(load.resume_offset, 2);
  EXPECT_EQ(load.position.offset, 4);
}

TEST(Decoder, MakesOneCallOfItsThreeOpcodes) {
  const auto instructions =
      decoded(11, code_of({{.opname = "KW_NAMES", .constant = 7}, {"PRECALL", 3}, {"CALL", 3}}));
  ASSERT_EQ(instructions.size(), 2U);
  const Instruction& call = instructions.back();
  EXPECT_EQ(call.action, Action::Call);
  EXPECT_EQ(call.count, 3);
  EXPECT_EQ(call.number, 7);
  EXPECT_EQ(call.resume_offset, 2);
  EXPECT_EQ(call.position.offset, 6);
}

TEST(Decoder, RefusesAJumpIntoACall) {
  const Code code = code_of({{.opname = "JUMP_FORWARD", .target = 6}, {"PRECALL"}, {"CALL"}});
  EXPECT_THAT(error_of(11, code), HasSubstr("offset 6"));
}

TEST(Decoder, PutsTheNullOfACallWhereItsVersionDoes) {
  const Code code = code_of({{"LOAD_GLOBAL", 1}});
  EXPECT_EQ(decoded(12, code).back().op, Opcode::LoadGlobal);
  EXPECT_EQ(decoded(13, code).back().op, Opcode::Null);
}

TEST(Decoder, ReadsEachVersionsComparisonArgument) {
  EXPECT_EQ(decoded(11, code_of({{"COMPARE_OP", 4}})).back().text, "gt");
  EXPECT_EQ(decoded(12, code_of({{"COMPARE_OP", 68}})).back().text, "gt");
  EXPECT_EQ(decoded(13, code_of({{"COMPARE_OP", 132}})).back().text, "gt");
  EXPECT_EQ(decoded(13, code_of({{"COMPARE_OP", 148}})).back().op, Opcode::Truth);
}

TEST(Decoder, SubscriptsWithoutASliceObject) {
  const auto instructions = decoded(11, code_of({{"BUILD_SLICE", 2}, {"BINARY_SUBSCR"}}));
  ASSERT_EQ(instructions.size(), 3U);
  EXPECT_EQ(instructions[1].number, 99);
  EXPECT_EQ(instructions[2].op, Opcode::GetSlice);
  EXPECT_EQ(instructions[2].position.offset, 4);
  EXPECT_EQ(decoded(11, code_of({{"BUILD_SLICE", 2}, {"DELETE_SUBSCR"}}))[1].op,
            Opcode::BuildSlice);
}

TEST(Decoder, SkipsWhatAnExhaustedLoopSkips) {
  const auto instructions = decoded(
      13, code_of({{.opname = "FOR_ITER", .target = 4}, {"END_FOR"}, {"POP_TOP"}, {"NOP"}}));
  EXPECT_THAT(each(instructions, &Instruction::action),
              ElementsAre(Action::Nothing, Action::ForNext, Action::Nothing, Action::Nothing));
  EXPECT_THAT(each(instructions, &Instruction::resume_offset), ElementsAre(-1, 2, -1, 8));
  EXPECT_EQ(instructions[1].target, 2);
}

TEST(Decoder, DropsAGeneratorsPrologue) {
  const auto instructions = decoded(
      15,
      code_of(
          {{"LOAD_FAST"}, {"GET_ITER"}, {"RETURN_GENERATOR"}, {"POP_TOP"}, {"RESUME"}, {"NOP"}}));
  EXPECT_EQ(instructions[0].action, Action::StartGenerator);
  EXPECT_EQ(instructions[0].count, 2);
  EXPECT_THAT(each(instructions, &Instruction::resume_offset), ElementsAre(-1, -1, -1, 12));
}

TEST(Decoder, GivesEveryStepOfAnOpcodeItsHandler) {
  Code code = code_of({{"UNARY_NOT"}, {"RETURN_VALUE"}, {"RERAISE"}});
  code.protected_ranges = {{.start = 2, .end = 4, .target = 6, .depth = 1, .wants_offset = true}};
  const auto handled = FieldsAre(4, 1, true);
  EXPECT_THAT(each(decoded(11, code), &Instruction::handler),
              ElementsAre(Handler(), handled, handled, Handler(), Handler()));
}

/// Follows every path through a function, counting the entries on its stack.
class DepthCheck {
 public:
  explicit DepthCheck(std::vector<Instruction> instructions)
      : instructions_(std::move(instructions)), depths_(instructions_.size(), -1) {}

  void run() {
    reach(0, 0);
    while (!pending_.empty() && !::testing::Test::HasFailure()) visit(pending_.pop_back_val());
  }

 private:
  struct Effect {
    int pops = 0;
    int pushes = 0;
  };

  static Effect effect_of(const Instruction& instruction) {
    const int count = instruction.count;
    switch (instruction.action) {
      case Action::Apply:
      case Action::Raise:
        return {count, ir::info_of(instruction.op).result.empty() ? 0 : 1};
      case Action::Copy:
      case Action::ForNext:
        return {count, count + 1};
      case Action::Swap:
      case Action::Send:
        return {count, count};
      case Action::Pop:
      case Action::StoreLocal:
      case Action::JumpIfTrue:
      case Action::JumpIfFalse:
      case Action::Return:
        return {1, 0};
      case Action::LoadLocal:
      case Action::PeekLocal:
        return {0, 1};
      case Action::LoadMethod:
        return {1, 2};
      case Action::Call:
        return {count + 2, 1};
      case Action::Spread:
        return {1, count};
      case Action::Yield:
        return {1, 1};
      case Action::StartGenerator:
        return {0, count + 1};
      default:
        return {};
    }
  }

  void visit(int index) {
    const Instruction& instruction = instructions_[index];
    SCOPED_TRACE("at offset " + std::to_string(instruction.position.offset));
    const Effect effect = effect_of(instruction);
    ASSERT_GE(depths_[index], effect.pops);
    const int after = depths_[index] - effect.pops + effect.pushes;

    if (const Handler& handler = instruction.handler; handler.target >= 0) {
      if (instruction.action == Action::Apply && ir::info_of(instruction.op).raises()) {
        EXPECT_GE(depths_[index], handler.depth);
      }
      if (instruction.action == Action::Yield) EXPECT_GE(after - 1, handler.depth);
      reach(handler.target, handler.depth + (handler.wants_offset ? 2 : 1));
    }
    if (instruction.target >= 0) reach(instruction.target, after - dropped_by_jump(instruction));
    if (instruction.action == Action::Return) EXPECT_EQ(after, 0);
    if (!llvm::is_contained({Action::Jump, Action::Return, Action::Raise}, instruction.action)) {
      reach(index + 1, after);
    }
  }

  static int dropped_by_jump(const Instruction& instruction) {
    if (instruction.action == Action::ForNext) return instruction.count + 1;
    return instruction.action == Action::Send ? static_cast<int>(instruction.number) : 0;
  }

  void reach(int index, int depth) {
    ASSERT_LT(index, std::ssize(instructions_));
    if (depths_[index] < 0) {
      depths_[index] = depth;
      pending_.push_back(index);
    }
    EXPECT_EQ(depths_[index], depth) << "going to offset " << instructions_[index].position.offset;
  }

  std::vector<Instruction> instructions_;
  std::vector<int> depths_;
  llvm::SmallVector<int> pending_;
};

/// Each function of the sample, as each interpreter under test compiles it.
void for_each_sample(llvm::function_ref<void(const Code&, std::vector<Instruction>)> check) {
  const std::string names =
      llvm::sys::Process::GetEnv("PY2CPP_TEST_PYTHONS").value_or(PY2CPP_TEST_PYTHON);
  for (llvm::StringRef name : llvm::split(names, ':')) {
    const llvm::ErrorOr<std::string> python = llvm::sys::findProgramByName(name);
    ASSERT_TRUE(python) << name.str();
    llvm::Expected<SourceModule> module = probe(*python, "decoder_sample.py");
    ASSERT_TRUE(!!module) << llvm::toString(module.takeError());
    for (const Code& code : module->codes) {
      if (code.instructions.empty()) continue;
      SCOPED_TRACE(code.name + " under " + *python);
      llvm::Expected<std::vector<Instruction>> instructions = decode(*module, code);
      ASSERT_TRUE(!!instructions) << llvm::toString(instructions.takeError());
      check(code, std::move(*instructions));
    }
  }
}

TEST(Decoder, AgreesOnTheDepthOfTheStackAtEveryJoinAndHandler) {
  int checked = 0;
  for_each_sample([&](const Code& /*code*/, std::vector<Instruction> instructions) {
    DepthCheck(std::move(instructions)).run();
    ++checked;
  });
  EXPECT_GT(checked, 10);
}

TEST(Decoder, LoadsTheErrorOfAnAssertion) {
  int checked = 0;
  for_each_sample([&](const Code& code, const std::vector<Instruction>& instructions) {
    if (code.name != "exceptions") return;
    EXPECT_THAT(each(instructions, &Instruction::op), Contains(Opcode::AssertionError));
    ++checked;
  });
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace py2cpp::frontend
