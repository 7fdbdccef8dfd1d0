// Reads the statements of IR text, by recursive descent.
#include "ir/parser.h"

#include "ir/parser_parts.h"
#include "ir/reading.h"
#include "ir/text_format.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Base64.h"

namespace py2cpp::ir {
namespace {

using llvm::StringRef;
using namespace parser;

void parse_header(Scanner& in, Module& module) {
  in.expect("py2cpp_ir");
  const char* version = in.location();
  if (auto complaint = version_complaint(in.integer())) in.fail_at(version, *complaint);
  for (StringRef token : {"python", "3", "."}) in.expect(token);
  module.python_minor = in.integer();
  in.expect_line_end();
}

void parse_stage(Scanner& in, Module& module) {
  const std::optional<Stage> stage = accept_keyword<Stage>(in, stage_keywords);
  if (!stage) in.fail("expected 'frontend' or 'native'");
  module.stage = stage.value_or(Stage::Native);
}

void parse_global(Scanner& in, Module& module) {
  Global& global = module.globals[in.string()];
  global.hint = parse_type_after(in, "~", Kind::Object);
  if (in.accept("constant")) global.constant = in.integer();
}

void parse_named_hint(Scanner& in, std::map<std::string, Type>& hints) {
  Type& hint = hints[in.string()];
  hint = parse_hint(in);
}

void parse_class(Scanner& in, Module& module) {
  Class& info = module.classes[in.string()];
  info.plain = !in.accept("custom");
  in.expect("{");
  for (in.expect_line_end(); !in.at_end() && !in.at('}'); in.expect_line_end()) {
    if (in.accept("base")) {
      info.bases.push_back(in.string());
    } else if (in.accept("argument")) {
      info.arguments.push_back(in.string());
    } else if (in.accept("field")) {
      parse_named_hint(in, info.fields);
    } else if (in.accept("member")) {
      parse_named_hint(in, info.members);
    } else {
      in.fail("expected 'base', 'argument', 'field' or 'member'");
    }
  }
  in.expect("}");
}

void parse_untranslated(Scanner& in, Module& module) {
  Untranslated& function = module.untranslated.emplace_back();
  function.name = in.string();
  in.expect("line");
  function.line = in.integer();
  function.reason = in.string();
  function.excused = in.accept("excused");
}

void parse_constant(Scanner& in, Module& module) {
  in.expect(std::to_string(module.constants.size()));
  Constant& constant = module.constants.emplace_back();
  constant.is_name = in.accept("name");
  constant.text = in.string();
  constant.type = parse_type_after(in, ":", constant.is_name ? Kind::Str : Kind::Object);
  if (in.accept("=")) constant.bits = in.number(notation_of(constant));
  if (in.accept("names")) parse_list(in, [&] { constant.names.push_back(in.string()); });
  if (in.accept("bounds")) parse_list(in, [&] { constant.bounds.push_back(in.integer()); });
}

void parse_code(Scanner& in, Module& module) {
  CodeLines& code = module.codes.emplace_back();
  code.name = in.string();
  if (in.accept("parent")) code.parent = in.integer();
  in.expect("line");
  code.first_line = in.integer();
  if (in.accept("lines")) parse_list(in, [&] { code.lines.push_back(in.integer()); });
}

void parse_image(Scanner& in, Module& module) {
  const char* start = in.location();
  std::vector<char> bytes;
  if (llvm::errorToBool(llvm::decodeBase64(in.string(), bytes))) {
    in.fail_at(start, "expected Base64");
  }
  module.image.append(bytes.begin(), bytes.end());
}

void parse_statement(Scanner& in, Module& module) {
  using Parse = void (*)(Scanner&, Module&);
  static constexpr std::pair<StringRef, Parse> statements[] = {
      {"module", [](Scanner& in, Module& module) { module.name = in.string(); }},
      {"stage", parse_stage},
      {"untranslated", parse_untranslated},
      {"global", parse_global},
      {"cell", [](Scanner& in, Module& module) { parse_named_hint(in, module.cells); }},
      {"class", parse_class},
      {"constant", parse_constant},
      {"none", [](Scanner& in, Module& module) { module.none = in.integer(); }},
      {"code", parse_code},
      {"source", [](Scanner& in, Module& module) { module.source_lines.push_back(in.string()); }},
      {"image", parse_image},
  };
  for (const auto& [keyword, parse_rest] : statements) {
    if (in.accept(keyword)) return parse_rest(in, module);
  }
  if (const auto kind = accept_keyword<FunctionKind>(in, function_keywords)) {
    Function& function = *module.functions.emplace_back(std::make_unique<Function>());
    function.kind = *kind;
    return parse_function(in, function);
  }
  in.fail("expected a statement, such as 'function' or 'constant'");
}

}  // namespace

llvm::Expected<std::unique_ptr<Module>> parse(StringRef text) {
  if (llvm::Error error = checked_input(text).moveInto(text)) return error;
  Scanner in(text);
  auto module = std::make_unique<Module>();
  parse_header(in, *module);
  while (!in.at_end()) {
    parse_statement(in, *module);
    in.expect_line_end();
  }
  if (llvm::Error error = in.error()) return error;
  finish_reading(*module);
  return module;
}

std::optional<Type> parse_type(StringRef text) {
  const std::string line = (": " + text + "\n").str();
  Scanner in(line);
  const Type type = parse_type_after(in, ":", Kind::Never);
  in.expect_line_end();
  return llvm::errorToBool(in.error()) ? std::nullopt : std::optional(type);
}

}  // namespace py2cpp::ir
