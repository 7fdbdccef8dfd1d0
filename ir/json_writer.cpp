// Writes IR as JSON. It streams, since LLVM's objects keep no order and are large.
#include "ir/json.h"
#include "ir/json_cursor.h"
#include "ir/text_format.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Base64.h"

namespace py2cpp::ir {
namespace {

using llvm::StringRef;
using Stream = llvm::json::OStream;

void one_line(Stream& out, llvm::function_ref<void(Stream&)> write) {
  out.rawValue([&](llvm::raw_ostream& raw) {
    Stream line(raw);
    write(line);
  });
}

/// An object on one line, whose members `write` gives.
void object_line(Stream& out, llvm::function_ref<void(Stream&)> write) {
  one_line(out, [&](Stream& line) { line.object([&] { write(line); }); });
}

void write_type(Stream& out, Type type) {
  if (type == Type(type.kind())) return out.value(name_of(type.kind()));
  object_line(out, [&](Stream& line) {
    line.attribute("kind", name_of(type.kind()));
    if (!type.name().empty()) line.attribute("name", type.name());
    if (type.arguments().empty()) return;
    line.attributeArray("arguments", [&] {
      for (Type argument : type.arguments()) write_type(line, argument);
    });
  });
}

void write_type(Stream& out, StringRef key, Type type) {
  out.attributeBegin(key);
  write_type(out, type);
  out.attributeEnd();
}

void write_hints(Stream& out, StringRef key, const std::map<std::string, Type>& hints) {
  out.attributeObject(key, [&] {
    for (const auto& [name, hint] : hints) write_type(out, name, hint);
  });
}

/// A string, unless it is an integer that a double holds exactly.
void write_bits(Stream& out, StringRef key, int64_t bits, Notation notation) {
  const int64_t least = notation == Notation::Signed ? -largest_json_integer : 0;
  if (notation != Notation::Float && bits >= least && bits <= largest_json_integer) {
    return out.attribute(key, bits);
  }
  out.attribute(key, number_text(bits, notation));
}

/// An array with an object on a line for each item.
template <typename Items, typename Write>
void write_lines(Stream& out, StringRef key, const Items& items, Write write) {
  out.attributeArray(key, [&] {
    for (const auto& item : items) object_line(out, [&](Stream& line) { write(line, item); });
  });
}

void write_local(Stream& out, const Local& local) {
  out.attribute("name", local.name);
  out.attribute("storage", keyword_of(local.storage));
  out.attribute("lent", local.lent);
  write_type(out, "hint", local.hint);
  write_type(out, "default_hint", local.default_hint);
}

void write_position(Stream& out, const Position& position) {
  out.attribute("line", position.line);
  out.attribute("offset", position.offset);
  if (const Span& span = position.span; span != Span()) {
    out.attribute("span", llvm::json::Array{span.column, span.end_line, span.end_column});
  }
}

class BlockEncoder {
 public:
  explicit BlockEncoder(const Function& function) : ids_(written_ids(function)) {}

  void write(Stream& out, const Block& block) const {
    auto write_each = [&](Stream& line, const Op* op) { write_op(line, *op); };
    out.attribute("id", block.id);
    write_lines(out, "parameters", block.parameters, write_each);
    write_lines(out, "ops", block.ops, write_each);
  }

 private:
  void write_op(Stream& out, const Op& op) const {
    out.attribute("id", ids_.lookup(&op));
    out.attribute("op", op.info().name);
    if (!op.text.empty()) out.attribute("text", op.text);
    if (shows_number(op)) write_bits(out, "number", op.number, notation_of(op));
    write_ids(out, "operands", op.operands);
    if (!op.slots.empty()) out.attribute("slots", llvm::json::Array(op.slots));
    if (!op.edges.empty()) write_edges(out, op);
    write_type(out, "type", op.type);
    if (op.hint != Kind::Never) write_type(out, "hint", op.hint);
    if (op.state) out.attribute("state", ids_.lookup(op.state));
    if (!op.cleanup.empty()) write_ids(out, "cleanup", op.cleanup);
    if (op.variable != -1) out.attribute("variable", op.variable);
    write_position(out, op.position);
  }

  void write_edges(Stream& out, const Op& op) const {
    write_lines(out, "edges", op.edges, [&](Stream& line, const Edge& edge) {
      line.attribute("target", edge.target->id);
      write_ids(line, "arguments", edge.arguments);
    });
  }

