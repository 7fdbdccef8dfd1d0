// Fills in the skeletons in templates/, where a placeholder is written @NAME@.
#pragma once

#include <string>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace py2cpp::emit {

using Fields = llvm::StringMap<std::string>;

/// In one pass, so that nothing in a field is taken for a placeholder.
inline std::string fill(llvm::StringRef skeleton, const Fields& fields) {
  std::string text;
  bool is_placeholder = false;
  for (llvm::StringRef piece : llvm::split(skeleton.rtrim(), '@')) {
    text += is_placeholder ? llvm::StringRef(fields.at(piece)) : piece;
    is_placeholder = !is_placeholder;
  }
  return text;
}

}  // namespace py2cpp::emit
