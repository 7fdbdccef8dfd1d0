// Loading a module from its image: its bytecode, its constants and its source.
#pragma once

#include <span>
#include <string_view>

#include "py2cpp/function.h"
#include "py2cpp/globals.h"

namespace py2cpp::runtime {

/// What the compiler made of one module.
struct Image {
  std::string_view bytes;
  std::span<Object> constants;
  std::span<Function* const> functions;
  GlobalCache& globals;
  const char*
      built_in_file;  ///< What tracebacks call the source, if a program has the module built in.
};

/// Runs the module's body in `module`. Leaves the exception set if that fails.
void load_image(Object module, const Image& image);

}  // namespace py2cpp::runtime
