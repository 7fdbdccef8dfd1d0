// Translates every module, compiles every module, writes the outputs, and says what was built.
#include "driver/build.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>

#include "driver/binding/header_build.h"
#include "driver/depfile.h"
#include "driver/files.h"
#include "driver/interruption.h"
#include "driver/own_files.h"
#include "driver/parallel.h"
#include "driver/report.h"
#include "driver/toolchain.h"
#include "driver/translation_cache.h"

namespace py2cpp::driver {
namespace {

class Build {
 public:
  Build(const Options& options, const Interpreter& interpreter, const Plan& plan)
      : options_(options),
        interpreter_(interpreter),
        plan_(plan),
        progress_(options, module_count()),
        headers_(options, interpreter, plan.headers),
        translations_(plan.units.size()),
        extensions_(plan.units.size()) {
    for (const Copy& copy : plan.copies) copied_.insert(copy.to);
  }

  void list_modules() const {
    for (const Unit& unit : plan_.units)
      llvm::outs() << unit.name << "\t" << text_path(unit) << "\n";
    for (const Unit& unit : plan_.headers)
      llvm::outs() << unit.name << "\t" << HeaderBuild::code_path(unit) << "\n";
  }

  llvm::Error run() {
    if (auto error = require_writable_folder(options_.output_folder)) return error;
    if (auto error = check_report_path(options_, plan_)) return error;
    if (auto error = open_tools()) return error;
    if (auto error = headers_.read_all()) return error;
    if (auto error = headers_.settle_calls(toolchain_.get(), *cache_)) return error;
    if (auto error = translate_all()) return error;
    if (wants_extensions()) {
      if (auto error = headers_.compile_all(*toolchain_, *cache_, progress_)) return error;
    }
    if (auto error = compile_all()) return error;
    if (auto error = write_outputs()) return error;
    if (auto error = write_report(options_, translations_)) return error;
    if (auto error = list_prerequisites()) return error;
    erase_status_line();
    if (!options_.quiet) llvm::outs() << "Built " << summary() << "\n";
    return llvm::Error::success();
  }

 private:
  /// Text alone is quick enough to make without a cache, if there can be none.
  llvm::Error open_tools() {
    llvm::Error error = Cache::open(options_.cache).moveInto(cache_);
    if (wants_extensions()) {
      return error ? std::move(error)
                   : Toolchain::choose(options_, interpreter_, *cache_).moveInto(toolchain_);
    }
    if (!llvm::errorToBool(std::move(error))) return llvm::Error::success();
    return Cache::open({.is_bypassed = true}).moveInto(cache_);
  }

  llvm::Error translate_all() {
    progress_.begin_stage("Translating", plan_.units.size(), /*logged=*/!wants_extensions());
    // One error is enough for a broken plugin, which might time out on every module.
    std::atomic<bool> has_broken_plugin = false;
    llvm::cantFail(run_in_parallel(options_.jobs, plan_.units.size(), [&](size_t i) {
      if (has_broken_plugin) return llvm::Error::success();
      Unit unit = plan_.units[i];
      unit.stubs = headers_.stubs();
      progress_.start(unit.name);
      translations_[i] = translate_through(*cache_, unit, interpreter_, options_);
      if (translations_[i].has_broken_plugin && has_broken_plugin.exchange(true))
        translations_[i] = {};
      progress_.finish(unit.name);
      return llvm::Error::success();
    }));
    put_off_interruption();  // A probe that a signal ended is no error.
    bool failed = false;
    for (const Diagnostic& warning : plan_.warnings) print(warning, llvm::errs());
    for (const Translation& translation : translations_) failed |= !print_diagnostics(translation);
    return failed ? llvm::make_error<AlreadyReported>() : llvm::Error::success();
  }

  llvm::Error compile_all() {
    const std::vector<size_t> order =
        wants_extensions() ? take_cached_extensions() : std::vector<size_t>();
    if (order.empty()) return llvm::Error::success();
    if (auto error = toolchain_->prepare(progress_)) return error;
    progress_.begin_stage("Compiling", order.size(), /*logged=*/true);
    return run_in_parallel(options_.jobs, order.size(),
                           [&](size_t turn) { return compile(order[turn]); });
  }

