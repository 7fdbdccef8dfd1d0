// The conversation with one plugin about one module, as docs/plugins.md specifies it.
#pragma once

#include <optional>

#include "driver/diagnostics.h"
#include "driver/plugins/queries.h"

namespace py2cpp::driver::protocol {

/// What a plugin is told first.
struct Introduction {
  std::string module;
  std::string source;
  int python_minor = 0;
  llvm::ArrayRef<std::string> positions;  ///< Those that this build comes to.
};

/// What plugins have to say, besides IR.
struct Findings {
  std::vector<Diagnostic> diagnostics;  ///< With no paths.
  std::vector<std::string> files;       ///< Those that their work depends on.
  bool is_cacheable = true;
};

/// Its errors read on from its name.
class Plugin {
 public:
  Plugin(std::string command, Findings& findings)
      : command_(std::move(command)), label_(command_), findings_(findings) {}

  /// Such as "plugin './lint --all'".
  std::string name() const { return "plugin '" + command_ + "'"; }
  llvm::ArrayRef<std::string> positions() const { return positions_; }

  llvm::Error start(const Introduction& introduction, std::chrono::seconds time_limit);
  /// The module that it returns, which has yet to be verified; null if it returns none.
  llvm::Expected<std::unique_ptr<ir::Module>> run(llvm::StringRef position, const Subject& subject);
  llvm::Error finish() { return connection_->close(); }

 private:
  llvm::Error shake_hands(const Introduction& introduction);
  Answer report(const llvm::json::Value& params);

  std::string command_;
  std::string label_;  ///< Follows each of its diagnostics.
  Findings& findings_;
  std::optional<Connection> connection_;
  std::vector<std::string> positions_;
  size_t reported_count_ = 0;
  size_t reported_bytes_ = 0;
};

}  // namespace py2cpp::driver::protocol
