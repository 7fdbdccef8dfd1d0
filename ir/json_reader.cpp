// Reads the JSON form. What is left out has the default that the text form gives it.
#include "ir/json.h"
#include "ir/json_cursor.h"
#include "ir/reading.h"
#include "llvm/Support/Base64.h"

namespace py2cpp::ir {
namespace {

using llvm::StringRef;

/// Operations or blocks, by the ids that the input gives them.
template <typename T>
class Ids {
 public:
  explicit Ids(StringRef kind) : kind_(kind) {}

  T* define(const JsonCursor& id, T* item) {
    const int64_t number = id.wide_integer();
    if (!items_.try_emplace(number, item).second) {
      id.fail("another " + kind_ + " has the id " + llvm::Twine(number));
    }
    return item;
  }

  T* find(const JsonCursor& id) const {
    const int64_t number = id.wide_integer();
    T* item = items_.lookup(number);
    if (!item) id.fail("no " + kind_ + " has the id " + llvm::Twine(number));
    return item;
  }

 private:
  StringRef kind_;
  llvm::DenseMap<int64_t, T*> items_;
};

/// Makes every block and operation first, since one may be used before it is defined.
class BlockDecoder {
 public:
  explicit BlockDecoder(Function& function) : function_(function) {}

  void read(const JsonCursor& blocks) {
    blocks.for_each_item([&](const JsonCursor& block) { declare_block(block); });
    blocks.for_each_item([&](const JsonCursor& block) {
      for (StringRef key : {"parameters", "ops"}) {
        block[key].for_each_item([&](const JsonCursor& op) { read_op(op, *ops_.find(op["id"])); });
      }
    });
  }

 private:
  void declare_block(const JsonCursor& in) {
    in.expect_keys({"id", "parameters", "ops"});
    Block* block = blocks_.define(in["id"], function_.add_block());
    in["parameters"].for_each_item([&](const JsonCursor& item) {
      block->parameters.push_back(declare_op(item, /*is_parameter=*/true));
    });
    in["ops"].for_each_item([&](const JsonCursor& item) {
      block->ops.push_back(declare_op(item, /*is_parameter=*/false));
    });
  }

  Op* declare_op(const JsonCursor& in, bool is_parameter) {
    in.expect_keys({"id", "op", "text", "number", "operands", "slots", "edges", "type", "hint",
                    "state", "cleanup", "variable", "line", "offset", "span"});
    const JsonCursor name = in["op"];
    const std::optional<Opcode> code =
        is_parameter && !name.is_present() ? Opcode::Parameter : opcode_named(name.string());
    if (!code) name.fail("there is no operation '" + name.string() + "'");
    return ops_.define(in["id"], function_.make(code.value_or(Opcode::Null), {}, {}));
  }

  void read_op(const JsonCursor& in, Op& op) {
    in["text"].read(op.text);
    op.number = default_number(op.code);
    in["number"].read(op.number, notation_of(op));
    read_values(in["operands"], op.operands);
    in["slots"].read_items(op.slots);
    in["edges"].for_each_item([&](const JsonCursor& edge) { op.edges.push_back(read_edge(edge)); });
    in["type"].read(op.type);
    in["hint"].read(op.hint);
    if (in["state"].is_present()) op.state = ops_.find(in["state"]);
    read_values(in["cleanup"], op.cleanup);
    in["variable"].read(op.variable);
    read_position(in);
    op.position = position_;
  }

  Edge read_edge(const JsonCursor& in) const {
    in.expect_keys({"target", "arguments"});
    Edge edge{.target = blocks_.find(in["target"])};
    read_values(in["arguments"], edge.arguments);
    return edge;
  }

  void read_values(const JsonCursor& in, llvm::SmallVectorImpl<Op*>& values) const {
    in.for_each_item([&](const JsonCursor& id) { values.push_back(ops_.find(id)); });
  }

  /// A line starts a new position. Without one, what is left out is as it was before.
  void read_position(const JsonCursor& in) {
    if (in["line"].is_present()) position_ = {.line = in["line"].integer()};
    in["offset"].read(position_.offset);
    if (!in["span"].is_present()) return;
    llvm::SmallVector<int, 3> span;
    in["span"].read_items(span);
    if (span.size() != 3)
      return in["span"].fail("expected a column, an end line and an end column");
    position_.span = {span[0], span[1], span[2]};
  }

