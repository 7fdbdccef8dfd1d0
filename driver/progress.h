// Shows how far a build has got: as a bar on a terminal, and as plain lines elsewhere.
#pragma once

#include <llvm/ADT/Twine.h>

#include <mutex>
#include <string>

#include "driver/options.h"

namespace py2cpp::driver {

/// Any thread may use it.
class Progress {
 public:
  /// A lone module shows nothing but a wait, and only on a terminal.
  Progress(const Options& options, size_t module_count);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Starts counting again. Only a stage that is `logged` has plain lines.
  void begin_stage(std::string verb, size_t total, bool logged);
  void start(llvm::StringRef module);
  void finish(llvm::StringRef module);

  /// Explains a long step that has no count.
  void announce(const llvm::Twine& step);

 private:
  void draw() const;

  bool has_terminal_;
  bool has_bar_;
  bool has_lines_;
  std::mutex mutex_;
  std::string verb_;
  std::string latest_;
  size_t done_ = 0;
  size_t total_ = 0;
  bool logged_ = false;
};

}  // namespace py2cpp::driver
