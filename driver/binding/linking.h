// Links a header's binding with the libraries that -L and -l name.
#pragma once

#include "driver/binding/reading.h"
#include "driver/toolchain.h"

namespace py2cpp::driver {

/// The bytes of the extension, from those of its object. Whatever the import would find to be
/// undefined is an error now.
llvm::Expected<std::string> link_binding(const Unit& unit, const Binding& binding,
                                         llvm::StringRef object, const Toolchain& toolchain,
                                         const Options& options);

}  // namespace py2cpp::driver
