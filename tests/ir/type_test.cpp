// Tests the lattice of types.
#include "ir/type.h"

#include <gtest/gtest.h>

#include "ir/parser.h"

namespace py2cpp::ir {
namespace {

Type type(const std::string& text) {
  return llvm::cantFail(parse("py2cpp_ir 1 python 3.11\ncell \"c\" ~ " + text))->cells.at("c");
}

std::string joined(const std::string& left, const std::string& right) {
  return join(type(left), type(right)).str();
}

std::vector<Type> samples() {
  std::vector<Type> types;
  for (const char* text : {"never",
                           "object",
                           "none",
                           "bool",
                           "int",
                           "word",
                           "big",
                           "float",
                           "number",
                           "char",
                           "str",
                           "list[int]",
                           "list[float]",
                           "tuple[int]",
                           "record[int, float]",
                           "record[str]",
                           "dict[str, int]",
                           "optional[int]",
                           "unbound[float]",
                           "instance \"A\"",
                           "instance \"B\""}) {
    types.push_back(type(text));
  }
  return types;
}

TEST(Type, IsUniqued) {
  EXPECT_EQ(Type(Kind::List, {Kind::Int}), type("list[int]"));
  EXPECT_NE(type("list[int]"), type("list[float]"));
  EXPECT_NE(Type::named(Kind::Class, "A"), Type::named(Kind::Instance, "A"));
}

TEST(Type, ReadsBackAsItIsPrinted) {
  for (Type each : samples()) EXPECT_EQ(type(each.str()), each);
  const Type odd = Type::named(Kind::Function, "größe.\"\\");
  EXPECT_EQ(type(odd.str()), odd);
}

TEST(Type, JoinsToTheLeastThatCoversBoth) {
  EXPECT_EQ(joined("never", "int"), "int");
  EXPECT_EQ(joined("int", "word"), "big");
  EXPECT_EQ(joined("int", "float"), "number");
  EXPECT_EQ(joined("int", "bool"), "object");
  EXPECT_EQ(joined("char", "str"), "str");
  EXPECT_EQ(joined("none", "int"), "optional[int]");
  EXPECT_EQ(joined("none", "object"), "object");
  EXPECT_EQ(joined("unbound[never]", "float"), "unbound[float]");
  EXPECT_EQ(joined("list[int]", "list[float]"), "list[number]");
  EXPECT_EQ(joined("record[int, char]", "record[int, str]"), "record[int, str]");
  EXPECT_EQ(joined("record[int]", "record[int, int]"), "tuple[int]");
  EXPECT_EQ(joined("instance \"A\"", "instance \"B\""), "object");
}

TEST(Type, JoinsInAnyOrder) {
  for (Type first : samples()) {
    for (Type second : samples()) {
      const Type both = join(first, second);
      EXPECT_EQ(both.str(), join(second, first).str());
      EXPECT_EQ(both.str(), join(both, first).str());
      for (Type third : samples()) {
        EXPECT_EQ(join(both, third).str(), join(first, join(second, third)).str());
      }
    }
  }
}

TEST(Type, StopsGrowingUnderRepeatedJoins) {
  Type nested = Kind::Never;
  auto grown = [&] { return join(nested, Type(Kind::List, {nested})); };
  for (int round = 0; round < 10; ++round) nested = grown();
  EXPECT_EQ(grown(), nested);
}

TEST(Type, BoxesEachMachineType) {
  for (Type machine : {Kind::I64, Kind::U64, Kind::F64, Kind::Bit, Kind::CodePoint}) {
    EXPECT_TRUE(machine.boxed().is_object());
    EXPECT_EQ(machine.boxed().unboxed(), machine);
  }
  EXPECT_EQ(type("big").unboxed(), Type(Kind::Never));
}

TEST(Type, KnowsItsItems) {
  EXPECT_EQ(type("str").item().str(), "char");
  EXPECT_EQ(type("dict[str, int]").item().str(), "str");
  EXPECT_EQ(type("record[int, float]").item().str(), "number");
  EXPECT_EQ(type("list").item().str(), "object");
}

TEST(Type, IsInertOnlyIfFreeingItRunsNoCode) {
  EXPECT_TRUE(type("optional[str]").is_inert());
  EXPECT_FALSE(type("list[int]").is_inert());
  EXPECT_FALSE(type("object").is_inert());
}

}  // namespace
}  // namespace py2cpp::ir
