// The py2cpp command.
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>

#include "driver/build.h"
#include "driver/diagnostics.h"
#include "driver/options.h"
#include "driver/script.h"

namespace driver = py2cpp::driver;

int main(int argc, char** argv) {
  constexpr int build_failed = 1;
  constexpr int bad_usage = 2;

  const llvm::InitLLVM llvm_scope(argc, argv);
  llvm::setBugReportMsg("py2cpp has crashed. Please report it, with the source file.\n");

  llvm::Expected<driver::Options> options = driver::parse_options(argc, argv);
  if (!options) {
    driver::report(options.takeError());
    return bad_usage;
  }
  if (!options->reply.empty()) {
    llvm::outs() << options->reply;
    return 0;
  }
  if (llvm::Error error = options->run ? driver::run_script(*options) : driver::build(*options)) {
    driver::report(std::move(error));
    return build_failed;
  }
  return 0;
}
