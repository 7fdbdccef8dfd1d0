// Keeps a script's extension in the cache, and starts it through launch_script.py.
#include "driver/script.h"

#include <llvm/ADT/STLExtras.h>

#include "driver/files.h"
#include "driver/interruption.h"
#include "driver/process.h"
#include "driver/toolchain.h"
#include "driver/translation_cache.h"
#include "embedded/launch_script.h"

namespace py2cpp::driver {
namespace {

class Script {
 public:
  Script(const Options& options, const Interpreter& interpreter, Cache& cache, Toolchain& toolchain,
         const Unit& unit)
      : options_(options),
        interpreter_(interpreter),
        cache_(cache),
        toolchain_(toolchain),
        unit_(unit) {}

  llvm::Error run() {
    if (auto error = read_file(unit_.source).moveInto(text_)) return error;
    // Only the translation knows what plugins depend on, and their diagnostics are always shown.
    if (!options_.plugins.empty()) {
      if (auto error = accept(translate_through(cache_, unit_, interpreter_, options_)))
        return error;
    }
    llvm::Expected<std::string> extension =
        cache_.get(key() + ".so", [&](const std::string& path) { return build(path); });
    if (!extension) return extension.takeError();
    llvm::Expected<std::string> launcher = cache_.hold(embedded::launch_script, ".py");
    if (!launcher) return launcher.takeError();

    std::vector<std::string> command = {interpreter_.executable, absolute_path(*launcher),
                                        absolute_path(*extension), unit_.source};
    llvm::append_range(command, options_.script_arguments);
    leave_temporary_folder(/*keep=*/cache_.has_temporary_entries());
    return become_program(std::move(command));
  }

 private:
  /// The modules that the script imports are left out: they only give it predictions.
  std::string key() const {
    return digest({toolchain_.key_for(options_.debug_info ? unit_.source : "", text_),
                   digest(unit_.import_roots), options_.strict ? "strict" : "", cpp_});
  }

  llvm::Error accept(Translation translation) {
    put_off_interruption();  // A plugin that a signal ended is no error.
    if (!print_diagnostics(translation)) return llvm::make_error<AlreadyReported>();
    cpp_ = std::move(translation.text);
    return llvm::Error::success();
  }

  llvm::Error build(const std::string& path) {
    if (cpp_.empty()) {
      if (auto error = accept(translate(unit_, interpreter_, options_))) return error;
    }

    llvm::Expected<std::string> text_now = read_file(unit_.source);
    if (!text_now) return text_now.takeError();
    if (*text_now != text_) return failure("'" + unit_.source + "' changed while it was compiled");

    Progress progress(options_, /*module_count=*/1);
    if (auto error = toolchain_.prepare(progress)) return error;
    llvm::Expected<std::string> extension =
        toolchain_.build_extension(unit_.output_stem + ".cpp", cpp_);
    return extension ? write_file(path, *extension) : extension.takeError();
  }

  const Options& options_;
  const Interpreter& interpreter_;
  Cache& cache_;
  Toolchain& toolchain_;
  const Unit& unit_;
  std::string text_;
  std::string cpp_;  ///< Empty until it has been translated.
};

}  // namespace

llvm::Error run_script(const Options& options) {
  llvm::Expected<Plan> plan = make_plan(options);
  if (!plan) return plan.takeError();
  llvm::Expected<Interpreter> interpreter = find_interpreter(options.python);
  if (!interpreter) return interpreter.takeError();
  llvm::Expected<std::unique_ptr<Cache>> cache = Cache::open(options.cache);
  if (!cache) return cache.takeError();
  auto toolchain = Toolchain::choose(options, *interpreter, **cache);
  if (!toolchain) return toolchain.takeError();
  return Script(options, *interpreter, **cache, **toolchain, plan->units.front()).run();
}

}  // namespace py2cpp::driver
