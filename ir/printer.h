// Writes IR as text, which ir/parser.h reads back and docs/ir.md describes.
#pragma once

#include <string>

#include "ir/module.h"

namespace py2cpp::ir {

std::string print(const Module& module);
/// Copes with a function that does not verify, so that it can be shown.
std::string print(const Function& function, const Module& module);
/// One line, with the names that its values have in the text of the whole function.
std::string print(const Op& op, const Function& function, const Module& module);

/// The text of each block of a function, and the names that it has for values.
class BlockListing {
 public:
  BlockListing(const Function& function, const Module& module);

  const std::string& text_of(const Block* block) const { return blocks_[block->id]; }
  const std::string& name_of(const Op* value) const { return names_[value->id]; }

 private:
  std::vector<std::string> blocks_;
  std::vector<std::string> names_;
};

}  // namespace py2cpp::ir
