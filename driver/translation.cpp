// Writes the IR that the stages give as the product that was asked for, and words what went wrong.
#include "driver/translation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/PrettyStackTrace.h>

#include "driver/bytecode.h"
#include "driver/files.h"
#include "driver/format.h"
#include "driver/stages.h"
#include "emit/cpp.h"
#include "emit/dot.h"
#include "ir/json.h"
#include "ir/printer.h"

namespace py2cpp::driver {
namespace {

class Translator {
 public:
  Translator(const Unit& unit, const Interpreter& interpreter, const Options& options)
      : unit_(unit),
        interpreter_(interpreter),
        options_(options),
        plugins_(unit, options),
        stages_(unit, interpreter, options, plugins_, result_) {}

  Translation run() && {
    llvm::handleAllErrors(
        make_text().moveInto(result_.text),
        [&](const frontend::SyntaxError& error) { add_syntax_error(error); },
        [&](const llvm::ErrorInfoBase& error) { add_error(error.message()); });
    plugins_.add_findings_to(result_);
    llvm::stable_sort(result_.diagnostics,
                      [](const Diagnostic& a, const Diagnostic& b) { return a.line < b.line; });
    return std::move(result_);
  }

 private:
  llvm::Expected<std::string> make_text() {
    llvm::Expected<std::unique_ptr<ir::Module>> module = stages_.run();
    if (!module) return module.takeError();
    for (const ir::Untranslated& function : (*module)->untranslated) add_untranslated(function);

    switch (options_.product) {
      case Product::Ir:
        return ir::print(**module);
      case Product::Json:
        return ir::print_json(**module);
      case Product::Graph:
        return emit::emit_dot(**module);
      case Product::Bytecode:
        return make_bytecode(**module);
      default:
        return make_cpp(**module);
    }
  }

  /// An import does not correct the file name in a .pyc that has no source.
  llvm::Expected<std::string> make_bytecode(const ir::Module& module) const {
    const Step step(options_.verbose, "assemble " + unit_.source);
    return assemble(module, interpreter_, {absolute_path(unit_.output_stem + ".py")});
  }

  llvm::Expected<std::string> make_cpp(const ir::Module& module) {
    const Step step(options_.verbose, "emit and format " + unit_.source);
    const std::string source_path = options_.debug_info ? absolute_path(stages_.source_path()) : "";
    std::string code;
    const auto emit = [&] {
      code = emit::emit_cpp(module, {.line_directive_path = source_path});
      return llvm::Error::success();
    };
    if (auto error = plugins_.guard(emit)) return error;
    return format_cpp(code, /*keep_lines=*/options_.debug_info);
  }

  void add(Severity severity, int line, std::string message) {
    result_.diagnostics.push_back({severity, unit_.source, line, std::move(message)});
  }

  /// The IR's readers put the place at the start of their messages.
  void add_error(llvm::StringRef message) {
    Diagnostic error = {.path = unit_.source};
    llvm::StringRef rest = message;
    const bool has_place = !rest.consumeInteger(10, error.line) && rest.consume_front(":") &&
                           !rest.consumeInteger(10, error.column) && rest.consume_front(": ");
    if (!has_place) return add(Severity::Error, 0, message.str());
    error.message = rest;
    result_.diagnostics.push_back(error);
  }

  void add_syntax_error(const frontend::SyntaxError& error) {
    result_.diagnostics.push_back({.path = unit_.source,
                                   .line = error.line,
                                   .message = error.description,
                                   .column = error.column,
                                   .end_column = error.end_column,
                                   .excerpt = error.text});
  }

  void add_untranslated(const ir::Untranslated& function) {
    const std::string name = "'" + function.name + "'";
    if (options_.strict && !function.excused) {
      add(Severity::Error, function.line,
          name + " cannot be compiled: " + function.reason + " [--strict]");
    } else {
      add(Severity::Warning, function.line, name + " keeps its bytecode: " + function.reason);
    }
  }

  const Unit& unit_;
  const Interpreter& interpreter_;
  const Options& options_;
  Translation result_;
  Plugins plugins_;
  Stages stages_;
};

}  // namespace

Translation translate(const Unit& unit, const Interpreter& interpreter, const Options& options) {
  const llvm::PrettyStackTraceFormat crash_context("Translating %s", unit.source.c_str());
  return Translator(unit, interpreter, options).run();
}

bool Translation::has_failed() const {
  return llvm::any_of(diagnostics,
                      [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

bool print_diagnostics(const Translation& translation) {
  for (const Diagnostic& diagnostic : translation.diagnostics) print(diagnostic, llvm::errs());
  return !translation.has_failed();
}

}  // namespace py2cpp::driver
