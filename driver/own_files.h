// Tells what py2cpp has written from a user's files, which must not be replaced or removed.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace py2cpp::driver {

/// Generated C++, IR as text or JSON, or DOT.
bool is_own_text(llvm::StringRef path);
bool is_own_extension(llvm::StringRef path);

/// Whether compiling in place made this file of the source beside it.
bool is_earlier_output(llvm::StringRef path);

}  // namespace py2cpp::driver
