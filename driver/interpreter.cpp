// Asks an interpreter to describe itself, and checks that py2cpp can build for it.
#include "driver/interpreter.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Program.h>

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/process.h"
#include "embedded/describe_interpreter.h"
#include "frontend/decoder.h"

namespace py2cpp::driver {

static bool fromJSON(const llvm::json::Value& value, Interpreter& result, llvm::json::Path path) {
  llvm::json::ObjectMapper fields(value, path);
  return fields && fields.map("executable", result.executable) &&
         fields.map("implementation", result.implementation) && fields.map("major", result.major) &&
         fields.map("minor", result.minor) && fields.map("build", result.build) &&
         fields.map("free_threaded", result.free_threaded) &&
         fields.map("extension_suffix", result.extension_suffix) &&
         fields.map("include_folders", result.include_folders);
}

namespace {

llvm::Error unsupported(llvm::StringRef path, const llvm::Twine& what) {
  return failure("'" + path + "' is " + what +
                 "; choose a standard build of CPython 3.11 to 3.15 with --python");
}

llvm::Expected<Interpreter> describe(llvm::StringRef path) {
  llvm::Expected<std::string> json =
      run_program({path, "-I", "-S", "-c", embedded::describe_interpreter});
  if (!json) {
    const std::string reason = llvm::toString(json.takeError());
    return unsupported(
        path, "not a working Python 3 (" + llvm::StringRef(reason).trim().split('\n').first + ")");
  }
  llvm::Expected<Interpreter> interpreter = llvm::json::parse<Interpreter>(*json);
  if (interpreter) return interpreter;
  llvm::consumeError(interpreter.takeError());
  return unsupported(path, "not a Python interpreter");
}

llvm::Error check_supported(llvm::StringRef path, const Interpreter& interpreter) {
  if (interpreter.implementation != "cpython") return unsupported(path, interpreter.implementation);
  if (!frontend::supports_python(interpreter.major, interpreter.minor)) {
    return unsupported(path, "Python " + interpreter.version());
  }
  if (interpreter.free_threaded) return unsupported(path, "a free-threaded build");
  return llvm::Error::success();
}

}  // namespace

llvm::Expected<Interpreter> find_interpreter(llvm::StringRef name) {
  const llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name.empty() ? "/" : name);
  if (!path || !llvm::sys::fs::can_execute(*path)) {
    return failure("cannot find the interpreter '" + name + "'; name one with --python");
  }
  llvm::Expected<Interpreter> interpreter = describe(*path);
  if (!interpreter) return interpreter;
  if (auto error = check_supported(*path, *interpreter)) return error;
  return interpreter;
}

llvm::Error require_headers(const Interpreter& interpreter) {
  const std::string header = join_path(interpreter.include_folders.front(), "Python.h");
  if (llvm::sys::fs::exists(header)) return llvm::Error::success();
  return failure("the headers of '" + interpreter.executable + "' are missing (no '" + header +
                 "'); on Debian and Ubuntu, install python" + interpreter.version() + "-dev");
}

}  // namespace py2cpp::driver
