// Takes one input, source or saved IR, through the stages of the IR that the options need.
#pragma once

#include <memory>

#include "driver/plugins/plugins.h"
#include "driver/translation.h"
#include "frontend/probe.h"

namespace py2cpp::driver {

class Stages {
 public:
  /// Warnings, consulted files and the report go to `result`.
  Stages(const Unit& unit, const Interpreter& interpreter, const Options& options, Plugins& plugins,
         Translation& result)
      : unit_(unit),
        interpreter_(interpreter),
        options_(options),
        plugins_(plugins),
        result_(result) {}

  llvm::Expected<std::unique_ptr<ir::Module>> run();

  /// Of saved IR: the file beside it that its source would be.
  const std::string& source_path() const { return unit_.source; }

 private:
  llvm::Error read_input();
  llvm::Error check_native_input() const;
  llvm::Error run_frontend_stage();
  llvm::Expected<std::unique_ptr<ir::Module>> translate_whole();
  llvm::Error run_native_stage();
  llvm::Error translate_functions(frontend::SourceModule& source);
  llvm::Expected<frontend::SourceModule> probe(const frontend::ProbeOptions& options);

  Unit unit_;
  const std::string input_path_ = unit_.source;
  const Interpreter& interpreter_;
  const Options& options_;
  Plugins& plugins_;
  Translation& result_;
  std::unique_ptr<ir::Module> module_;
  bool is_rewritten_ = false;  ///< The module no longer does what its source says.
  bool has_probed_ = false;
};

}  // namespace py2cpp::driver
