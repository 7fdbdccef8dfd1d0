// What the report says about an operation that is not native: why, and what to change.
#pragma once

#include <string>
#include <vector>

#include "emit/report/trials.h"

namespace py2cpp::emit::report {

struct Note {
  std::string text;  ///< With code between backticks.
  /// The annotation that it suggests, such as `list[float]`, and what for. Empty if there is none.
  std::string annotation;
  Origin origin;
  int line = 0;  ///< Where that would go, if that is known.
};

/// `op` is from the final IR of `function`.
std::vector<Note> notes_on(const Trials& trials, llvm::StringRef function, const ir::Op* op);

/// The line of a function's `def`, which its decorators come before.
int header_line(const ir::Module& module, int first_line);

}  // namespace py2cpp::emit::report
