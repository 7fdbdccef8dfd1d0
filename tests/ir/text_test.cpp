// Tests that IR text reads back as it was printed, and that faulty text gets a clear message.
#include <gtest/gtest.h>

#include <bit>

#include "ir/parser.h"
#include "ir/printer.h"
#include "llvm/ADT/StringExtras.h"
#include "sample_texts.h"

namespace py2cpp::ir {
namespace {

const std::string header = "py2cpp_ir 1 python 3.11\n";

std::string reprinted(const std::string& text) {
  auto module = parse(text);
  return module ? print(**module) : llvm::toString(module.takeError());
}

/// The body starts on line 4.
std::string function_of(const std::string& body) {
  return header + "\nfunction \"f\" {\n" + body + "}\n";
}

TEST(Text, ReadsBackAsItWasPrinted) {
  EXPECT_EQ(reprinted(everything), everything);
  EXPECT_EQ(reprinted(frontend_sample), frontend_sample);
}

TEST(Text, TakesAByteOrderMarkAndWindowsLineEnds) {
  const std::string saved = "\xEF\xBB\xBF" + llvm::join(llvm::split(everything, '\n'), "\r\n");
  EXPECT_EQ(reprinted(saved), everything);
}

TEST(Text, FillsInTheModule) {
  const auto module = llvm::cantFail(parse(everything));
  EXPECT_EQ(module->python_minor, 14);
  EXPECT_EQ(module->image, std::string("\0\xff\n", 3));
  EXPECT_EQ(module->source_lines[1], std::string("\tx = '\\' ; \0", 12));
  EXPECT_EQ(module->constants[3].bits, std::bit_cast<int64_t>(0.1));
  EXPECT_EQ(module->functions[1]->kind, FunctionKind::AsyncGenerator);

  const Function& function = *module->functions[0];
  const Op& negation = *function.entry()->ops[2];
  EXPECT_EQ(negation.type, Type(Kind::I64));
  EXPECT_EQ(negation.position.line, 4);
  EXPECT_EQ(negation.state->operands[0]->slots[0], 0);
  EXPECT_EQ(function.blocks[2]->parameters[1]->number, -1);
  EXPECT_EQ(function.blocks[2]->predecessors[0], function.blocks[1]);
}

TEST(Text, KeepsAnImageOfManyLines) {
  Module module;
  for (int byte = 0; byte < 256; ++byte) module.image += static_cast<char>(byte);
  EXPECT_EQ(llvm::cantFail(parse(print(module)))->image, module.image);
}

TEST(Text, KeepsEveryBitOfAFloat) {
  for (const char* number : {"-0", "5e-324", "0.30000000000000004", "0xFFF8000000000001"}) {
    const std::string text =
        function_of("b0:\n  %0 = float_literal [" + std::string(number) + "]\n");
    EXPECT_EQ(reprinted(text), text);
  }
}

TEST(Text, RenumbersValuesAndBlocks) {
  EXPECT_EQ(reprinted(function_of(R"(start:  ; A comment.
      %yes = bool_literal [1]

      jump -> again(%yes)
    again(%flag : bit):
      %other = not %flag
      jump -> again(%other)
  )")),
            function_of(R"(b0:
  %0 = bool_literal [1]
  jump -> b1(%0)
b1(%1 : bit):
  %2 = not %1
  jump -> b1(%2)
)"));
}

TEST(Text, ShowsAValueThatIsNotInTheFunction) {
  const auto module = llvm::cantFail(parse(function_of("b0:\n %a = null\n return %a\n")));
  Function& function = *module->functions[0];
  function.entry()->ops.erase(function.entry()->ops.begin());
  EXPECT_EQ(print(function, *module), "function \"f\" {\nb0:\n  return %?\n}\n");
}

TEST(Text, ReportsAFaultInTheModule) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "1:1: expected 'py2cpp_ir'"},
      {"py2cpp_ir 2 python 3.11",
       "1:11: format 2 needs a newer py2cpp; this one reads up to format 1"},
      {"\xFF\xFEp", "1:1: the input is in UTF-16 or UTF-32; save it as UTF-8"},
      {header + "module \"\xE9\"", "2:9: this is not valid UTF-8"},
      {header + R"(module "\E9")", "2:8: the string is not valid UTF-8"},
      {header + "stage last", "2:7: expected 'frontend' or 'native'"},
      {header + "func", "2:1: expected a statement, such as 'function' or 'constant'"},
      {header + "module m", "2:8: expected a string"},
      {header + "module \"m\n\"", "2:8: the string has no end"},
      {header + R"(module "\q")", "2:10: expected a quote, a backslash or two hexadecimal digits"},
      {header + "module \"m\\", "2:11: expected a quote, a backslash or two hexadecimal digits"},
      {header + "none 1 2", "2:8: expected the end of the line"},
      {header + "none 4294967296", "2:6: expected a 32-bit integer"},
      {header + "constant 1 \"x\"", "2:10: expected '0'"},
      {header + "cell \"c\" ~ list[thing]", "2:17: expected a type"},
      {header + "class \"C\" {\n slot\n}", "3:2: expected 'base', 'argument', 'field' or 'member'"},
      {header + "image \"!\"", "2:7: expected Base64"},
      {header + "function \"f\" {\nb0:\n", "4:1: expected '}'"},
  };
  for (const auto& [text, message] : cases) EXPECT_EQ(reprinted(text), message);
}

TEST(Text, ReportsAFaultInAFunction) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "4:1: expected a block"},
      {"b0:\n frobnicate\n", "5:2: there is no operation 'frobnicate'"},
      {"b0:\n return %x\n", "5:10: the value 'x' is not defined"},
      {"b0:\n %x = null\n %x = null\n", "6:3: the value 'x' is defined twice"},
      {"b0:\n jump -> b1\n", "5:10: the block 'b1' is not defined"},
      {"b0:\nb0:\n", "5:1: the block 'b0' is defined twice"},
      {"b0:\n %x = unwind\n", "5:2: unwind has no result"},
      {"b0:\n %x = int_literal [x]\n", "5:20: expected a 64-bit integer"},
      {"b0:\n %x = float_literal [x]\n", "5:22: expected a number"},
  };
  for (const auto& [body, message] : cases) EXPECT_EQ(reprinted(function_of(body)), message);
}

TEST(Text, RefusesATypeThatWouldExhaustTheStack) {
  std::string text = header + "cell \"c\" ~ ";
  for (int depth = 0; depth < 100'000; ++depth) text += "list[";
  EXPECT_TRUE(reprinted(text).ends_with("the type is nested too deeply"));
}

}  // namespace
}  // namespace py2cpp::ir
