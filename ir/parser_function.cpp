// Reads a function of IR text, and the types in it.
#include "ir/parser_parts.h"
#include "ir/reading.h"
#include "ir/text_format.h"
#include "llvm/ADT/MapVector.h"

namespace py2cpp::ir::parser {
namespace {

using llvm::StringRef;

Type parse_type(Scanner& in, int depth = 1) {
  if (depth > limits::type_depth) in.fail(type_depth_complaint());
  const std::optional<Kind> kind = kind_named(in.peek_word());
  if (!kind) {
    in.fail("expected a type");
    return {};
  }
  in.word("a type");
  const std::string name = in.at('"') ? in.string() : "";

  llvm::SmallVector<Type> arguments;
  if (in.accept("[")) {
    if (!in.at(']')) parse_list(in, [&] { arguments.push_back(parse_type(in, depth + 1)); });
    in.expect("]");
  }
  return Type::named(*kind, name, arguments);
}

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
    function_.blocks = std::move(in_order);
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
    if (in_.accept("flags")) function_.flags = in_.integer();
    if (in_.accept("docstring")) function_.docstring = in_.integer();
    function_.result_type = parse_type_after(in_, ":", Kind::Object);
    function_.result_hint = parse_hint(in_);
    in_.expect("{");
    in_.expect_line_end();
  }

  void parse_local() {
    Local& local = function_.locals.emplace_back();
    local.name = in_.string();
    local.storage = accept_keyword<Storage>(in_, storage_keywords).value_or(Storage::Plain);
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
    op.number = in_.number(notation_of(op));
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
      position_ = {.line = in_.integer(), .offset = integer_after_colon()};
      if (in_.accept("span")) {
        position_.span = {in_.integer(), integer_after_colon(), integer_after_colon()};
      }
    }
    op.position = position_;
  }

  int integer_after_colon() {
    in_.expect(":");
    return in_.integer();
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

  Scanner& in_;
  Function& function_;
  Names<Op> values_;
  Names<Block> blocks_;
  Position position_;
};

}  // namespace

void parse_list(Scanner& in, llvm::function_ref<void()> parse_item) {
  do {
    parse_item();
  } while (in.accept(","));
}

Type parse_type_after(Scanner& in, StringRef sign, Type otherwise) {
  return in.accept(sign) ? parse_type(in) : otherwise;
}

void parse_function(Scanner& in, Function& function) { FunctionParser(in, function).parse(); }

}  // namespace py2cpp::ir::parser
