// Tests that the JSON form holds all that the text does, and that faulty JSON gets a clear message.
#include "ir/json.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/reading.h"
#include "ir/verifier.h"
#include "sample_texts.h"

namespace py2cpp::ir {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

std::string json_of(const std::string& text) { return print_json(*llvm::cantFail(parse(text))); }

std::string text_of(const std::string& json) {
  auto module = parse_json(json);
  return module ? print(**module) : llvm::toString(module.takeError());
}

std::string json_module(const std::string& members) {
  return R"({"py2cpp_ir": 1, "python": "3.11", )" + members + "}";
}

std::string json_blocks(const std::string& blocks, const std::string& stage = "native") {
  return json_module(R"("stage": ")" + stage + R"(", "functions": [{"name": "f", "blocks": [)" +
                     blocks + "]}]");
}

std::string json_ops(const std::string& ops) {
  return json_blocks(R"({"id": 0, "ops": [)" + ops + "]}");
}

TEST(Json, HoldsAllThatTheTextDoes) {
  for (const std::string& text : {everything, frontend_sample}) {
    EXPECT_EQ(text_of(json_of(text)), text);
    EXPECT_EQ(print(*llvm::cantFail(from_json(to_json(*llvm::cantFail(parse(text)))))), text);
  }
}

TEST(Json, HasAnOperationALineWithTheIdsOfTheText) {
  EXPECT_THAT(json_of(frontend_sample),
              HasSubstr(R"( {"id":0,"op":"load_local","number":0,"operands":[],"type":"object",)"
                        R"("line":3,"offset":4,"span":[10,3,11]},)"
                        "\n"));
}

TEST(Json, WritesATypeAsAStringOrAnObject) {
  EXPECT_EQ(to_json(Kind::Int), "int");
  EXPECT_EQ(
      to_json(Type::named(Kind::Array, "4", {Kind::F64})),
      llvm::cantFail(llvm::json::parse(R"({"kind":"array","name":"4","arguments":["f64"]})")));
}

TEST(Json, QuotesNumbersThatADoubleWouldChange) {
  const std::pair<std::string, std::string> cases[] = {
      {"int_literal [9007199254740991]", "9007199254740991"},
      {"int_literal [9007199254740992]", R"("9007199254740992")"},
      {"int_literal [-9223372036854775808]", R"("-9223372036854775808")"},
      {"word_literal [18446744073709551615]", R"("18446744073709551615")"},
      {"float_literal [-0]", R"("-0")"},
      {"float_literal [0xFFF8000000000001]", R"("0xFFF8000000000001")"},
  };
  for (const auto& [op, number] : cases) {
    const std::string text =
        "py2cpp_ir 1 python 3.11\n\nfunction \"f\" {\nb0:\n  %0 = " + op + "\n}\n";
    EXPECT_THAT(json_of(text), HasSubstr("\"number\":" + number + ","));
    EXPECT_EQ(text_of(json_of(text)), text);
  }
}

TEST(Json, TakesAnyIdsAndFillsInDefaults) {
  EXPECT_THAT(text_of(json_blocks(R"(
      {"id": 9, "ops": [{"id": -4, "op": "float_literal", "number": 0.5, "line": 7},
                        {"id": 1e12, "op": "jump", "edges": [{"target": 2, "arguments": [-4]}]}]},
      {"id": 2, "parameters": [{"id": 70, "type": {"kind": "f64"}}],
       "ops": [{"id": 3, "op": "return", "operands": [70], "state": null}]})")),
              EndsWith("b0:\n  %0 = float_literal [0.5] @7:0\n  jump -> b1(%0)\n"
                       "b1(%1 : f64):\n  return %1\n}\n"));
}

TEST(Json, SortsAndPrunesBlocksAtTheFrontendStageOnly) {
  const std::string blocks = R"(
      {"id": 0, "ops": [{"id": 0, "op": "jump", "edges": [{"target": 3}]}]},
      {"id": 1, "ops": [{"id": 1, "op": "unwind"}]},
      {"id": 2, "ops": [{"id": 2, "op": "jump", "edges": [{"target": 1}]}]},
      {"id": 3, "ops": [{"id": 3, "op": "jump", "edges": [{"target": 1}]}]})";
  EXPECT_THAT(text_of(json_blocks(blocks, "frontend")),
              EndsWith("b0:\n  jump -> b1\nb1:\n  jump -> b2\nb2:\n  unwind\n}\n"));
  EXPECT_EQ(llvm::toString(verify(*llvm::cantFail(parse_json(json_blocks(blocks))))),
            "in f: b1 is unreachable or out of order");
}

TEST(Json, ReportsAFaultWithItsPath) {
  const std::string op = "functions[0].blocks[0].ops[0].";
  const std::pair<std::string, std::string> cases[] = {
      {"{\n ?", "2:2: this is not JSON: Expected object key"},
      {std::string("{\0}\0", 4), "1:1: the input is in UTF-16 or UTF-32; save it as UTF-8"},
      {"[\"\xFF\"]", "1:3: this is not valid UTF-8"},
      {"[]", "the module: this is not py2cpp's IR, which has the key 'py2cpp_ir'"},
      {R"({"py2cpp_ir": 2, "new": 0})",
       "py2cpp_ir: format 2 needs a newer py2cpp; this one reads up to format 1"},
      {R"({"py2cpp_ir": 1})", "python: this is missing; expected a string"},
      {R"({"py2cpp_ir": 1, "python": "2.7"})", R"(python: expected a version such as "3.11")"},
      {json_module(R"("globals": {"g": {"hnit": "int"}})"),
       "globals.g.hnit: there is no such key; expected hint, constant"},
      {json_module(R"("stage": "last")"), "stage: expected one of frontend, native"},
      {json_module(R"("none": 0.5)"), "none: expected a 32-bit integer"},
      {json_module(R"("source": [null])"), "source[0]: this cannot be null"},
      {json_module(R"("image": "!")"), "image: expected Base64"},
      {json_module(R"("cells": {"c": {"kind": "list", "arguments": ["x"]}})"),
       "cells.c.arguments[0]: there is no type 'x'"},
      {json_ops(R"({"id": 0, "op": "frob"})"), op + "op: there is no operation 'frob'"},
      {json_ops(R"({"id": 0, "op": "return", "operands": [5]})"),
       op + "operands[0]: no operation has the id 5"},
      {json_ops(R"({"id": 0, "op": "jump", "edges": [{"target": 5}]})"),
       op + "edges[0].target: no block has the id 5"},
      {json_ops(R"({"id": 0, "op": "null"}, {"id": 0, "op": "null"})"),
       "functions[0].blocks[0].ops[1].id: another operation has the id 0"},
      {json_ops(R"({"id": 0, "op": "int_literal", "number": 9007199254740993})"),
       op + "number: expected an integer of at most 53 bits"},
      {json_ops(R"({"id": 0, "op": "int_literal", "number": "1x"})"),
       op + "number: expected a 64-bit number in the string"},
      {json_ops(R"({"id": 0, "op": "null", "span": [1]})"),
       op + "span: expected a column, an end line and an end column"},
  };
  for (const auto& [json, message] : cases) EXPECT_EQ(text_of(json), message);
}

TEST(Json, TakesAByteOrderMark) {
  EXPECT_EQ(text_of("\xEF\xBB\xBF" + json_of(everything) + "\r\n"), everything);
}

TEST(Json, RefusesWhatIsPastItsLimits) {
  EXPECT_EQ(text_of(std::string(1'000'000, '[')),
            "1:161: the JSON is past the limit of 160 levels of nesting");
  std::string objects = "[";
  for (size_t count = 0; count <= limits::json_objects; ++count) objects += "{},";
  EXPECT_THAT(text_of(objects), EndsWith("the JSON is past the limit of 500000 objects"));
  std::string values = "[";
  for (size_t count = 0; count < limits::json_values; ++count) values += "0,";
  EXPECT_THAT(text_of(values), EndsWith("the JSON is past the limit of 10000000 values"));
}

TEST(Json, DoesNotCountTheBracketsInAString) {
  const std::string brackets(1000, '[');
  EXPECT_EQ(llvm::cantFail(parse_limited_json("\"\\\"" + brackets + '"')), '"' + brackets);
}

TEST(Json, NestsTypesAsDeeplyAsTheTextDoes) {
  Module module;
  Type& type = module.cells["c"];
  for (int depth = 1; depth < limits::type_depth; ++depth) type = Type(Kind::List, {type});
  EXPECT_EQ(text_of(json_of(print(module))), print(module));
  type = Type(Kind::List, {type});
  EXPECT_THAT(text_of(print_json(module)), EndsWith("the type is nested too deeply"));
  EXPECT_THAT(llvm::toString(parse(print(module)).takeError()), EndsWith("nested too deeply"));
}

}  // namespace
}  // namespace py2cpp::ir
