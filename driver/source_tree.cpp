// Loads source folders, and follows #include lines through them without running a preprocessor.
#include "driver/source_tree.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <set>

#include "driver/cache.h"
#include "driver/files.h"

namespace py2cpp::driver {
namespace {

std::vector<llvm::StringRef> included_names(llvm::StringRef text) {
  std::vector<llvm::StringRef> names;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line = line.ltrim();
    if (!line.consume_front("#")) continue;
    line = line.ltrim();
    if (!line.consume_front("include")) continue;
    line = line.ltrim(" \t<\"");
    names.push_back(line.take_front(line.find_first_of(">\"")));
  }
  return names;
}

std::string resolve(llvm::StringRef folder, llvm::StringRef name) {
  return absolute_path(join_path(folder, name));
}

}  // namespace

llvm::Error SourceTree::mount(llvm::StringRef folder, llvm::StringRef mount_point) {
  auto names = list_files(folder, [](llvm::StringRef) { return true; });
  if (!names) return names.takeError();
  for (const std::string& name : *names) {
    llvm::Expected<std::string> text = read_file(join_path(folder, name));
    if (!text) return text.takeError();
    add(join_path(mount_point, name), std::move(*text));
  }
  return llvm::Error::success();
}

std::string SourceTree::fingerprint(const std::string& path,
                                    llvm::ArrayRef<std::string> include_path) const {
  std::vector<std::string> parts;
  std::set<std::string> seen;
  std::vector<std::string> pending = {path};
  while (!pending.empty()) {
    const auto file = files_.find(pending.back());
    pending.pop_back();
    if (file == files_.end() || !seen.insert(file->first).second) continue;

    parts.insert(parts.end(), {file->first, file->second});
    for (const llvm::StringRef name : included_names(file->second)) {
      pending.push_back(resolve(llvm::sys::path::parent_path(file->first), name));
      for (const std::string& folder : include_path) pending.push_back(resolve(folder, name));
    }
  }
  return digest(parts);
}

}  // namespace py2cpp::driver
