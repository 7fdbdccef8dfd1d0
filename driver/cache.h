// Keeps built files between runs.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "driver/files.h"
#include "driver/options.h"

namespace py2cpp::driver {

/// A short name for these strings, in this order.
std::string digest(llvm::ArrayRef<std::string> parts);
/// Much quicker, and enough to notice an accident.
std::string checksum(llvm::StringRef content);
/// Tells builds of the compiler apart, wherever and whenever they were installed.
const std::string& compiler_stamp();

/// A folder of files, each named after all that went into it. Any number of threads and processes
/// can share one, and any of them may be killed at any time. A damaged entry counts as missing, and
/// one that cannot be stored lasts as long as this object.
class Cache {
 public:
  using Builder = llvm::function_ref<llvm::Error(const std::string& path)>;

  static llvm::Expected<std::unique_ptr<Cache>> open(const CacheOptions& options);

  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  /// Brings the folder within its limit, unless another process is using it.
  ~Cache();

  /// The path of the entry with this name. If there is none yet, `build` writes it.
  llvm::Expected<std::string> get(const llvm::Twine& name, Builder build);

  /// The path of an entry with this content.
  llvm::Expected<std::string> hold(llvm::StringRef content, llvm::StringRef suffix);

  std::optional<std::string> read(const llvm::Twine& name) const;

  /// Makes or replaces an entry. False if it could not be stored.
  bool write(const llvm::Twine& name, llvm::StringRef content);

  /// Whether some path that it gave is in the temporary folder.
  bool has_temporary_entries() const { return !temporary_entries_.empty(); }

 private:
  explicit Cache(CacheOptions options) : options_(std::move(options)) {}

  std::string path_of(const llvm::Twine& name) const;
  void trim(std::chrono::seconds interval) const;

  CacheOptions options_;
  int folder_lock_ = -1;  ///< Shared among the processes that are using the folder.
  std::atomic<bool> has_grown_ = false;
  std::once_flag warned_;
  std::mutex mutex_;
  std::list<ScratchFile> temporary_entries_;
};

}  // namespace py2cpp::driver
