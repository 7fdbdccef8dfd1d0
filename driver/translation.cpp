// The compiler's pipeline: probe, IR, passes, then the printer or the emitter.
#include "driver/translation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/PrettyStackTrace.h>

#include "driver/files.h"
#include "driver/format.h"
#include "driver/passes.h"
#include "driver/plugins/plugins.h"
#include "driver/report.h"
#include "emit/cpp.h"
#include "emit/dot.h"
#include "frontend/probe.h"
#include "frontend/translate.h"
#include "ir/printer.h"

namespace py2cpp::driver {
namespace {

class Translator {
 public:
  Translator(const Unit& unit, const Options& options)
      : unit_(unit), options_(options), plugins_(unit, options) {}

  Translation run(const Interpreter& interpreter) && {
    llvm::handleAllErrors(
        make_text(interpreter).moveInto(result_.text),
        [&](const frontend::SyntaxError& error) { add_syntax_error(error); },
        [&](const llvm::ErrorInfoBase& error) { add(Severity::Error, 0, error.message()); });
    plugins_.add_findings_to(result_);
    llvm::stable_sort(result_.diagnostics,
                      [](const Diagnostic& a, const Diagnostic& b) { return a.line < b.line; });
    return std::move(result_);
  }

 private:
  llvm::Expected<std::string> make_text(const Interpreter& interpreter) {
    llvm::Expected<frontend::SourceModule> source = probe(interpreter);
    if (!source) return source.takeError();
    for (const std::string& file : source->consulted_files)
      result_.consulted_files.push_back(absolute_path(file));
    for (const auto& warning : source->warnings) {
      add(Severity::Warning, warning.line, warning.message);
    }

    llvm::Expected<std::unique_ptr<ir::Module>> module = make_ir(*source);
    if (!module) return module.takeError();
    for (const ir::Untranslated& function : (*module)->untranslated) add_untranslated(function);
    if (auto error = report_on(options_, unit_, *source, **module).moveInto(result_.report)) {
      return error;
    }

    if (options_.product == Product::Ir) return ir::print(**module);
    if (options_.product == Product::Graph) return emit::emit_dot(**module);
    return make_cpp(**module);
  }

  llvm::Expected<frontend::SourceModule> probe(const Interpreter& interpreter) const {
    const Step step(options_.verbose, "probe " + unit_.source);
    return frontend::probe(interpreter.executable, unit_.source, unit_.import_roots);
  }

  llvm::Expected<std::unique_ptr<ir::Module>> make_ir(const frontend::SourceModule& source) {
    const Step step(options_.verbose, "translate " + unit_.source);
    std::unique_ptr<ir::Module> module = frontend::translate(source, unit_.name);
    if (auto error = plugins_.start(source.python_minor)) return error;
    if (auto error = run_passes(*module, options_, plugins_)) return error;
    if (auto error = plugins_.finish()) return error;
    return module;
  }

  llvm::Expected<std::string> make_cpp(const ir::Module& module) const {
    const Step step(options_.verbose, "emit and format " + unit_.source);
    const std::string source_path = options_.debug_info ? absolute_path(unit_.source) : "";
    const std::string code = emit::emit_cpp(module, {.line_directive_path = source_path});
    return format_cpp(code, /*keep_lines=*/options_.debug_info);
  }

  void add(Severity severity, int line, std::string message) {
    result_.diagnostics.push_back({severity, unit_.source, line, std::move(message)});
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
  const Options& options_;
  Plugins plugins_;
  Translation result_;
};

}  // namespace

Translation translate(const Unit& unit, const Interpreter& interpreter, const Options& options) {
  const llvm::PrettyStackTraceFormat crash_context("Translating %s", unit.source.c_str());
  return Translator(unit, options).run(interpreter);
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
