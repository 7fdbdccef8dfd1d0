// Reading and writing files, with errors that name them.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace py2cpp::driver {

std::string join_path(llvm::StringRef folder, const llvm::Twine& name);

/// The path from the root, with no `.` or `..` in it. Links are not followed.
std::string absolute_path(llvm::StringRef path);

/// Where the runtime's sources, pybind11's headers and the CMake package are.
std::string share_folder();

llvm::Expected<std::string> read_file(llvm::StringRef path);

/// Replaces the file in one step, making its folder if need be. Nobody sees it half written, and a
/// process that has the old one mapped is unharmed. A file that is right already is not touched.
llvm::Error write_file(llvm::StringRef path, llvm::StringRef content);

/// Like write_file, with the content and permissions of another file.
llvm::Error copy_file(llvm::StringRef from, llvm::StringRef to);

/// Makes the folder if it is missing, and checks that files can be written there.
llvm::Error require_writable_folder(llvm::StringRef path);

/// The files under `root`, as sorted relative paths. Folders that `enter` refuses are left out.
llvm::Expected<std::vector<std::string>> list_files(
    llvm::StringRef root, llvm::function_ref<bool(llvm::StringRef folder)> enter);

/// A file that is removed when this goes out of scope.
class ScratchFile {
 public:
  static llvm::Expected<ScratchFile> create(llvm::StringRef extension);

  /// Only a fresh name, for a file that is to be renamed to `path` once it is whole.
  static ScratchFile beside(llvm::StringRef path);

  ScratchFile(ScratchFile&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ~ScratchFile();

  const std::string& path() const { return path_; }

 private:
  explicit ScratchFile(std::string path) : path_(std::move(path)) {}

  std::string path_;
};

}  // namespace py2cpp::driver
