// Reads the JSON that the probe script writes. Keys are spelled as the fields that they fill.
#include "frontend/probe_report.h"

#include <initializer_list>
#include <utility>

#include "frontend/probe.h"
#include "llvm/Support/JSON.h"

using llvm::json::ObjectMapper;
using llvm::json::Path;
using llvm::json::Value;

namespace {

/// Reads an enumerator from its name. `names` is in the enumeration's order.
template <typename Enum>
bool read_enum(const Value& json, Enum& out, Path path,
               std::initializer_list<llvm::StringRef> names) {
  const auto* found = llvm::find(names, json.getAsString().value_or(""));
  if (found == names.end()) {
    path.report("unknown name");
    return false;
  }
  out = static_cast<Enum>(found - names.begin());
  return true;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage): llvm::json finds each
// fromJSON by its name, in the namespace of the type that it reads.
namespace py2cpp::ir {

/// A kind's name, or the list of the types of a tuple's items.
static bool fromJSON(const Value& json, Type& out, Path path) {
  constexpr size_t longest_record = 16;
  if (std::optional<llvm::StringRef> name = json.getAsString()) {
    out = kind_named(*name).value_or(Kind::Object);
    return true;
  }
  std::vector<Type> items;
  if (!fromJSON(json, items, path)) return false;
  Type any_item;
  for (Type item : items) any_item = join(any_item, item);
  out = items.size() <= longest_record ? Type(Kind::Record, items) : Type(Kind::Tuple, {any_item});
  return true;
}

static bool fromJSON(const Value& json, FunctionKind& out, Path path) {
  return read_enum(json, out, path, {"plain", "generator", "coroutine", "async_generator"});
}

static bool fromJSON(const Value& json, Constant& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("type", out.type) && fields.map("text", out.text) &&
         fields.mapOptional("bits", out.bits) && fields.mapOptional("is_name", out.is_name) &&
         fields.mapOptional("names", out.names) && fields.mapOptional("bounds", out.bounds);
}

static bool fromJSON(const Value& json, Span& out, Path path) {
  std::vector<int> numbers;
  if (!fromJSON(json, numbers, path) || numbers.size() != 3) return false;
  out = {numbers[0], numbers[1], numbers[2]};
  return true;
}

}  // namespace py2cpp::ir

namespace py2cpp::frontend {

static bool fromJSON(const Value& json, Term::Form& out, Path path) {
  return read_enum(
      json, out, path,
      {"unknown",   "literal", "ellipsis", "quoted", "name",      "import",    "attribute",
       "subscript", "slice",   "item",     "either", "annotated", "call",      "keyword",
       "operator",  "record",  "tuple",    "list",   "set",       "generator", "dict"});
}

static bool fromJSON(const Value& json, Term& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("form", out.form) && fields.mapOptional("text", out.text) &&
         fields.mapOptional("operands", out.operands) && fields.mapOptional("type", out.type);
}

static bool fromJSON(const Value& json, Binding::Form& out, Path path) {
  return read_enum(json, out, path,
                   {"declaration", "assignment", "alias", "definition", "parameter",
                    "comprehension", "rebinding"});
}

static bool fromJSON(const Value& json, Binding& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("form", out.form) && fields.map("annotation", out.annotation) &&
         fields.mapOptional("value", out.value) &&
         fields.mapOptional("default", out.default_value) &&
         fields.mapOptional("scope", out.scope) && fields.mapOptional("constant", out.constant);
}

static bool fromJSON(const Value& json, AttributeStore& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("name", out.name) && fields.map("annotation", out.annotation) &&
         fields.mapOptional("default", out.default_value) &&
         fields.map("is_certain", out.is_certain);
}

static bool fromJSON(const Value& json, Scope::Form& out, Path path) {
  return read_enum(json, out, path, {"module", "class", "function"});
}

static bool fromJSON(const Value& json, Scope& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("form", out.form) && fields.map("parent", out.parent) &&
         fields.map("code", out.code) && fields.map("bindings", out.bindings) &&
         fields.map("additions", out.additions) && fields.map("star_imports", out.star_imports) &&
         fields.map("annotated_names", out.annotated_names) &&
         fields.map("receiver", out.receiver) && fields.map("stores", out.stores) &&
         fields.map("result", out.result) && fields.mapOptional("decorators", out.decorators) &&
         fields.mapOptional("bases", out.bases) &&
         fields.mapOptional("slot_names", out.slot_names) && fields.mapOptional("name", out.name) &&
         fields.mapOptional("is_async", out.is_async);
}

static bool fromJSON(const Value& json, Syntax& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("scopes", out.scopes) && fields.map("modules", out.modules) &&
         fields.map("direct_calls", out.direct_calls) && fields.map("builtins", out.builtins);
}

static bool fromJSON(const Value& json, SlotKind& out, Path path) {
  return read_enum(json, out, path, {"plain", "cell", "free"});
}

static bool fromJSON(const Value& json, Slot& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("name", out.name) && fields.map("kind", out.kind);
}

/// A row rather than an object, as instructions are most of a report.
static bool fromJSON(const Value& json, RawInstruction& out, Path path) {
  const std::array numbers{&out.argument, &out.start,  &out.offset,
                           &out.line,     &out.target, &out.constant};
  const llvm::json::Array* row = json.getAsArray();
  if (!row || row->size() != numbers.size() + 1) {
    path.report("expected an instruction");
    return false;
  }
  for (auto [cell, number] : llvm::zip(llvm::drop_begin(*row), numbers)) {
    if (!fromJSON(cell, *number, path)) return false;
  }
  return fromJSON(row->front(), out.opname, path);
}

static bool fromJSON(const Value& json, ProtectedRange& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("start", out.start) && fields.map("end", out.end) &&
         fields.map("target", out.target) && fields.map("depth", out.depth) &&
         fields.map("wants_offset", out.wants_offset);
}

static bool fromJSON(const Value& json, Code& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("name", out.name) && fields.map("constant", out.constant) &&
         fields.map("parent", out.parent) && fields.map("scope", out.scope) &&
         fields.map("first_line", out.first_line) && fields.map("is_compiled", out.is_compiled) &&
         fields.map("lines", out.lines) && fields.map("excuse", out.excuse) &&
         fields.map("kind", out.kind) && fields.map("parameter_count", out.parameter_count) &&
         fields.map("positional_only_count", out.positional_only_count) &&
         fields.map("keyword_only_count", out.keyword_only_count) &&
         fields.map("has_star_args", out.has_star_args) &&
         fields.map("has_star_keywords", out.has_star_keywords) && fields.map("slots", out.slots) &&
         fields.map("instructions", out.instructions) &&
         fields.map("protected_ranges", out.protected_ranges) && fields.map("flags", out.flags) &&
         fields.mapOptional("plain_slot_count", out.plain_slot_count) &&
         fields.map("docstring", out.docstring) && fields.mapOptional("spans", out.spans);
}

static bool fromJSON(const Value& json, SourceWarning& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("line", out.line) && fields.map("message", out.message);
}

static bool fromJSON(const Value& json, SourceModule& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("python_minor", out.python_minor) && fields.map("lines", out.lines) &&
         fields.map("constants", out.constants) && fields.map("none", out.none) &&
         fields.map("codes", out.codes) && fields.map("warnings", out.warnings) &&
         fields.map("syntax", out.syntax);
}

static bool fromJSON(const Value& json, SyntaxError& out, Path path) {
  ObjectMapper fields(json, path);
  return fields && fields.map("line", out.line) && fields.map("column", out.column) &&
         fields.map("end_column", out.end_column) && fields.map("kind", out.kind) &&
         fields.map("text", out.text) && fields.map("description", out.description);
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

llvm::Expected<SourceModule> read_probe_report(llvm::StringRef json) {
  llvm::Expected<Value> report = llvm::json::parse(json);
  if (!report) return report.takeError();

  Path::Root root("the probe's report");
  const llvm::json::Object* fields = report->getAsObject();
  if (const Value* refusal = fields ? fields->get("error") : nullptr) {
    auto error = std::make_unique<SyntaxError>();
    return fromJSON(*refusal, *error, root) ? llvm::Error(std::move(error)) : root.getError();
  }

  SourceModule source;
  if (!fromJSON(*report, source, root)) return root.getError();
  for (const Code& code : source.codes) {
    if (!code.is_compiled || !code.excuse.empty()) continue;
    source.constants[code.constant].type = ir::Type::named(ir::Kind::Function, code.name);
  }
  return source;
}

}  // namespace py2cpp::frontend
