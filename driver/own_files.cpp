// Goes by content. The build backend's modules.py looks for the same marks.
#include "driver/own_files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "driver/files.h"

namespace py2cpp::driver {
namespace {

std::string content_of(llvm::StringRef path) {
  if (!llvm::sys::fs::is_regular_file(path)) return "";
  return llvm::expectedToOptional(read_file(path)).value_or("");
}

}  // namespace

bool is_own_text(llvm::StringRef path) {
  const std::string text = content_of(path);
  const bool is_cpp = text.starts_with("// The Python module") &&
                      llvm::StringRef(text).contains("#include <py2cpp/runtime.h>");
  const bool is_ir = text.starts_with("py2cpp_ir ") || text.starts_with("{\n  \"py2cpp_ir\": ");
  return is_cpp || is_ir || text.starts_with("// Drawn by py2cpp");
}

bool is_own_extension(llvm::StringRef path) {
  // The runtime in each extension reads this variable.
  return llvm::StringRef(content_of(path)).contains("PY2CPP_DISABLE");
}

bool is_earlier_output(llvm::StringRef path) {
  const llvm::StringRef stem = llvm::sys::path::filename(path).split('.').first;
  if (!llvm::sys::fs::exists(join_path(llvm::sys::path::parent_path(path), stem + ".py")))
    return false;
  return path.ends_with(".so") ? is_own_extension(path)
                               : path.ends_with(".cpp") && is_own_text(path);
}

}  // namespace py2cpp::driver
