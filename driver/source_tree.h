// A copy in memory of the C++ that extensions are built from.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <map>
#include <string>
#include <vector>

namespace py2cpp::driver {

/// Clang reads these copies rather than the disk, so what is cached is exactly what was hashed,
/// even if a file is edited meanwhile.
class SourceTree {
 public:
  /// Reads everything under `folder`, to appear under the absolute path `mount_point`.
  llvm::Error mount(llvm::StringRef folder, llvm::StringRef mount_point);

  void add(std::string path, std::string text) { files_[std::move(path)] = std::move(text); }

  /// Each file's text, by path.
  const std::map<std::string, std::string>& files() const { return files_; }

  /// A digest of the file and of every file here that it may include, under any condition.
  std::string fingerprint(const std::string& path, llvm::ArrayRef<std::string> include_path) const;

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace py2cpp::driver
