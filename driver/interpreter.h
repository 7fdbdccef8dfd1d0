// The Python interpreter that extensions are built for.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace py2cpp::driver {

struct Interpreter {
  std::string executable;  ///< The real program, behind any launcher script.
  std::string implementation;
  int major = 0;
  int minor = 0;
  std::string build;  ///< sys.version, which tells builds of one release apart.
  bool free_threaded = false;
  std::string extension_suffix;
  std::vector<std::string> include_folders;

  /// Such as "3.12".
  std::string version() const { return std::to_string(major) + "." + std::to_string(minor); }
};

/// Finds the interpreter with this path, or this name on PATH, and refuses an unsupported one.
llvm::Expected<Interpreter> find_interpreter(llvm::StringRef name);

llvm::Error require_headers(const Interpreter& interpreter);

}  // namespace py2cpp::driver
