// The processors that --march can name.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace py2cpp::driver {

/// Whether Clang takes this name, which may be "native", for a 64-bit processor.
bool is_processor(llvm::StringRef name);

/// What "native" stands for here. Machines that differ in it may share a cache.
std::string describe_host_processor();

}  // namespace py2cpp::driver
