// Takes one module from its input to the content of a file: IR, bytecode, or formatted C++.
#pragma once

#include <string>
#include <vector>

#include "driver/diagnostics.h"
#include "driver/interpreter.h"
#include "driver/options.h"
#include "driver/plan.h"

namespace py2cpp::driver {

struct Translation {
  std::string text;  ///< Meaningless if any diagnostic is an error.
  std::vector<Diagnostic> diagnostics;
  std::string report;  ///< The module's part of the page, with --report.
  /// Where the types of imported modules were looked for, and what plugins depend on. Not all of
  /// these files exist.
  std::vector<std::string> consulted_files;
  bool is_cacheable = true;
  bool has_broken_plugin = false;

  bool has_failed() const;
};

Translation translate(const Unit& unit, const Interpreter& interpreter, const Options& options);

/// Prints them on standard error. False if any is an error.
bool print_diagnostics(const Translation& translation);

}  // namespace py2cpp::driver
