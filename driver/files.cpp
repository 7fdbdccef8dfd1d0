// File operations over LLVM's support library.
#include "driver/files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <llvm/Support/raw_ostream.h>

#include "driver/diagnostics.h"
#include "driver/interruption.h"

namespace py2cpp::driver {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error cannot(llvm::StringRef verb, llvm::StringRef path, std::error_code code) {
  if (!code) return llvm::Error::success();
  return failure("cannot " + verb + " '" + path + "': " + code.message());
}

bool has_content(llvm::StringRef path, llvm::StringRef content) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer && (*buffer)->getBuffer() == content;
}

std::error_code replace_file(llvm::StringRef path, llvm::StringRef content) {
  const ScratchFile partial = ScratchFile::beside(path);
  std::error_code code;
  llvm::raw_fd_ostream out(partial.path(), code, fs::CD_CreateNew);
  if (code) return code;
  out << content;
  out.close();
  code = out.error();
  out.clear_error();
  return code ? code : fs::rename(partial.path(), path);
}

}  // namespace

std::string join_path(llvm::StringRef folder, const llvm::Twine& name) {
  llvm::SmallString<128> path(folder);
  llvm::sys::path::append(path, name);
  return std::string(path);
}

std::string absolute_path(llvm::StringRef path) {
  llvm::SmallString<128> absolute(path);
  std::ignore = fs::make_absolute(absolute);
  llvm::sys::path::remove_dots(absolute, /*remove_dot_dot=*/true);
  return std::string(absolute);
}

std::string share_folder() {
  const std::string executable = fs::getMainExecutable("py2cpp", nullptr);
  return join_path(llvm::sys::path::parent_path(llvm::sys::path::parent_path(executable)),
                   "share/py2cpp");
}

llvm::Expected<std::string> read_file(llvm::StringRef path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                                  /*RequiresNullTerminator=*/false,
                                                  /*IsVolatile=*/true);
  if (!buffer) return cannot("read", path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

llvm::Error write_file(llvm::StringRef path, llvm::StringRef content) {
  if (has_content(path, content)) return llvm::Error::success();
  const auto unhurried = put_off_interruption();
  const llvm::StringRef folder = llvm::sys::path::parent_path(path);
  if (auto error = require_writable_folder(folder.empty() ? "." : folder)) return error;
  return cannot("write", path, replace_file(path, content));
}

llvm::Error copy_file(llvm::StringRef from, llvm::StringRef to) {
  llvm::Expected<std::string> content = read_file(from);
  if (!content) return content.takeError();
  const llvm::ErrorOr<fs::perms> permissions = fs::getPermissions(from);
  if (!permissions) return cannot("read", from, permissions.getError());
  if (auto error = write_file(to, *content)) return error;
  return cannot("write", to, fs::setPermissions(to, *permissions));
}

llvm::Error require_writable_folder(llvm::StringRef path) {
  std::error_code code = fs::create_directories(path, /*IgnoreExisting=*/true, fs::all_all);
  if (!code && !fs::is_directory(path)) code = std::make_error_code(std::errc::not_a_directory);
  if (!code) code = fs::access(path, fs::AccessMode::Write);
  return cannot("write to", path, code);
}

llvm::Expected<std::vector<std::string>> list_files(
    llvm::StringRef root, llvm::function_ref<bool(llvm::StringRef folder)> enter) {
  std::vector<std::string> files;
  std::vector<std::string> folders = {""};
  while (!folders.empty()) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    const std::string path = join_path(root, folder);
    std::error_code code;
    for (fs::directory_iterator entry(path, code), end; !code && entry != end;
         entry.increment(code)) {
      std::string name = join_path(folder, llvm::sys::path::filename(entry->path()));
      if (fs::is_regular_file(entry->path())) {
        files.push_back(std::move(name));
      } else if (fs::is_directory(entry->path()) && enter(entry->path())) {
        folders.push_back(std::move(name));
      }
    }
    if (code) return cannot("read", path, code);
  }
  llvm::sort(files);
  return files;
}

llvm::Expected<ScratchFile> ScratchFile::create(llvm::StringRef extension) {
  llvm::SmallString<128> path;
  if (const std::error_code code = fs::createTemporaryFile("py2cpp", extension, path)) {
    return cannot("write", path, code);
  }
  return ScratchFile(std::string(path));
}

ScratchFile ScratchFile::beside(llvm::StringRef path) {
  // The path stays out of the model, in which each % is replaced.
  llvm::SmallString<16> suffix;
  fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  return ScratchFile((path + suffix).str());
}

ScratchFile::~ScratchFile() {
  if (!path_.empty()) std::ignore = fs::remove(path_);
}

}  // namespace py2cpp::driver
