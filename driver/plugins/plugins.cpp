// Takes the plugins through the positions, and decides whether to accept what each returns.
#include "driver/plugins/plugins.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Process.h>

#include "driver/cache.h"
#include "driver/plugins/position.h"
#include "ir/json.h"
#include "ir/verifier.h"

namespace py2cpp::driver {
namespace {

using protocol::Plugin;

llvm::Error check_identity(const ir::Module& before, const ir::Module& after) {
  if (after.name != before.name) return failure("the module's name has changed");
  if (after.stage != before.stage) return failure("the module's stage has changed");
  if (after.python_minor != before.python_minor)
    return failure("the module's Python version has changed");
  // Compiled code would index past the objects that the image holds.
  if (after.stage == ir::Stage::Native &&
      (after.image != before.image || after.constants.size() != before.constants.size())) {
    return failure("the image and the pool of constants are fixed after 'frontend'");
  }
  return llvm::Error::success();
}

}  // namespace

llvm::Error Plugins::start(int python_minor) {
  const llvm::ArrayRef<std::string> positions = protocol::all_positions();
  const protocol::Introduction introduction = {
      unit_.name, unit_.source, python_minor,
      runs_passes(options_) ? positions : positions.take_front()};
  for (const std::string& command : options_.plugins) {
    Plugin& plugin = plugins_.emplace_back(command, findings_);
    const Step step(options_.verbose, "start " + plugin.name());
    if (auto error = plugin.start(introduction, std::chrono::seconds(options_.plugin_timeout)))
      return blame(plugin, std::move(error));
  }
  return llvm::Error::success();
}

bool Plugins::any_at_frontend() const {
  return llvm::any_of(plugins_, [](const Plugin& plugin) {
    return llvm::is_contained(plugin.positions(), protocol::frontend_position);
  });
}

llvm::Error Plugins::run_at_frontend(ir::Module& module, Check check) {
  return run_each(protocol::frontend_position, module, check);
}

llvm::Error Plugins::run_at(llvm::StringRef position, ir::Module& module) {
  if (plugins_.empty()) return llvm::Error::success();
  if (position == protocol::native_position)
    declared_ = protocol::RecordedTypes::declared_in(module);
  if (position == "predict" && !llvm::is_contained(options_.disabled_passes, position))
    inferred_ = protocol::RecordedTypes::inferred_in(module);

  const bool is_last = position == protocol::final_position ||
                       position == protocol::position_after(ir::all_passes().back());
  return run_each(position, module, [&](const ir::Module& changed) {
    return is_last ? ir::verify_final(changed) : llvm::Error::success();
  });
}

llvm::Error Plugins::run_each(llvm::StringRef position, ir::Module& module, Check check) {
  for (Plugin& plugin : plugins_) {
    if (!llvm::is_contained(plugin.positions(), position)) continue;
    const Step step(options_.verbose, "run " + plugin.name() + " at " + position);
    if (module.stage == ir::Stage::Frontend)
      declared_ = protocol::RecordedTypes::declared_in(module);
    if (auto error = run_one(plugin, position, module, check))
      return blame(plugin, std::move(error));
  }
  return llvm::Error::success();
}

llvm::Error Plugins::run_one(Plugin& plugin, llvm::StringRef position, ir::Module& module,
                             Check check) {
  std::unique_ptr<ir::Module> returned;
  if (auto error = plugin.run(position, {module, declared_, inferred_}).moveInto(returned))
    return error;
  if (!returned || ir::print_json(*returned) == ir::print_json(module))
    return llvm::Error::success();

  llvm::Error error = check_identity(module, *returned);
  if (!error) error = ir::verify(*returned);
  if (!error) error = check(*returned);
  if (error)
    return failure("returned invalid IR at '" + position + "': " + toString(std::move(error)));
  module = std::move(*returned);
  if (!llvm::is_contained(rewriters_, plugin.name())) rewriters_.push_back(plugin.name());
  return llvm::Error::success();
}

llvm::Error Plugins::guard(llvm::function_ref<llvm::Error()> step) {
  if (rewriters_.empty()) {
    llvm::Error error = step();
    return error ? failure("internal error: " + toString(std::move(error))) : std::move(error);
  }
  // A pass relies on more than the verifier can check: on what the passes before it give.
  llvm::CrashRecoveryContext::Enable();
  std::optional<std::string> problem = "the compiler crashed";
  llvm::CrashRecoveryContext().RunSafely([&] {
    llvm::Error error = step();
    problem = error ? std::optional(toString(std::move(error))) : std::nullopt;
  });
  if (!problem) return llvm::Error::success();
  return failure("cannot compile the IR that " + llvm::join(rewriters_, " and ") +
                 " changed: " + *problem);
}

llvm::Error Plugins::finish() {
  for (Plugin& plugin : plugins_) {
    if (auto error = plugin.finish()) return blame(plugin, std::move(error));
  }
  plugins_.clear();
  return llvm::Error::success();
}

llvm::Error Plugins::blame(const Plugin& plugin, llvm::Error error) {
  has_failed_ = true;
  return failure(plugin.name() + " " + toString(std::move(error)));
}

void Plugins::add_findings_to(Translation& translation) const {
  for (const Diagnostic& diagnostic : findings_.diagnostics)
    translation.diagnostics.emplace_back(diagnostic).path = unit_.source;
  llvm::append_range(translation.consulted_files, findings_.files);
  translation.is_cacheable &= findings_.is_cacheable;
  translation.has_broken_plugin |= has_failed_;
}

std::string plugins_key(const Options& options) {
  if (options.plugins.empty()) return "";
  // These two decide what `python3 -m NAME` runs.
  std::vector<std::string> parts = {protocol::working_folder(),
                                    llvm::sys::Process::GetEnv("PYTHONPATH").value_or("")};
  for (const std::string& text : options.plugins) {
    parts.push_back(text);
    const auto command = llvm::expectedToOptional(protocol::Command::parse(text));
    for (const std::string& path : command ? command->files() : std::vector<std::string>()) {
      parts.push_back(path);
      parts.push_back(checksum(llvm::expectedToOptional(read_file(path)).value_or("")));
    }
  }
  return digest(parts);
}

}  // namespace py2cpp::driver
