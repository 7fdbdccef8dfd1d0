// The py2cpp command.
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>

#include "driver/build.h"
#include "driver/diagnostics.h"
#include "driver/interruption.h"
#include "driver/options.h"
#include "driver/script.h"

namespace driver = py2cpp::driver;

int main(int argc, char** argv) {
  constexpr int build_failed = 1;
  constexpr int bad_usage = 2;

  const std::vector<int> signals = driver::stopping_signals();
  const llvm::InitLLVM llvm_scope(argc, argv);
  driver::choose_colours();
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
  llvm::Error error = driver::enter_temporary_folder(signals);
  if (!error) error = options->run ? driver::run_script(*options) : driver::build(*options);
  driver::leave_temporary_folder();
  if (error) {
    driver::report(std::move(error));
    return build_failed;
  }
  return 0;
}
