// Hands out C++ identifiers that are as close to the source's names as is safe.
#pragma once

#include <string>

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace py2cpp::emit {

bool is_keyword(llvm::StringRef identifier);

class Names {
 public:
  /// Nothing in an inner scope hides a name that the outer one has given out.
  explicit Names(const Names* outer = nullptr) : outer_(outer) {}

  /// For a name from the source.
  std::string claim(llvm::StringRef wanted);
  /// For a name from the source after a prefix of ours, such as `s_`, which no macro starts with.
  std::string claim(llvm::StringRef prefix, llvm::StringRef wanted);

 private:
  std::string make_unique(const std::string& base);
  bool is_taken(llvm::StringRef name) const;

  const Names* outer_;
  llvm::StringSet<> taken_;
  llvm::StringMap<int> last_suffix_;
};

}  // namespace py2cpp::emit
