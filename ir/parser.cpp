// Reads IR text by recursive descent.
#include "ir/parser.h"

#include "ir/scanner.h"
#include "ir/text_format.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Base64.h"

namespace py2cpp::ir {
namespace {

using llvm::StringRef;

/// Calls `parse_item` for each of one or more items with commas between them.
void parse_list(Scanner& in, llvm::function_ref<void()> parse_item) {
  do {
    parse_item();
  } while (in.accept(","));
}

Type parse_type(Scanner& in, int depth = 0) {
  constexpr int max_depth = 64;
  if (depth > max_depth) in.fail("the type is nested too deeply");
  const std::optional<Kind> kind = kind_named(in.peek_word());
  if (!kind) {
    in.fail("expected a type");
    return {};
  }
  in.word("a type");
  if (in.at('"')) return Type::named(*kind, in.string());

  llvm::SmallVector<Type> arguments;
  if (in.accept("[")) {
    if (!in.at(']')) parse_list(in, [&] { arguments.push_back(parse_type(in, depth + 1)); });
    in.expect("]");
  }
  return {*kind, arguments};
}

Type parse_type_after(Scanner& in, StringRef sign, Type otherwise) {
  return in.accept(sign) ? parse_type(in) : otherwise;
}

Type parse_hint(Scanner& in) { return parse_type_after(in, "~", Kind::Never); }

/// Values or blocks by name. Each is made when it is first mentioned.
template <typename T>
class Names {
 public:
  Names(Scanner& in, StringRef kind, std::function<T*()> make)
      : in_(in), kind_(kind), make_(std::move(make)) {}

  T* use(StringRef name) { return entry(name).item; }

  T* define(StringRef name) {
    Entry& found = entry(name);
    if (std::exchange(found.defined, true)) fail(name, "is defined twice");
    return found.item;
  }

  void check_all_defined() {
    for (const auto& [name, found] : entries_) {
      if (!found.defined) fail(name, "is not defined");
    }
  }

 private:
  struct Entry {
    T* item = nullptr;
    bool defined = false;
  };

  Entry& entry(StringRef name) {
    Entry& found = entries_[name];
    if (!found.item) found.item = make_();
    return found;
  }

  void fail(StringRef name, StringRef fault) {
    in_.fail_at(name.data(), kind_ + " '" + name + "' " + fault);
  }

  Scanner& in_;
  StringRef kind_;
  std::function<T*()> make_;
  llvm::MapVector<StringRef, Entry> entries_;
};

class FunctionParser {
 public:
  FunctionParser(Scanner& in, Function& function)
      : in_(in),
        function_(function),
        values_(in, "the value", [this] { return make_op(); }),
        blocks_(in, "the block", [this] { return function_.add_block(); }) {}

  void parse() {
    parse_signature();
    while (in_.accept("local")) parse_local();
    std::vector<Block*> in_order;
    do {
      in_order.push_back(parse_block());
    } while (!in_.at_end() && !in_.at('}'));
    in_.expect("}");
    values_.check_all_defined();
    blocks_.check_all_defined();
    link(std::move(in_order));
  }

 private:
  void parse_signature() {
    function_.name = in_.string();
    if (in_.accept("code")) function_.code = in_.integer();
    if (in_.accept("line")) function_.line = in_.integer();
    if (in_.accept("parameters")) function_.parameter_count = in_.integer();
    if (in_.accept("positional_only")) function_.positional_only_count = in_.integer();
    if (in_.accept("keyword_only")) function_.keyword_only_count = in_.integer();
    function_.has_star_parameters = in_.accept("stars");
    function_.result_type = parse_type_after(in_, ":", Kind::Object);
    function_.result_hint = parse_hint(in_);
    in_.expect("{");
    in_.expect_line_end();
  }

  void parse_local() {
    Local& local = function_.locals.emplace_back();
    local.name = in_.string();
    local.lent = in_.accept("lent");
    local.hint = parse_hint(in_);
    local.default_hint = parse_type_after(in_, "default", Kind::Never);
    in_.expect_line_end();
  }

  Block* parse_block() {
    Block* block = blocks_.define(in_.word("a block"));
    if (in_.accept("(")) {
      parse_list(in_, [&] { block->parameters.push_back(parse_parameter()); });
      in_.expect(")");
    }
    in_.expect(":");
    in_.expect_line_end();
    while (!in_.at_end() && !in_.at('}') && !at_label()) block->ops.push_back(parse_op());
    return block;
  }

  bool at_label() const {
    if (in_.peek_word().empty() || opcode_named(in_.peek_word())) return false;
    Scanner ahead = in_;
    ahead.word("a block");
    return ahead.at('(') || ahead.at(':');
  }

  Op* parse_parameter() {
    Op* op = values_.define(parse_value_name());
    op->code = Opcode::Parameter;
    parse_number(*op);
    parse_types(*op);
    parse_origin(*op);
    return op;
  }

