// An entry appears by an atomic rename, so one that exists is whole. A lock only saves others from
// building it again meanwhile.
#include "driver/cache.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>

#include "driver/diagnostics.h"
#include "driver/files.h"

namespace py2cpp::driver {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringLiteral prunable_prefix = "llvmcache-";  // llvm::pruneCache's rule.
constexpr uint64_t size_limit = uint64_t{2} << 30;

/// Whether the entry exists. If so it is marked as used, so that it is pruned last.
bool touch(const std::string& path) {
  return ::utime(path.c_str(), nullptr) == 0 || fs::exists(path);
}

llvm::Error build_entry(const std::string& path, Cache::Builder build) {
  int lock = -1;
  if (auto code = fs::openFileForWrite(path + ".lock", lock))
    return llvm::createFileError(path, code);
  const auto unlock = llvm::make_scope_exit([&] { ::close(lock); });
  // LLVM's locks belong to the process, and so report false deadlocks between threads.
  ::flock(lock, LOCK_EX);
  if (fs::exists(path)) return llvm::Error::success();

  const ScratchFile partial = ScratchFile::beside(path);
  if (auto error = build(partial.path())) return error;
  if (auto code = fs::rename(partial.path(), path)) return llvm::createFileError(path, code);
  return llvm::Error::success();
}

}  // namespace

std::string digest(llvm::ArrayRef<std::string> parts) {
  llvm::BLAKE3 hasher;
  for (const std::string& part : parts) {
    hasher.update(std::to_string(part.size()) + ":");
    hasher.update(part);
  }
  return llvm::toHex(hasher.final<16>(), /*LowerCase=*/true);
}

llvm::Expected<Cache> Cache::open(std::string folder) {
  if (folder.empty()) {
    llvm::SmallString<128> home;
    if (!llvm::sys::path::cache_directory(home)) {
      return failure("there is no cache folder; name one with PY2CPP_CACHE_DIR");
    }
    folder = join_path(home, "py2cpp");
  }
  if (auto error = require_writable_folder(folder)) {
    return failure(llvm::toString(std::move(error)) +
                   "; name another cache folder with PY2CPP_CACHE_DIR");
  }
  llvm::pruneCache(folder, {.Expiration = std::chrono::days(30), .MaxSizeBytes = size_limit});
  return Cache(std::move(folder));
}

llvm::Expected<std::string> Cache::get(const llvm::Twine& name, Builder build) const {
  std::string path = join_path(folder_, prunable_prefix + name);
  if (touch(path)) return path;
  if (auto error = build_entry(path, build)) return error;
  return path;
}

llvm::Expected<std::string> Cache::hold(llvm::StringRef content, llvm::StringRef suffix) const {
  return get(digest(content.str()) + suffix,
             [&](const std::string& path) { return write_file(path, content); });
}

}  // namespace py2cpp::driver
