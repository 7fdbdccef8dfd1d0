// Translates every module, compiles every module, writes the outputs, and says what was built.
#include "driver/build.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>

#include <numeric>

#include "driver/files.h"
#include "driver/parallel.h"
#include "driver/toolchain.h"
#include "driver/translation.h"

namespace py2cpp::driver {
namespace {

class Build {
 public:
  Build(const Options& options, const Interpreter& interpreter, const Plan& plan)
      : options_(options),
        interpreter_(interpreter),
        plan_(plan),
        translations_(plan.units.size()),
        extensions_(plan.units.size()) {
    for (const Copy& copy : plan.copies) copied_.insert(copy.to);
  }

  llvm::Error run() {
    if (auto error = translate_all()) return error;
    if (auto error = compile_all()) return error;
    if (auto error = write_outputs()) return error;
    llvm::outs() << "Built " << summary() << "\n";
    return llvm::Error::success();
  }

 private:
  llvm::Error translate_all() {
    llvm::cantFail(run_in_parallel(options_.jobs, plan_.units.size(), [&](size_t i) {
      translations_[i] = translate(plan_.units[i], interpreter_, options_);
      return llvm::Error::success();
    }));

    bool failed = false;
    for (const Diagnostic& warning : plan_.warnings) print(warning, llvm::errs());
    for (const Translation& translation : translations_) failed |= !print_diagnostics(translation);
    return failed ? llvm::make_error<AlreadyReported>() : llvm::Error::success();
  }

  llvm::Error compile_all() {
    if (!wants_extensions() || plan_.units.empty()) return llvm::Error::success();
    llvm::Expected<Toolchain> toolchain = Toolchain::prepare(options_, interpreter_);
    if (!toolchain) return toolchain.takeError();

    const std::vector<size_t> order = longest_first();
    return run_in_parallel(options_.jobs, order.size(), [&](size_t turn) {
      const size_t i = order[turn];
      return toolchain->build_extension(text_path(plan_.units[i]), translations_[i].text)
          .moveInto(extensions_[i]);
    });
  }

  /// A long module that started last would leave the other cores idle.
  std::vector<size_t> longest_first() const {
    std::vector<size_t> order(translations_.size());
    std::iota(order.begin(), order.end(), 0);
    llvm::stable_sort(order, [&](size_t a, size_t b) {
      return translations_[a].text.size() > translations_[b].text.size();
    });
    return order;
  }

  llvm::Error write_outputs() const {
    for (const Copy& copy : plan_.copies) {
      if (auto error = copy_file(copy.from, copy.to)) return error;
    }
    for (const auto& [unit, translation, extension] :
         llvm::zip_equal(plan_.units, translations_, extensions_)) {
      if (auto error = write_file(text_path(unit), translation.text)) return error;
      if (!wants_extensions()) continue;
      if (auto error = write_file(extension_path(unit.output_stem), extension)) return error;
    }
    return remove_stale_extensions();
  }

  llvm::Error remove_stale_extensions() const {
    if (!wants_extensions()) return llvm::Error::success();
    for (const std::string& stem : plan_.excluded_stems) {
      const std::string path = extension_path(stem);
      if (copied_.contains(path)) continue;
      if (auto code = llvm::sys::fs::remove(path)) return llvm::createFileError(path, code);
    }
    return llvm::Error::success();
  }

  std::string summary() const {
    const size_t count = plan_.units.size();
    if (count == 1 && plan_.package_folders.empty()) {
      const Unit& unit = plan_.units.front();
      return wants_extensions() ? extension_path(unit.output_stem) : text_path(unit);
    }
    const bool one_package = options_.inputs.size() == 1 && !plan_.package_folders.empty();
    return std::to_string(count) + (count == 1 ? " module in " : " modules in ") +
           (one_package ? plan_.package_folders.front() : options_.output_folder);
  }

  bool wants_extensions() const { return options_.product == Product::Module; }

  /// Where the C++ or IR goes. It gives way to a file of the package that has the same name.
  std::string text_path(const Unit& unit) const {
    const std::string suffix = options_.product == Product::Ir ? ".ir" : ".cpp";
    const std::string path = unit.output_stem + suffix;
    return copied_.contains(path) ? unit.output_stem + ".py2cpp" + suffix : path;
  }

  std::string extension_path(const std::string& stem) const {
    return stem + interpreter_.extension_suffix;
  }

  const Options& options_;
  const Interpreter& interpreter_;
  const Plan& plan_;
  llvm::StringSet<> copied_;
  std::vector<Translation> translations_;
  std::vector<std::string> extensions_;
};

}  // namespace

llvm::Error build(const Options& options) {
  llvm::Expected<Plan> plan = make_plan(options);
  if (!plan) return plan.takeError();
  llvm::Expected<Interpreter> interpreter = find_interpreter(options.python);
  if (!interpreter) return interpreter.takeError();
  if (options.product == Product::Module) {
    if (auto error = require_headers(*interpreter)) return error;
  }
  if (auto error = require_writable_folder(options.output_folder)) return error;
  return Build(options, *interpreter, *plan).run();
}

}  // namespace py2cpp::driver