  /// Gives the others, longest first: a long module that started last would leave cores idle.
  std::vector<size_t> take_cached_extensions() {
    std::vector<size_t> missing;
    for (size_t i = 0; i < extensions_.size(); ++i) {
      extensions_[i] = cache_->read(entry_name(i)).value_or("");
      if (extensions_[i].empty()) missing.push_back(i);
    }
    llvm::stable_sort(missing, [&](size_t a, size_t b) {
      return translations_[a].text.size() > translations_[b].text.size();
    });
    return missing;
  }

  llvm::Error compile(size_t i) {
    const Unit& unit = plan_.units[i];
    progress_.start(unit.name);
    const std::string& code = translations_[i].text;
    if (auto error = toolchain_->build_extension(text_path(unit), code, headers_.copies_for(code))
                         .moveInto(extensions_[i]))
      return error;
    cache_->write(entry_name(i), extensions_[i]);
    progress_.finish(unit.name);
    return llvm::Error::success();
  }

  std::string entry_name(size_t i) const {
    const std::string& code = translations_[i].text;
    std::vector<std::string> parts = headers_.copies_for(code);
    parts.push_back(toolchain_->key_for(text_path(plan_.units[i]), code));
    return digest(parts) + ".so";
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
    if (auto error = headers_.write_outputs()) return error;
    return remove_stale_extensions();
  }

  /// Also with --emit=cpp, of which CMake makes the extensions.
  llvm::Error remove_stale_extensions() const {
    if (!wants_extensions() && options_.product != Product::Cpp) return llvm::Error::success();
    for (const std::string& stem : plan_.excluded_stems) {
      const std::string path = extension_path(stem);
      if (!is_own_extension(path)) continue;
      if (auto code = llvm::sys::fs::remove(path)) return llvm::createFileError(path, code);
    }
    return llvm::Error::success();
  }

  llvm::Error list_prerequisites() const {
    if (options_.depfile.empty()) return llvm::Error::success();
    std::vector<std::string> targets;
    std::vector<std::string> files;
    for (const auto& [unit, translation] : llvm::zip_equal(plan_.units, translations_)) {
      targets.push_back(wants_extensions() ? extension_path(unit.output_stem) : text_path(unit));
      files.push_back(unit.source);
      llvm::copy_if(translation.consulted_files, std::back_inserter(files),
                    [](const std::string& file) { return llvm::sys::fs::is_regular_file(file); });
    }
    for (const Copy& copy : plan_.copies) files.push_back(copy.from);
    headers_.list_prerequisites(targets, files);
    if (!options_.depfile_target.empty()) targets = {options_.depfile_target};
    return write_depfile(options_.depfile, targets, files);
  }

  std::string summary() const {
    const size_t count = module_count();
    if (count == 1 && !plan_.headers.empty()) return headers_.product_path(plan_.headers.front());
    if (count == 1 && plan_.package_folders.empty()) {
      const Unit& unit = plan_.units.front();
      return wants_extensions() ? extension_path(unit.output_stem) : text_path(unit);
    }
    const bool one_package = options_.inputs.size() == 1 && !plan_.package_folders.empty();
    return std::to_string(count) + (count == 1 ? " module in " : " modules in ") +
           (one_package ? plan_.package_folders.front() : options_.output_folder);
  }

  size_t module_count() const { return plan_.units.size() + plan_.headers.size(); }
  bool wants_extensions() const { return options_.product == Product::Module; }

  /// Where the C++ or IR goes. It gives way to a user's file of the same name.
  std::string text_path(const Unit& unit) const {
    const std::string suffix = text_suffix(options_.product).str();
    const std::string path = unit.output_stem + suffix;
    if (options_.product == Product::Bytecode) return path;  // Under no other would it be imported.
    const bool is_taken = llvm::sys::fs::equivalent(path, unit.source) || copied_.contains(path) ||
                          (llvm::sys::fs::exists(path) && !is_own_text(path));
    return is_taken ? unit.output_stem + ".py2cpp" + suffix : path;
  }

  std::string extension_path(const std::string& stem) const {
    return stem + interpreter_.extension_suffix;
  }

  const Options& options_;
  const Interpreter& interpreter_;
  const Plan& plan_;
  Progress progress_;
  HeaderBuild headers_;
  std::unique_ptr<Cache> cache_;
  std::unique_ptr<Toolchain> toolchain_;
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
  Build job(options, *interpreter, *plan);
  if (!options.only_list) return job.run();
  job.list_modules();
  return llvm::Error::success();
}

}  // namespace py2cpp::driver