  Op* parse_op() {
    const char* start = in_.location();
    const bool is_named = in_.at('%');
    Op* op = is_named ? values_.define(parse_value_name()) : make_op();
    if (is_named) in_.expect("=");
    op->code = parse_opcode();
    if (in_.at('"')) op->text = in_.string();
    parse_number(*op);
    if (in_.at('%') || in_.at_digit()) parse_list(in_, [&] { parse_operand(*op); });
    if (in_.accept("->")) parse_list(in_, [&] { op->edges.push_back(parse_edge()); });
    parse_types(*op);
    if (in_.accept("state")) op->state = parse_value();
    if (in_.accept("cleanup")) parse_values(op->cleanup);
    parse_origin(*op);
    if (is_named && op->type.is(Kind::Void)) in_.fail_at(start, op->info().name + " has no result");
    in_.expect_line_end();
    return op;
  }

  Opcode parse_opcode() {
    const StringRef name = in_.word("an operation");
    const std::optional<Opcode> code = opcode_named(name);
    if (!code) in_.fail_at(name.data(), "there is no operation '" + name + "'");
    return code.value_or(Opcode::Null);
  }

  void parse_number(Op& op) {
    op.number = default_number(op.code);
    if (!in_.accept("[")) return;
    op.number = op.is(Opcode::FloatLiteral) ? in_.float_bits() : in_.bits();
    in_.expect("]");
  }

  void parse_operand(Op& op) {
    if (op.is(Opcode::Locals)) {
      op.slots.push_back(in_.integer());
      in_.expect("=");
    }
    op.operands.push_back(parse_value());
  }

  Edge parse_edge() {
    Edge edge{.target = blocks_.use(in_.word("a block"))};
    if (in_.at('(')) parse_values(edge.arguments);
    return edge;
  }

  void parse_types(Op& op) {
    op.type = parse_type_after(in_, ":", default_type(op.code));
    op.hint = parse_hint(in_);
  }

  void parse_origin(Op& op) {
    if (in_.accept("variable")) op.variable = in_.integer();
    if (in_.accept("@")) {
      position_.line = in_.integer();
      in_.expect(":");
      position_.offset = in_.integer();
    }
    op.position = position_;
  }

  void parse_values(llvm::SmallVectorImpl<Op*>& values) {
    in_.expect("(");
    parse_list(in_, [&] { values.push_back(parse_value()); });
    in_.expect(")");
  }

  Op* parse_value() { return values_.use(parse_value_name()); }

  StringRef parse_value_name() {
    in_.expect("%");
    return in_.word("the name of a value");
  }

  Op* make_op() { return function_.make(Opcode::Null, {}, {}); }

  /// Unlike Function::update_graph, this leaves a faulty graph as it is for the verifier to see.
  void link(std::vector<Block*> blocks) {
    function_.blocks = std::move(blocks);
    for (auto [index, block] : llvm::enumerate(function_.blocks)) {
      block->id = index;
      for (Op* op : llvm::concat<Op*>(block->parameters, block->ops)) {
        op->block = block;
        for (const Edge& edge : op->edges) edge.target->predecessors.push_back(block);
      }
    }
  }

  Scanner& in_;
  Function& function_;
  Names<Op> values_;
  Names<Block> blocks_;
  Position position_;
};

void parse_header(Scanner& in, Module& module) {
  in.expect("py2cpp_ir");
  const char* version = in.location();
  if (in.integer() != text_format_version) {
    in.fail_at(version, "only format " + llvm::Twine(text_format_version) + " can be read");
  }
  for (StringRef token : {"python", "3", "."}) in.expect(token);
  module.python_minor = in.integer();
  in.expect_line_end();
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
  if (in.accept("=")) constant.bits = constant.type.is(Kind::Float) ? in.float_bits() : in.bits();
  if (in.accept("names")) parse_list(in, [&] { constant.names.push_back(in.string()); });
  if (!in.accept("bounds")) return;
  const char* start = in.location();
  parse_list(in, [&] { constant.bounds.push_back(in.integer()); });
  auto is_earlier = [&](int bound) {
    return bound >= 0 && bound + 1 < std::ssize(module.constants);
  };
  if (constant.bounds.size() != 3 || !llvm::all_of(constant.bounds, is_earlier)) {
    in.fail_at(start, "expected three earlier constants");
  }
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
      {"untranslated", parse_untranslated},
      {"global", parse_global},
      {"cell", [](Scanner& in, Module& module) { parse_named_hint(in, module.cells); }},
      {"class", parse_class},
      {"constant", parse_constant},
      {"none", [](Scanner& in, Module& module) { module.none = in.integer(); }},
      {"source", [](Scanner& in, Module& module) { module.source_lines.push_back(in.string()); }},
      {"image", parse_image},
  };
  for (const auto& [keyword, parse_rest] : statements) {
    if (in.accept(keyword)) return parse_rest(in, module);
  }
  for (auto [kind, keyword] : llvm::enumerate(function_keywords)) {
    if (!in.accept(keyword)) continue;
    Function& function = *module.functions.emplace_back(std::make_unique<Function>());
    function.kind = static_cast<FunctionKind>(kind);
    return FunctionParser(in, function).parse();
  }
  in.fail("expected a statement, such as 'function' or 'constant'");
}

}  // namespace

llvm::Expected<std::unique_ptr<Module>> parse(StringRef text) {
  Scanner in(text);
  auto module = std::make_unique<Module>();
  parse_header(in, *module);
  while (!in.at_end()) {
    parse_statement(in, *module);
    in.expect_line_end();
  }
  if (llvm::Error error = in.error()) return error;
  return module;
}

}  // namespace py2cpp::ir
