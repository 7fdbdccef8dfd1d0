// The array of passes, and the loop that runs and verifies them.
#include "ir/pipeline.h"

#include "ir/passes/passes.h"
#include "ir/verifier.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {
namespace {

template <void (*pass)(const Module&, Function&)>
void each_function(Module& module) {
  for (const auto& function : module.functions) pass(module, *function);
}

const Pass passes[] = {
    {"simplify", each_function<simplify>},
    {"remove-dead", each_function<remove_dead>},
    {"find-constructors", find_constructors},
    {"predict", predict, Pass::Optional},
    {"choose-signatures", each_function<choose_signature>, Pass::Optional},
    {"specialise", specialise, Pass::Optional},
    {"forward-stores", each_function<forward_stores>, Pass::Optional},
    {"simplify", each_function<simplify>},
    {"inline-calls", inline_calls, Pass::Optional},
    {"skip-temporaries", each_function<skip_temporaries>, Pass::Optional},
    {"dissolve-objects", each_function<dissolve_objects>, Pass::Optional},
    {"unbox-variables", each_function<unbox_variables>, Pass::Optional},
    {"forward-stores", each_function<forward_stores>, Pass::Optional},
    {"simplify", each_function<simplify>},
    {"narrow-integers", each_function<narrow_integers>, Pass::Optional},
    {"hoist-nests", each_function<hoist_nests>, Pass::Optional},
    {"hoist-guards", each_function<hoist_guards>, Pass::Optional},
    {"reuse-values", each_function<reuse_values>, Pass::Optional},
    {"find-rotations", each_function<find_rotations>, Pass::Optional},
    {"lower-variables", each_function<lower_variables>},
    {"share-exits", each_function<share_exits>, Pass::Optional},
    {"remove-dead", each_function<remove_dead>},
    {"guard-nans", each_function<guard_nans>},
    {"drop-checkpoints", each_function<drop_checkpoints>},
    {"guard-numpy-nans", each_function<guard_numpy_nans>},
    {"remove-dead-but-starts", each_function<remove_dead_but_starts>},
    {"fuse-lists", each_function<fuse_lists>, Pass::Optional},
    {"pack-lists", pack_lists, Pass::Optional},
    {"flatten-lists", each_function<flatten_lists>, Pass::Optional},
    {"release-gil", each_function<release_gil>, Pass::Optional},
    {"try-rounds", each_function<try_rounds>, Pass::Optional},
    {"peel-loops", each_function<peel_loops>, Pass::Optional},
    {"remove-dead", each_function<remove_dead>},
    {"mine-strips", each_function<mine_strips>, Pass::Optional},
    {"count-references", each_function<count_references>},
};

llvm::Error verify_after(llvm::StringRef step, const Module& module) {
  if (llvm::Error error = verify(module)) {
    return llvm::createStringError("invalid IR after " + step + ": " + toString(std::move(error)));
  }
  return llvm::Error::success();
}

}  // namespace

llvm::ArrayRef<Pass> all_passes() { return passes; }

const Pass* find_pass(llvm::StringRef name) {
  const Pass* found = llvm::find_if(passes, [&](const Pass& each) { return each.name == name; });
  return found == std::end(passes) ? nullptr : found;
}

llvm::Error run_pass(const Pass& pass, Module& module, const PipelineOptions& options) {
  if (options.verify_each && &pass == &all_passes().front()) {
    if (llvm::Error error = verify_after("building", module)) return error;
  }
  if (llvm::is_contained(options.disabled, pass.name)) return llvm::Error::success();
  const auto start = std::chrono::steady_clock::now();
  pass.run(module);
  if (options.observe) options.observe(pass, std::chrono::steady_clock::now() - start);
  if (!options.verify_each && &pass != &all_passes().back()) return llvm::Error::success();
  return verify_after(pass.name, module);
}

llvm::Error run_passes(Module& module, const PipelineOptions& options) {
  for (const Pass& pass : passes) {
    if (llvm::Error error = run_pass(pass, module, options)) return error;
  }
  return llvm::Error::success();
}

}  // namespace py2cpp::ir
