// Puts each function's prologue before its steps, and writes the JSON that assemble.py reads.
#include "emit/bytecode/listing.h"

#include "embedded/assemble.h"
#include "emit/bytecode/scheduler.h"
#include "emit/bytecode/selector.h"
#include "ir/printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace py2cpp::emit::bytecode {
namespace {

namespace json = llvm::json;

class CodeWriter {
 public:
  CodeWriter(const ir::Module& module, const ir::Function& function, const Options& options)
      : module_(module), function_(function), options_(options), tables_(module, function) {}

  llvm::Error write(json::OStream& out) && {
    write_prologue();
    write_body();
    if (const ir::Op* op = refusal_.op()) {
      return llvm::createStringError("in " + function_.name + ", at `" +
                                     print(*op, function_, module_) + "`: " + refusal_.reason());
    }
    if (function_.is_resumable() && module_.python_minor >= 12) convert_stop_iteration();
    out.object([&] { describe(out); });
    return llvm::Error::success();
  }

 private:
  void write_prologue() {
    const auto is_free = [](const ir::Local& local) { return local.storage == ir::Storage::Free; };
    if (const int64_t count = llvm::count_if(function_.locals, is_free)) {
      code_.push_back({"COPY_FREE_VARS", count});
    }
    for (auto [slot, local] : llvm::enumerate(tables_.locals_in_order())) {
      const ir::Storage storage = function_.locals[local].storage;
      if (storage != ir::Storage::Shared && storage != ir::Storage::Cell) continue;
      code_.push_back({"MAKE_CELL", static_cast<int64_t>(slot)});
    }

    bool starts_later = false;
    function_.for_each_op(
        [&](const ir::Op* op) { starts_later |= op->is(ir::Opcode::StartGenerator); });
    const ir::Position position = {function_.line};
    if (function_.is_resumable() && !starts_later) {
      code_.push_back({.opname = "RETURN_GENERATOR", .position = position});
      code_.push_back({.opname = "POP_TOP", .position = position});
    }
    constexpr int before_generator = 4;
    code_.push_back({.opname = "RESUME",
                     .argument = starts_later ? before_generator : 0,
                     .position = position});
  }

  void write_body() {
    const std::vector<Chain> chains = find_chains(function_, refusal_);
    if (refusal_.op()) return;
    Selector selector(module_, function_, options_.has_hooks, tables_, refusal_);
    std::vector<Sequence> sequences;
    for (const Chain& chain : chains) sequences.push_back(selector.select(chain));
    if (refusal_.op()) return;
    find_lifetimes(sequences);
    schedule(sequences, module_.python_minor, tables_, refusal_, code_);
  }

  /// Adds the handler that turns a StopIteration which leaves a generator into a RuntimeError.
  void convert_stop_iteration() {
    constexpr int stop_iteration_error = 3;
    auto start = llvm::find_if(
        code_, [](const Instruction& each) { return each.opname == "RETURN_GENERATOR"; });
    for (Instruction& instruction : llvm::make_range(start + 2, code_.end())) {
      if (instruction.protection.target >= 0) continue;
      instruction.protection = {static_cast<int>(code_.size()), 0, true};
    }
    code_.push_back({"CALL_INTRINSIC_1", stop_iteration_error});
    code_.push_back({"RERAISE", 1});
  }

  void describe(json::OStream& out) const {
    out.attribute("qualified_name", llvm::StringRef(function_.name).rsplit('#').first);
    out.attribute("constant", function_.code);
    out.attribute("line", function_.line);
    out.attribute("kind", static_cast<int>(function_.kind));
    out.attribute("flags", function_.flags);
    out.attribute("has_docstring", function_.docstring.has_value());
    out.attribute("parameters", function_.parameter_count);
    out.attribute("positional_only", function_.positional_only_count);
    out.attribute("keyword_only", function_.keyword_only_count);
    out.attribute("variables", locals_in({ir::Storage::Plain, ir::Storage::Shared}));
    out.attribute("cells", locals_in({ir::Storage::Shared, ir::Storage::Cell}));
    out.attribute("free", locals_in({ir::Storage::Free}));
    out.attribute("constants", json::Array(tables_.constants.constants()));
    out.attribute("names", json::Array(tables_.names.constants()));
    out.attributeArray("instructions", [&] {
      for (const auto& [opname, argument, target, handler, position] : code_) {
        out.value(json::Array{opname, argument, target,
                              json::Array{handler.target, handler.depth, handler.wants_offset},
                              json::Array{position.line, position.span.end_line,
                                          position.span.column, position.span.end_column}});
      }
    });
  }

  json::Array locals_in(std::initializer_list<ir::Storage> storages) const {
    json::Array names;
    for (const int index : tables_.locals_in_order()) {
      const ir::Local& local = function_.locals[index];
      if (llvm::is_contained(storages, local.storage)) names.push_back(local.name);
    }
    return names;
  }

  const ir::Module& module_;
  const ir::Function& function_;
  const Options& options_;
  Tables tables_;
  Refusal refusal_;
  std::vector<Instruction> code_;
};

}  // namespace

llvm::Expected<std::string> make_listing(const ir::Module& module, const Options& options) {
  if (module.functions.empty()) return llvm::createStringError("the module has no body");
  std::string text;
  llvm::raw_string_ostream stream(text);
  json::OStream out(stream);
  llvm::Error error = llvm::Error::success();
  out.object([&] {
    out.attribute("file_name", llvm::toHex(options.file_name));
    out.attributeArray("constants", [&] {
      for (const ir::Constant& each : module.constants)
        out.value(json::Array{each.text, each.is_name});
      out.value(json::Array{"StopIteration", false});  // Tables::hook
    });
    out.attributeArray("functions", [&] {
      for (const auto& function : module.functions) {
        if (!error) error = CodeWriter(module, *function, options).write(out);
      }
    });
  });
  if (error) return error;
  return text;
}

llvm::StringRef assembler_script() { return embedded::assemble; }

}  // namespace py2cpp::emit::bytecode
