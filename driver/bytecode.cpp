// Runs the back end's assembler under the target interpreter.
#include "driver/bytecode.h"

#include "driver/diagnostics.h"
#include "driver/process.h"

namespace py2cpp::driver {

llvm::Expected<std::string> assemble(const ir::Module& module, const Interpreter& interpreter,
                                     const emit::bytecode::Options& options) {
  llvm::Expected<std::string> listing = emit::bytecode::make_listing(module, options);
  if (!listing) return listing;
  // -I and -S keep the current folder, the environment and site-packages out of its imports.
  llvm::Expected<std::string> file = run_program(
      {interpreter.executable, "-I", "-S", "-c", emit::bytecode::assembler_script()}, *listing);
  if (file) return file;
  return failure(llvm::StringRef(llvm::toString(file.takeError())).trim());
}

}  // namespace py2cpp::driver
