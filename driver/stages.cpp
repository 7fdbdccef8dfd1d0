// Compiled code exits to bytecode, so the two have to agree. IR that was changed at the frontend
// stage is therefore made into bytecode, and the native stage starts from that, not from the
// source.
#include "driver/stages.h"

#include <llvm/Support/Path.h>

#include "driver/bytecode.h"
#include "driver/files.h"
#include "driver/passes.h"
#include "driver/report.h"
#include "driver/saved_ir.h"
#include "frontend/translate.h"
#include "ir/printer.h"
#include "ir/verifier.h"

namespace py2cpp::driver {
namespace {

namespace path = llvm::sys::path;

/// As with a source, the file names the module. The IR only says which package that is in.
std::string name_in_package(const ir::Module& saved, llvm::StringRef stem) {
  if (stem == "__init__") return saved.name;
  return saved.name.substr(0, saved.name.rfind('.') + 1) + stem.str();
}

}  // namespace

llvm::Expected<std::unique_ptr<ir::Module>> Stages::run() {
  if (is_saved_ir(unit_.source)) {
    if (auto error = read_input()) return error;
    if (module_->stage == ir::Stage::Native) {
      if (auto error = check_native_input()) return error;
      return std::move(module_);
    }
  }
  if (auto error = plugins_.start(interpreter_.minor)) return error;
  if (module_ || !runs_passes(options_) || plugins_.any_at_frontend()) {
    if (auto error = run_frontend_stage()) return error;
  }
  if (runs_passes(options_)) {
    if (auto error = run_native_stage()) return error;
  }
  if (auto error = plugins_.finish()) return error;
  return std::move(module_);
}

llvm::Error Stages::read_input() {
  if (auto error = read_saved_ir(unit_.source).moveInto(module_)) return error;
  if (module_->python_minor != interpreter_.minor) {
    return failure("this IR is for Python 3." + llvm::Twine(module_->python_minor) + ", not " +
                   interpreter_.version() + "; name such an interpreter with --python");
  }
  if (options_.module_name.empty()) unit_.name = name_in_package(*module_, unit_.name);
  module_->name = unit_.name;
  unit_.source =
      join_path(path::parent_path(unit_.source), path::filename(unit_.output_stem) + ".py");
  unit_.import_roots.front() = own_import_root(unit_);
  return llvm::Error::success();
}

llvm::Error Stages::check_native_input() const {
  if (!runs_passes(options_) || !options_.plugins.empty() || !options_.report_path.empty()) {
    return failure(
        "this IR has been through the passes already; --emit=pyc, --plugin, --report and --stage "
        "frontend need the source, or IR that was written with --stage frontend");
  }
  return explain(ir::verify_final(*module_), "invalid IR");
}

llvm::Error Stages::run_frontend_stage() {
  if (!module_) {
    if (auto error = translate_whole().moveInto(module_)) return error;
  } else if (runs_passes(options_)) {
    llvm::Expected<std::unique_ptr<ir::Module>> unedited = translate_whole();
    if (!unedited) return unedited.takeError();
    is_rewritten_ = ir::print(**unedited) != ir::print(*module_);
  }
  const auto check = [&](const ir::Module& changed) {
    return assemble(changed, interpreter_, {}).takeError();
  };
  if (auto error = plugins_.run_at_frontend(*module_, check)) return error;
  is_rewritten_ |= plugins_.have_rewritten();
  for (std::string& message : describe_ignored_values(*module_)) {
    result_.diagnostics.push_back({Severity::Warning, input_path_, 0, std::move(message)});
  }
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<ir::Module>> Stages::translate_whole() {
  frontend::ProbeOptions request = {.stage = ir::Stage::Frontend, .stubs = unit_.stubs};
  if (module_) request.source = module_->image;
  llvm::Expected<frontend::SourceModule> source = probe(request);
  if (!source) return source.takeError();
  std::unique_ptr<ir::Module> whole = frontend::translate(*source, unit_.name);
  if (!whole->untranslated.empty()) {
    const ir::Untranslated& function = whole->untranslated.front();
    return failure("'" + function.name + "' cannot be translated: " + function.reason);
  }
  if (!options_.verify_ir) return whole;
  if (auto error = ir::verify(*whole)) return explain(std::move(error), "internal error");
  return whole;
}

llvm::Error Stages::run_native_stage() {
  frontend::SourceModule source;
  const auto translate = [&] { return translate_functions(source); };
  if (auto error = plugins_.have_rewritten() ? plugins_.guard(translate) : translate())
    return error;
  {
    const Step step(options_.verbose, "optimise " + unit_.source);
    if (auto error = run_passes(*module_, options_, plugins_)) return error;
  }
  return report_on(options_, unit_, source, *module_).moveInto(result_.report);
}

llvm::Error Stages::translate_functions(frontend::SourceModule& source) {
  frontend::ProbeOptions request = {.stubs = unit_.stubs};
  if (module_) request.source = module_->image;
  if (is_rewritten_) {
    if (auto error = assemble(*module_, interpreter_, {}).moveInto(request.pristine_body))
      return error;
    if (auto error =
            assemble(*module_, interpreter_, {.has_hooks = true}).moveInto(request.hooked_body))
      return error;
  }
  if (auto error = probe(request).moveInto(source)) return error;
  const Step step(options_.verbose, "translate " + unit_.source);
  module_ = frontend::translate(source, unit_.name);
  return llvm::Error::success();
}

llvm::Expected<frontend::SourceModule> Stages::probe(const frontend::ProbeOptions& options) {
  const Step step(options_.verbose, "probe " + unit_.source);
  auto source = frontend::probe(interpreter_.executable, unit_.source, unit_.import_roots, options);
  if (!source || std::exchange(has_probed_, true)) return source;
  for (const std::string& file : source->consulted_files) {
    result_.consulted_files.push_back(absolute_path(file));
  }
  for (const auto& [line, message] : source->warnings) {
    result_.diagnostics.push_back({Severity::Warning, unit_.source, line, message});
  }
  return source;
}

}  // namespace py2cpp::driver