  Function& function_;
  Ids<Op> ops_{"operation"};
  Ids<Block> blocks_{"block"};
  Position position_;
};

void read_local(const JsonCursor& in, Local& local) {
  in.expect_keys({"name", "storage", "lent", "hint", "default_hint"});
  local.name = in["name"].string();
  in["storage"].read_keyword(local.storage, storage_keywords);
  in["lent"].read(local.lent);
  in["hint"].read(local.hint);
  in["default_hint"].read(local.default_hint);
}

template <typename Item>
void read_each(const JsonCursor& in, std::vector<Item>& items,
               void (*read)(const JsonCursor&, Item&)) {
  in.for_each_item([&](const JsonCursor& item) { read(item, items.emplace_back()); });
}

template <typename Item>
void read_each(const JsonCursor& in, std::map<std::string, Item>& items,
               void (*read)(const JsonCursor&, Item&)) {
  in.for_each_member(
      [&](StringRef name, const JsonCursor& item) { read(item, items[name.str()]); });
}

void read_function(const JsonCursor& in, std::unique_ptr<Function>& function) {
  in.expect_keys({"name", "kind", "code", "line", "parameter_count", "positional_only_count",
                  "keyword_only_count", "has_star_parameters", "flags", "docstring", "result_type",
                  "result_hint", "locals", "blocks"});
  function = std::make_unique<Function>();
  function->name = in["name"].string();
  in["kind"].read_keyword(function->kind, function_keywords);
  in["code"].read(function->code);
  in["line"].read(function->line);
  in["parameter_count"].read(function->parameter_count);
  in["positional_only_count"].read(function->positional_only_count);
  in["keyword_only_count"].read(function->keyword_only_count);
  in["has_star_parameters"].read(function->has_star_parameters);
  in["flags"].read(function->flags);
  in["docstring"].read(function->docstring);
  in["result_type"].read(function->result_type);
  in["result_hint"].read(function->result_hint);
  read_each(in["locals"], function->locals, read_local);
  BlockDecoder(*function).read(in["blocks"]);
}

void read_untranslated(const JsonCursor& in, Untranslated& function) {
  in.expect_keys({"name", "line", "reason", "excused"});
  function.name = in["name"].string();
  in["line"].read(function.line);
  in["reason"].read(function.reason);
  in["excused"].read(function.excused);
}

void read_global(const JsonCursor& in, Global& global) {
  in.expect_keys({"hint", "constant"});
  in["hint"].read(global.hint);
  in["constant"].read(global.constant);
}

void read_hint(const JsonCursor& in, Type& hint) { in.read(hint); }

void read_class(const JsonCursor& in, Class& info) {
  in.expect_keys({"plain", "bases", "arguments", "fields", "members"});
  in["plain"].read(info.plain);
  in["bases"].read_items(info.bases);
  in["arguments"].read_items(info.arguments);
  read_each(in["fields"], info.fields, read_hint);
  read_each(in["members"], info.members, read_hint);
}

void read_constant(const JsonCursor& in, Constant& constant) {
  in.expect_keys({"text", "type", "is_name", "value", "names", "bounds"});
  constant.text = in["text"].string();
  in["is_name"].read(constant.is_name);
  if (constant.is_name) constant.type = Kind::Str;
  in["type"].read(constant.type);
  in["value"].read(constant.bits, notation_of(constant));
  in["names"].read_items(constant.names);
  in["bounds"].read_items(constant.bounds);
}

void read_code(const JsonCursor& in, CodeLines& code) {
  in.expect_keys({"name", "parent", "line", "lines"});
  code.name = in["name"].string();
  in["parent"].read(code.parent);
  in["line"].read(code.first_line);
  in["lines"].read_items(code.lines);
}

void read_image(const JsonCursor& in, std::string& image) {
  if (!in.is_present()) return;
  std::vector<char> bytes;
  if (llvm::errorToBool(llvm::decodeBase64(in.string(), bytes))) in.fail("expected Base64");
  image.assign(bytes.begin(), bytes.end());
}

/// These come first, since a newer format may have other keys.
void read_versions(const JsonCursor& in, Module& module) {
  const JsonCursor format = in["py2cpp_ir"];
  if (!format.is_present()) in.fail("this is not py2cpp's IR, which has the key 'py2cpp_ir'");
  if (auto complaint = version_complaint(format.integer())) format.fail(*complaint);
  StringRef python = in["python"].string();
  if (!python.consume_front("3.") || python.getAsInteger(10, module.python_minor)) {
    in["python"].fail("expected a version such as \"3.11\"");
  }
}

void read_module(const JsonCursor& in, Module& module) {
  read_versions(in, module);
  in.expect_keys({"py2cpp_ir", "python", "name", "stage", "untranslated", "globals", "cells",
                  "classes", "functions", "constants", "none", "codes", "source", "image"});
  in["name"].read(module.name);
  in["stage"].read_keyword(module.stage, stage_keywords);
  read_each(in["untranslated"], module.untranslated, read_untranslated);
  read_each(in["globals"], module.globals, read_global);
  read_each(in["cells"], module.cells, read_hint);
  read_each(in["classes"], module.classes, read_class);
  read_each(in["functions"], module.functions, read_function);
  read_each(in["constants"], module.constants, read_constant);
  in["none"].read(module.none);
  read_each(in["codes"], module.codes, read_code);
  in["source"].read_items(module.source_lines);
  read_image(in["image"], module.image);
}

}  // namespace

llvm::Expected<std::unique_ptr<Module>> from_json(const llvm::json::Value& value) {
  std::string fault;
  auto module = std::make_unique<Module>();
  read_module(JsonCursor(value, fault), *module);
  if (!fault.empty()) return llvm::createStringError(fault);
  finish_reading(*module);
  return module;
}

llvm::Expected<std::unique_ptr<Module>> parse_json(StringRef text) {
  llvm::Expected<llvm::json::Value> value = parse_limited_json(text);
  if (!value) return value.takeError();
  return from_json(*value);
}

}  // namespace py2cpp::ir
