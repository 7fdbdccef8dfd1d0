// The passes, in the order in which they run.
#pragma once

#include <chrono>
#include <functional>

#include "ir/module.h"
#include "llvm/Support/Error.h"

namespace py2cpp::ir {

struct Pass {
  enum Need : uint8_t { Required, Optional };

  llvm::StringRef name;
  void (*run)(Module&);
  Need need = Required;  ///< An optional pass only makes code faster.
};

struct PipelineOptions {
  bool verify_each = false;              ///< The result of the last pass is always verified.
  llvm::ArrayRef<std::string> disabled;  ///< The names of optional passes.
  /// Is told of each pass that has run, and how long it took, before its result is verified.
  std::function<void(const Pass&, std::chrono::duration<double>)> observe;
};

/// A pass that runs more than once is listed each time.
llvm::ArrayRef<Pass> all_passes();
/// Null if there is none of that name.
const Pass* find_pass(llvm::StringRef name);

/// Takes the builder's IR to what the emitter needs. An error names the pass that broke the IR.
llvm::Error run_passes(Module& module, const PipelineOptions& options);
/// One step of that, for a caller with work to do in between. The pass is one of all_passes().
llvm::Error run_pass(const Pass& pass, Module& module, const PipelineOptions& options);

}  // namespace py2cpp::ir
