// Writes IR as text, which ir/parser.h reads back and describes.
#pragma once

#include <string>

#include "ir/module.h"

namespace py2cpp::ir {

std::string print(const Module& module);
/// Copes with a function that does not verify, so that it can be shown.
std::string print(const Function& function, const Module& module);
/// One line, with the names that its values have in the text of the whole function.
std::string print(const Op& op, const Function& function, const Module& module);

}  // namespace py2cpp::ir
