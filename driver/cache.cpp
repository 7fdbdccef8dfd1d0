// An entry appears by an atomic rename, and has its checksum in a file beside it. An entry's lock
// only saves others from building it again meanwhile.
#include "driver/cache.h"

#include <fcntl.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>

#include <random>

#include "driver/diagnostics.h"

namespace py2cpp::driver {
namespace {

constexpr llvm::StringLiteral prunable_prefix = "llvmcache-";  // llvm::pruneCache's rule.

/// Null unless the entry is whole. If it is, it is marked as used, so that it is pruned last.
std::unique_ptr<llvm::MemoryBuffer> open_entry(const std::string& path) {
  const std::string sum_path = path + ".sum";
  auto entry =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!entry || llvm::expectedToOptional(read_file(sum_path)) != checksum((*entry)->getBuffer())) {
    return nullptr;
  }
  ::utime(path.c_str(), nullptr);
  ::utime(sum_path.c_str(), nullptr);
  return std::move(*entry);
}

}  // namespace

std::string checksum(llvm::StringRef content) {
  return llvm::utohexstr(llvm::xxh3_64bits(content));
}

std::string digest(llvm::ArrayRef<std::string> parts) {
  llvm::BLAKE3 hasher;
  for (const std::string& part : parts) {
    hasher.update(std::to_string(part.size()) + ":");
    hasher.update(part);
  }
  return llvm::toHex(hasher.final<16>(), /*LowerCase=*/true);
}

const std::string& compiler_stamp() {
  // The link stays good if the file is replaced. A compiler that cannot be read is like no other.
  static const std::string stamp = checksum(llvm::expectedToOptional(read_file("/proc/self/exe"))
                                                .value_or(std::to_string(std::random_device()())));
  return stamp;
}

llvm::Expected<std::unique_ptr<Cache>> Cache::open(const CacheOptions& options) {
  std::unique_ptr<Cache> cache(new Cache(options));
  if (options.is_bypassed) return cache;
  std::string& folder = cache->options_.folder;
  if (folder.empty()) {
    llvm::SmallString<128> home;
    if (!llvm::sys::path::cache_directory(home)) {
      return failure("there is no cache folder; name one with PY2CPP_CACHE_DIR, or use --no-cache");
    }
    folder = join_path(home, "py2cpp");
  }
  if (auto error = require_writable_folder(folder)) {
    return failure(llvm::toString(std::move(error)) +
                   "; name another cache folder with PY2CPP_CACHE_DIR, or use --no-cache");
  }
  cache->folder_lock_ = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  cache->trim(std::chrono::minutes(20));
  ::flock(cache->folder_lock_, LOCK_SH);
  return cache;
}

Cache::~Cache() {
  if (has_grown_) trim(std::chrono::seconds(0));
  if (folder_lock_ >= 0) ::close(folder_lock_);
}

/// Does nothing if the folder was last trimmed within the interval.
void Cache::trim(std::chrono::seconds interval) const {
  if (::flock(folder_lock_, LOCK_EX | LOCK_NB) != 0) return;
  llvm::pruneCache(options_.folder, {.Interval = interval,
                                     .Expiration = std::chrono::days(30),
                                     .MaxSizeBytes = options_.size_limit});
}

std::string Cache::path_of(const llvm::Twine& name) const {
  return join_path(options_.folder, prunable_prefix + name);
}

llvm::Expected<std::string> Cache::get(const llvm::Twine& name, Builder build) {
  const std::string path = path_of(name);
  int lock = -1;
  const auto unlock = llvm::make_scope_exit([&] { std::ignore = lock >= 0 && ::close(lock); });
  if (!options_.is_bypassed) {
    if (open_entry(path)) return path;
    // LLVM's locks belong to the process, and so report false deadlocks between threads.
    lock = ::open((path + ".lock").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    ::flock(lock, LOCK_EX);
    if (open_entry(path)) return path;
  }

  llvm::Expected<ScratchFile> built =
      ScratchFile::create(llvm::sys::path::extension(path).substr(1));
  if (!built) return built.takeError();
  if (auto error = build(built->path())) return error;
  llvm::Expected<std::string> content = read_file(built->path());
  if (!content) return content.takeError();
  if (write(name, *content)) return path;
  const std::lock_guard guard(mutex_);
  return temporary_entries_.emplace_back(std::move(*built)).path();
}

llvm::Expected<std::string> Cache::hold(llvm::StringRef content, llvm::StringRef suffix) {
  return get(digest(content.str()) + suffix,
             [&](const std::string& path) { return write_file(path, content); });
}

std::optional<std::string> Cache::read(const llvm::Twine& name) const {
  const auto entry = options_.is_bypassed ? nullptr : open_entry(path_of(name));
  return entry ? std::optional(entry->getBuffer().str()) : std::nullopt;
}

bool Cache::write(const llvm::Twine& name, llvm::StringRef content) {
  if (options_.is_bypassed) return false;
  has_grown_ = true;
  const std::string path = path_of(name);
  llvm::Error error = write_file(path, content);
  if (!error) error = write_file(path + ".sum", checksum(content));
  if (!error) return true;
  const std::string reason = llvm::toString(std::move(error));
  std::call_once(warned_, [&] { warn(reason + "; going on without adding to the cache"); });
  return false;
}

}  // namespace py2cpp::driver