  void write_ids(Stream& out, StringRef key, llvm::ArrayRef<Op*> values) const {
    out.attributeArray(key, [&] {
      for (const Op* value : values) out.value(ids_.lookup(value));
    });
  }

  llvm::DenseMap<const Op*, unsigned> ids_;
};

void write_function(Stream& out, const Function& function) {
  out.attribute("name", function.name);
  out.attribute("kind", keyword_of(function.kind));
  out.attribute("code", function.code);
  out.attribute("line", function.line);
  out.attribute("parameter_count", function.parameter_count);
  out.attribute("positional_only_count", function.positional_only_count);
  out.attribute("keyword_only_count", function.keyword_only_count);
  out.attribute("has_star_parameters", function.has_star_parameters);
  out.attribute("flags", function.flags);
  out.attribute("docstring", function.docstring);
  write_type(out, "result_type", function.result_type);
  write_type(out, "result_hint", function.result_hint);
  write_lines(out, "locals", function.locals, write_local);
  const BlockEncoder encoder(function);
  out.attributeArray("blocks", [&] {
    for (const Block* block : function.blocks) out.object([&] { encoder.write(out, *block); });
  });
}

void write_untranslated(Stream& out, const Untranslated& function) {
  out.attribute("name", function.name);
  out.attribute("line", function.line);
  out.attribute("reason", function.reason);
  out.attribute("excused", function.excused);
}

void write_global(Stream& out, StringRef name, const Global& global) {
  out.attributeBegin(name);
  object_line(out, [&](Stream& line) {
    write_type(line, "hint", global.hint);
    line.attribute("constant", global.constant);
  });
  out.attributeEnd();
}

void write_class(Stream& out, StringRef name, const Class& info) {
  out.attributeObject(name, [&] {
    out.attribute("plain", info.plain);
    out.attribute("bases", llvm::json::Array(info.bases));
    out.attribute("arguments", llvm::json::Array(info.arguments));
    write_hints(out, "fields", info.fields);
    write_hints(out, "members", info.members);
  });
}

void write_constant(Stream& out, const Constant& constant) {
  out.attribute("text", constant.text);
  write_type(out, "type", constant.type);
  if (constant.is_name) out.attribute("is_name", true);
  if (constant.bits != 0 || !constant.type.unboxed().is(Kind::Never)) {
    write_bits(out, "value", constant.bits, notation_of(constant));
  }
  if (!constant.names.empty()) out.attribute("names", llvm::json::Array(constant.names));
  if (!constant.bounds.empty()) out.attribute("bounds", llvm::json::Array(constant.bounds));
}

void write_code(Stream& out, const CodeLines& code) {
  out.attribute("name", code.name);
  out.attribute("parent", code.parent);
  out.attribute("line", code.first_line);
  out.attribute("lines", llvm::json::Array(code.lines));
}

void write_module(Stream& out, const Module& module) {
  out.attribute("py2cpp_ir", format_version);
  out.attribute("python", "3." + std::to_string(module.python_minor));
  out.attribute("name", module.name);
  out.attribute("stage", keyword_of(module.stage));
  write_lines(out, "untranslated", module.untranslated, write_untranslated);
  out.attributeObject("globals", [&] {
    for (const auto& [name, global] : module.globals) write_global(out, name, global);
  });
  write_hints(out, "cells", module.cells);
  out.attributeObject("classes", [&] {
    for (const auto& [name, info] : module.classes) write_class(out, name, info);
  });
  out.attributeArray("functions", [&] {
    for (const auto& each : module.functions) out.object([&] { write_function(out, *each); });
  });
  write_lines(out, "constants", module.constants, write_constant);
  out.attribute("none", module.none);
  write_lines(out, "codes", module.codes, write_code);
  out.attribute("source", llvm::json::Array(module.source_lines));
  out.attribute("image", llvm::encodeBase64(module.image));
}

std::string json_text(llvm::function_ref<void(Stream&)> write) {
  std::string text;
  llvm::raw_string_ostream raw(text);
  Stream out(raw, /*IndentSize=*/2);
  write(out);
  raw << '\n';
  return text;
}

}  // namespace

std::string print_json(const Module& module) {
  return json_text([&](Stream& out) { out.object([&] { write_module(out, module); }); });
}

llvm::json::Value to_json(const Module& module) {
  return llvm::cantFail(llvm::json::parse(print_json(module)));
}

llvm::json::Value to_json(Type type) {
  return llvm::cantFail(llvm::json::parse(json_text([&](Stream& out) { write_type(out, type); })));
}

}  // namespace py2cpp::ir
