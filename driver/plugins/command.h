// The command of a plugin: its words, its program, and the files that it names.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace py2cpp::driver::protocol {

/// Splits at blanks, with the quotes and backslashes of a POSIX shell. Nothing is expanded.
llvm::Expected<std::vector<std::string>> split_command(llvm::StringRef text);

/// Where plugins run: PY2CPP_PLUGIN_DIR, or else the current folder.
std::string working_folder();

/// The absolute path of the file that a plugin knows by this path.
std::string resolve_path(llvm::StringRef path);

struct Command {
  std::vector<std::string> words;  ///< The first is the absolute path of the program.

  static llvm::Expected<Command> parse(llvm::StringRef text);

  /// The program, and each file that is an argument or the value of an `--option=value`.
  std::vector<std::string> files() const;
};

}  // namespace py2cpp::driver::protocol
