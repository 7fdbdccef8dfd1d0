// Runs independent tasks on several threads.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/ThreadPool.h>

#include <optional>
#include <vector>

namespace py2cpp::driver {

/// Calls `task` with 0 to `count` - 1, starting them in that order on `jobs` threads (0 for one per
/// core). The errors are joined in the same order, so that messages do not depend on timing.
inline llvm::Error run_in_parallel(unsigned jobs, size_t count,
                                   llvm::function_ref<llvm::Error(size_t)> task) {
  std::vector<std::optional<llvm::Error>> results(count);
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(jobs));
  for (size_t i = 0; i < count; ++i) pool.async([&, i] { results[i].emplace(task(i)); });
  pool.wait();

  llvm::Error errors = llvm::Error::success();
  for (auto& result : results) errors = llvm::joinErrors(std::move(errors), std::move(*result));
  return errors;
}

}  // namespace py2cpp::driver
