// Puts the parts of a function together.
#include "emit/function_writer.h"

#include <set>

#include "emit/structurer.h"
#include "emit/text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::emit {
namespace {

using ir::Op;
using ir::Opcode;

/// Whether it has a loop that goes along arrays in step, and stores.
bool gains_from_wide_vectors(const ir::Function& function) {
  bool found = false;
  function.for_each_op([&](const Op* op) {
    found |= op->is(Opcode::NpLineSet) && op->operands[0]->type.name() == "dense";
  });
  return found && !function.is_resumable();
}

class FunctionWriter {
 public:
  FunctionWriter(const ModuleTables& tables, int64_t number)
      : function_(*tables.module().functions[number]),
        names_(tables.function(number)),
        variables_(function_, tables.names()),
        speller_(tables, variables_),
        blocks_(tables, function_, variables_, speller_) {}

  void declare(llvm::raw_ostream& out) {
    out << signature() << ";\nextern py::Function " << names_.info << ";\n";
  }

  void define(const CppOptions& options, llvm::raw_ostream& out) {
    Statements body = build_body();
    out << "// " << comment_text(function_.name) << ", at line " << function_.line << ".\n";
    if (!options.line_directive_path.empty()) {
      out << "#line " << std::max(function_.line, 1) << ' '
          << string_literal(options.line_directive_path) << '\n';
    }
    out << signature() << " {\n";
    const bool is_vectorised = gains_from_wide_vectors(function_);
    if (is_vectorised) {
      out << "return py::vectorised([]" << parameter_list() << " PY2CPP_IN_EACH_COPY -> "
          << cpp_type(function_.result_type) << " {\n";
    }
    print(prologue(), options.line_directive_path, out);
    print(body, options.line_directive_path, out);
    if (is_vectorised) out << "}, " << argument_list() << ");\n";
    out << "}\n\n";
    describe(out);
  }

 private:
  std::string signature() {
    return cpp_type(function_.result_type) + ' ' + names_.body + parameter_list();
  }

  std::string argument_list() {
    std::string text = "call";
    for (const Op* parameter : function_.entry()->parameters)
      text += ", " + variables_.of(parameter)->name;
    return text;
  }

  std::string parameter_list() {
    std::string text = function_.is_resumable() ? "(py::Generator& frame" : "(py::Call call";
    for (const Op* parameter : function_.entry()->parameters) {
      text += ", " + variables_.of(parameter)->type + ' ' + variables_.of(parameter)->name;
    }
    return text + ')';
  }

  Statements build_body() {
    Structurer structurer(function_, blocks_);
    Statements body = structurer.build();
    if (!blocks_.yield_offsets().empty()) body.insert(body.begin(), dispatch_on_resume());
    tidy_control_flow(body);
    outline_if_long(body, cpp_type(function_.result_type), &way_out_);
    declare_variables(body, structurer.has_wild_jumps());
    return body;
  }

  Statement dispatch_on_resume() const {
    Statement dispatch = {Statement::Switch, {"frame.resume_offset()"}};
    for (int offset : blocks_.yield_offsets()) {
      Statement& choice =
          dispatch.body.emplace_back(Statement{Statement::Case, {std::to_string(offset)}});
      choice.body.push_back({Statement::Goto, {"resume_" + std::to_string(offset)}});
    }
    return dispatch;
  }

  /// Up to the last parameter whose slot is used. One that is unboxed is null.
  std::vector<std::string> frame_arguments() {
    std::vector<std::string> arguments;
    for (const Op* parameter : function_.entry()->parameters) {
      const bool is_object = parameter->type.is_object();
      if (!is_object && !variables_.locals().contains(parameter->number)) continue;
      arguments.resize(parameter->number, "py::null");
      arguments.push_back(is_object ? variables_.of(parameter)->name : "py::null");
    }
    return arguments;
  }

  std::string frame_type(int64_t parameters) const {
    if (blocks_.is_leaf()) return llvm::formatv("py::Leaf<{0}>", parameters);
    std::set<int64_t> owning;
    function_.for_each_op([&](const Op* op) {
      if (op->is(Opcode::StoreLocal) && op->number >= parameters) owning.insert(op->number);
    });
    std::string type = llvm::formatv("py::Frame<{0}, {1}", function_.locals.size(), parameters);
    for (int64_t slot : owning) type += ", " + std::to_string(slot);
    return type + '>';
  }

  std::string frame_declaration() {
    const std::vector<std::string> arguments = frame_arguments();
    std::string text = frame_type(std::ssize(arguments)) + " frame(call, " + names_.info;
    if (!arguments.empty()) text += ", {" + llvm::join(arguments, ", ") + '}';
    return text + ')';
  }

  Statements prologue() {
    Statements lines;
    auto add = [&](std::string text) {
      lines.push_back({Statement::Plain, {std::move(text)}, nullptr, function_.line});
    };
    for (std::string& cache : speller_.caches().declarations()) add(std::move(cache));
    if (!function_.is_resumable()) add(frame_declaration());
    for (const auto& [slot, name] : variables_.locals()) {
      add(llvm::formatv("py::Local {0} = frame.local({1})", name, slot));
    }
    return lines;
  }

  void describe(llvm::raw_ostream& out) const {
    bool has_sites = !blocks_.sites().empty();
    if (has_sites) {
      out << "constexpr py::Site " << names_.sites << "[] = {" << llvm::join(blocks_.sites(), ", ")
          << "};\n";
    }
    out << "py::Function " << names_.info << "{module, " << function_.code << ", ";
    if (function_.is_resumable()) {
      out << "py::resumable<" << names_.body << '>';
    } else {
      out << "py::entry<" << names_.body << ", " << names_.info << '>';
    }
    out << (has_sites ? ", " + names_.sites : "") << "};\n\n";
  }

  const ir::Function& function_;
  const FunctionNames& names_;
  Variables variables_;
  Speller speller_;
  BlockWriter blocks_;
  Variable way_out_ = {"int", "way_out"};
};

}  // namespace

void write_function(const ModuleTables& tables, int64_t number, const CppOptions& options,
                    llvm::raw_ostream& declarations, llvm::raw_ostream& definitions) {
  FunctionWriter writer(tables, number);
  writer.declare(declarations);
  writer.define(options, definitions);
}

}  // namespace py2cpp::emit
