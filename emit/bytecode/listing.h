// The back end to Python bytecode. It keeps every value of the IR on the interpreter's stack, so a
// function has just the locals that its source has.
//
//   chains.cpp      cuts the graph into runs of operations, and finds each one's handler
//   selector*.cpp   chooses a version's instructions for each operation
//   lifetimes.cpp   finds where each entry of the stack dies
//   scheduler.cpp   moves entries to where the instructions want them
//   listing.cpp     adds what a code object has besides, and writes it all as JSON
//   assemble.py     encodes that under the target interpreter, which knows its opcodes
#pragma once

#include <string>

#include "ir/module.h"
#include "llvm/Support/Error.h"

namespace py2cpp::emit::bytecode {

struct Options {
  std::string file_name = "<py2cpp>";  ///< For tracebacks. It need not be UTF-8.
  /// Passes each function that is made to the constant StopIteration, which stands for a hook.
  bool has_hooks = false;
};

/// The module is verified, and at the frontend stage. Fails if bytecode cannot say what it does.
llvm::Expected<std::string> make_listing(const ir::Module& module, const Options& options);

/// A Python script that reads a listing on its standard input, and writes the .pyc file.
llvm::StringRef assembler_script();

}  // namespace py2cpp::emit::bytecode
