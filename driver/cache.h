// Keeps built files between runs.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

#include <string>

namespace py2cpp::driver {

/// A short name for these strings, in this order.
std::string digest(llvm::ArrayRef<std::string> parts);

/// A folder of files that never change, each named after all that went into it. Any number of
/// threads and processes can share one, and any of them may be killed at any time.
class Cache {
 public:
  using Builder = llvm::function_ref<llvm::Error(const std::string& path)>;

  /// Opens the given folder, or the user's own if none is given, and drops what has long lain idle.
  static llvm::Expected<Cache> open(std::string folder);

  /// The path of the entry with this name. If there is none yet, `build` writes it.
  llvm::Expected<std::string> get(const llvm::Twine& name, Builder build) const;

  /// The path of an entry with this content.
  llvm::Expected<std::string> hold(llvm::StringRef content, llvm::StringRef suffix) const;

 private:
  explicit Cache(std::string folder) : folder_(std::move(folder)) {}

  std::string folder_;
};

}  // namespace py2cpp::driver
