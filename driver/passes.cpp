// Each listing is printed in one piece, since modules are translated in parallel.
#include "driver/passes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include "driver/diagnostics.h"
#include "driver/plugins/plugins.h"
#include "driver/plugins/position.h"
#include "ir/pipeline.h"
#include "ir/printer.h"

namespace py2cpp::driver {
namespace {

using Seconds = std::chrono::duration<double>;
using PassTimes = llvm::MapVector<llvm::StringRef, Seconds>;

void print_functions(const ir::Module& module, const ir::Pass& pass) {
  std::string text = llvm::formatv("; {0} after {1}\n", module.name, pass.name);
  for (const auto& function : module.functions) text += ir::print(*function, module);
  print_line(text);
}

void print_times(const ir::Module& module, PassTimes times) {
  auto rows = times.takeVector();
  llvm::stable_sort(rows, [](const auto& a, const auto& b) { return a.second > b.second; });
  std::string text = "Passes of " + module.name + ", in milliseconds:";
  for (const auto& [name, time] : rows) {
    text += llvm::formatv("\n{0,10:f3}  {1}", time.count() * 1000, name);
  }
  print_line(text);
}

}  // namespace

std::string list_passes() {
  std::string text;
  for (const ir::Pass& pass : ir::all_passes()) {
    text += (pass.name + (pass.need == ir::Pass::Required ? " (required)\n" : "\n")).str();
  }
  return text;
}

bool shows_passes(const Options& options) {
  return options.time_passes || !options.printed_passes.empty();
}

llvm::Error run_passes(ir::Module& module, const Options& options, Plugins& plugins) {
  PassTimes times;
  const auto observe = [&](const ir::Pass& pass, Seconds time) {
    times[pass.name] += time;
    const auto names_it = [&](llvm::StringRef name) {
      return name == "all" || name == pass.name || name == protocol::position_after(pass);
    };
    if (llvm::any_of(options.printed_passes, names_it)) print_functions(module, pass);
  };
  const ir::PipelineOptions pipeline = {options.verify_ir || !options.plugins.empty(),
                                        options.disabled_passes, observe};
  if (auto error = plugins.run_at(protocol::native_position, module)) return error;
  for (const ir::Pass& pass : ir::all_passes()) {
    if (auto error = plugins.guard([&] { return ir::run_pass(pass, module, pipeline); }))
      return error;
    if (auto error = plugins.run_at(protocol::position_after(pass), module)) return error;
  }
  if (auto error = plugins.run_at(protocol::final_position, module)) return error;
  if (options.time_passes) print_times(module, std::move(times));
  return llvm::Error::success();
}

}  // namespace py2cpp::driver
