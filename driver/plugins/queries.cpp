// One function for each method, in tables by what the method is about.
#include "driver/plugins/queries.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include "ir/dominators.h"
#include "ir/json.h"

namespace py2cpp::driver::protocol {
namespace {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

// Of `co_flags`.
constexpr int optimized_flag = 0x1;
constexpr int star_arguments_flag = 0x4;
constexpr int star_keywords_flag = 0x8;

Value type_or_null(ir::Type type) { return type.is(ir::Kind::Never) ? nullptr : ir::to_json(type); }
Value block_or_null(const ir::Block* block) { return block ? Value(block->id) : nullptr; }

Object with_types(Object fields, ir::Type declared, ir::Type inferred) {
  fields["declared"] = type_or_null(declared);
  fields["inferred"] = type_or_null(inferred);
  return fields;
}

Object describe_local(const Subject& subject, const ir::Function& function, int slot) {
  return with_types(Object{{"slot", slot}, {"name", function.locals[slot].name}},
                    subject.declared.local(function, slot), subject.inferred.local(function, slot));
}

llvm::StringRef kind_of_code(const ir::Module& module, const ir::Function& function) {
  if (module.stage == ir::Stage::Frontend && !(function.flags & optimized_flag))
    return &function == module.functions.front().get() ? "module" : "class";
  constexpr llvm::StringRef kinds[] = {"function", "generator", "coroutine", "async_generator"};
  return kinds[static_cast<size_t>(function.kind)];
}

/// CPython's slots have the keyword-only parameters before *args.
llvm::StringRef kind_of_parameter(const ir::Function& function, int slot) {
  const int has_arguments = (function.flags & star_arguments_flag) != 0;
  const int has_keywords = (function.flags & star_keywords_flag) != 0;
  const int named = function.parameter_count - has_arguments - has_keywords;
  if (slot >= named) return slot == named && has_arguments ? "var_positional" : "var_keyword";
  if (slot >= named - function.keyword_only_count) return "keyword_only";
  return slot < function.positional_only_count ? "positional_only" : "positional_or_keyword";
}

Value query_module(const Subject& subject) { return ir::to_json(subject.module); }

Value query_functions(const Subject& subject) {
  Array functions;
  for (const auto& function : subject.module.functions) {
    functions.push_back(Object{{"name", function->name},
                               {"line", function->line},
                               {"kind", kind_of_code(subject.module, *function)}});
  }
  return functions;
}

Value query_classes(const Subject& subject) {
  Array classes;
  for (const auto& [name, declaration] : subject.module.classes)
    classes.push_back(Object{{"name", name}, {"bases", declaration.bases}});
  return classes;
}

Value query_fields(const Subject& subject, const std::string& owner) {
  Array fields;
  for (const auto& [name, hint] : subject.module.classes.at(owner).fields) {
    fields.push_back(with_types(Object{{"name", name}}, subject.declared.field(owner, name),
                                subject.inferred.field(owner, name)));
  }
  return fields;
}

Value query_signature(const Subject& subject, const ir::Function& function) {
  Array parameters;
  for (int slot = 0; slot < function.parameter_count; ++slot) {
    Object parameter = describe_local(subject, function, slot);
    parameter["kind"] = kind_of_parameter(function, slot);
    parameters.push_back(std::move(parameter));
  }
  return Object{{"parameters", std::move(parameters)},
                {"result", with_types(Object{}, subject.declared.result(function),
                                      subject.inferred.result(function))}};
}

Value query_locals(const Subject& subject, const ir::Function& function) {
  Array locals;
  for (const int slot : llvm::seq<int>(function.locals.size()))
    locals.push_back(describe_local(subject, function, slot));
  return locals;
}

/// The head of a `while` is the start of its body on some versions, and its test on others. Both
/// have that test somewhere, and no line of a loop comes before it.
int first_line_of(llvm::ArrayRef<const ir::Block*> blocks) {
  int first = 0;
  for (const ir::Block* block : blocks) {
    for (const ir::Op* op : block->ops) {
      if (op->info().effect <= ir::Effect::Pure) continue;  // It may have come from elsewhere.
      if (op->position.line > 0 && (first == 0 || op->position.line < first))
        first = op->position.line;
    }
  }
  return first;
}

Value query_loops(const Subject& /*subject*/, const ir::Function& function) {
  const ir::Loops loops(function, ir::Dominators(function));
  std::vector<std::vector<const ir::Block*>> bodies(function.blocks.size());
  for (const ir::Block* block : function.blocks) {
    for (const ir::Block* head = loops.innermost(block); head; head = loops.enclosing(head))
      bodies[head->id].push_back(block);
  }
  Array described;
  for (const auto& [head, body] : llvm::zip_equal(function.blocks, bodies)) {
    if (body.empty()) continue;
    int depth = 0;
    for (const ir::Block* each = head; each; each = loops.enclosing(each)) ++depth;
    described.push_back(Object{{"head", head->id},
                               {"parent", block_or_null(loops.enclosing(head))},
                               {"depth", depth},
                               {"line", first_line_of(body)},
                               {"blocks", Array(llvm::map_range(body, block_or_null))}});
  }
  return described;
}

Value query_dominators(const Subject& /*subject*/, const ir::Function& function) {
  const ir::Dominators dominators(function);
  Array immediate;
  for (const ir::Block* block : function.blocks)
    immediate.push_back(block_or_null(dominators.immediate(block)));
  return immediate;
}

const std::map<llvm::StringRef, Value (*)(const Subject&)> module_queries = {
    {"module", query_module}, {"functions", query_functions}, {"classes", query_classes}};

const std::map<llvm::StringRef, Value (*)(const Subject&, const ir::Function&)> function_queries = {
    {"signature", query_signature},
    {"locals", query_locals},
    {"loops", query_loops},
    {"dominators", query_dominators}};

/// `what` is both the parameter's name and what it names.
llvm::Error refuse_name(llvm::StringRef what, std::optional<llvm::StringRef> name) {
  const std::string reason = name ? ("there is no " + what + " '" + *name + "'").str()
                                  : ("the parameter '" + what + "' must be a name").str();
  return llvm::make_error<Refusal>(Refusal::InvalidParameters, reason);
}

}  // namespace

Answer answer_query(const Subject& subject, llvm::StringRef method, const Value& params) {
  const auto name_of = [&](llvm::StringRef what) {
    return params.getAsObject() ? params.getAsObject()->getString(what) : std::nullopt;
  };
  if (module_queries.contains(method)) return module_queries.at(method)(subject);
  if (function_queries.contains(method)) {
    const std::optional<llvm::StringRef> name = name_of("function");
    for (const auto& function : subject.module.functions) {
      if (name == function->name) return function_queries.at(method)(subject, *function);
    }
    return refuse_name("function", name);
  }
  if (method == "fields") {
    const std::optional<llvm::StringRef> name = name_of("class");
    if (name && subject.module.classes.contains(name->str()))
      return query_fields(subject, name->str());
    return refuse_name("class", name);
  }
  return llvm::make_error<Refusal>(Refusal::NoSuchMethod, "there is no method '" + method + "'");
}

}  // namespace py2cpp::driver::protocol
