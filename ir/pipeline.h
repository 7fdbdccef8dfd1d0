// The passes, in the order in which they run.
#pragma once

#include "ir/module.h"
#include "llvm/Support/Error.h"

namespace py2cpp::ir {

struct Pass {
  llvm::StringRef name;
  void (*run)(Module&);
};

struct PipelineOptions {
  bool verify_each = false;  ///< The result of the last pass is always verified.
};

/// A pass that runs more than once is listed each time.
llvm::ArrayRef<Pass> all_passes();

/// Takes the builder's IR to what the emitter needs. An error names the pass that broke the IR.
llvm::Error run_passes(Module& module, const PipelineOptions& options);

}  // namespace py2cpp::ir
