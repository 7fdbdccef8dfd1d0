// The plugins of the command line, at work on one module. Each thread needs its own.
#pragma once

#include <list>

#include "driver/options.h"
#include "driver/plugins/plugin.h"
#include "driver/translation.h"

namespace py2cpp::driver {

/// With no plugins, every method does nothing. An error names the plugin, and after one, only
/// `add_findings_to` may be called. Whatever still runs is killed with this object.
class Plugins {
 public:
  using Check = llvm::function_ref<llvm::Error(const ir::Module&)>;

  Plugins(const Unit& unit, const Options& options) : unit_(unit), options_(options) {}
  Plugins(const Plugins&) = delete;
  Plugins& operator=(const Plugins&) = delete;

  /// Starts each, and learns its positions. Under --emit=pyc or --stage frontend, it is an error
  /// if one of those is after `frontend`.
  llvm::Error start(int python_minor);

  bool any_at_frontend() const;

  bool have_rewritten() const { return !rewriters_.empty(); }

  /// Runs those at `frontend`. What each returns has to pass ir::verify, and then `check`.
  llvm::Error run_at_frontend(ir::Module& module, Check check);
  /// Has to be called for each of the later positions in turn.
  llvm::Error run_at(llvm::StringRef position, ir::Module& module);

  /// Runs a step of the compiler. If that fails, or crashes, on IR that plugins have changed, the
  /// error names them. If none has, a failure is an internal error.
  llvm::Error guard(llvm::function_ref<llvm::Error()> step);

  /// Lets each exit, and checks that it does.
  llvm::Error finish();

  /// Adds their diagnostics, the files that they depend on, and whether they may be cached.
  void add_findings_to(Translation& translation) const;

 private:
  llvm::Error run_each(llvm::StringRef position, ir::Module& module, Check check);
  llvm::Error run_one(protocol::Plugin& plugin, llvm::StringRef position, ir::Module& module,
                      Check check);
  llvm::Error blame(const protocol::Plugin& plugin, llvm::Error error);

  const Unit& unit_;
  const Options& options_;
  protocol::Findings findings_;
  std::list<protocol::Plugin> plugins_;
  protocol::RecordedTypes declared_;
  protocol::RecordedTypes inferred_;
  std::vector<std::string> rewriters_;  ///< The names of those that have changed the module.
  bool has_failed_ = false;
};

/// Stands for the plugins in a cache's key: their commands, and the files that those name.
std::string plugins_key(const Options& options);

}  // namespace py2cpp::driver
