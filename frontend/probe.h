// Asks the target interpreter to compile a source file, and reads its report.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <system_error>

#include "frontend/source_module.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace py2cpp::frontend {

/// CPython's reason for refusing a source file.
class SyntaxError : public llvm::ErrorInfo<SyntaxError> {
 public:
  static char ID;  // NOLINT(readability-identifier-naming): llvm::ErrorInfo looks for this name.

  int line = 0;             ///< From 1, or 0 if the fault is the whole file's.
  int column = 0;           ///< In characters of `text`, from 1, or 0 if it is not known.
  int end_column = 0;       ///< Just past the fault, or 0 if it is not known.
  std::string kind;         ///< The exception's name, such as IndentationError.
  std::string text;         ///< The source line in UTF-8, without its line end.
  std::string description;  ///< Such as "invalid syntax".

  void log(llvm::raw_ostream& out) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }
};

struct ProbeOptions {
  ir::Stage stage = ir::Stage::Native;
  std::optional<std::string> source;  ///< Stands in for the file, which then need not exist.
  /// Two .pyc files, made from changed IR, to be compiled in place of the source's own bytecode.
  std::string pristine_body;
  std::string hooked_body;
  /// The stubs of the headers that are being built too, by their modules' dotted names.
  std::map<std::string, std::string> stubs;
};

/// Compiles the file under the interpreter whose path is `python`, and runs none of it. Modules
/// that it imports from under `import_roots` are read for their types. Safe to use from any thread.
llvm::Expected<SourceModule> probe(llvm::StringRef python, llvm::StringRef path,
                                   llvm::ArrayRef<std::string> import_roots = {},
                                   const ProbeOptions& options = {});

}  // namespace py2cpp::frontend
