// The state of a compiled module.
#pragma once

#include "py2cpp/entry_point.h"
#include "py2cpp/image.h"

#ifndef PY2CPP_BUILT_IN_FILE
#define PY2CPP_BUILT_IN_FILE nullptr
#endif

namespace py2cpp::runtime {

class Module {
 public:
  constexpr Module(std::span<Object> constants, std::span<Object> global_values)
      : globals(global_values), constants_(constants) {}

  /// Runs the module's body. Leaves the exception set if that fails.
  void load(Extension& extension, std::string_view image, std::span<Function* const> functions) {
    load_image(extension.ptr(), {image, constants_, functions, globals, PY2CPP_BUILT_IN_FILE});
  }

  GlobalCache globals;

 private:
  std::span<Object> constants_;
};

}  // namespace py2cpp::runtime
