// Turns generated C++ into an extension for one interpreter.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

#include "driver/cache.h"
#include "driver/clang.h"
#include "driver/interpreter.h"
#include "driver/options.h"
#include "driver/source_tree.h"

namespace py2cpp::driver {

class Toolchain {
 public:
  /// Builds the precompiled header and the runtime's objects, unless the cache has them.
  static llvm::Expected<Toolchain> prepare(const Options& options, const Interpreter& interpreter);

  /// The bytes of the extension. `path` names the code in messages and debug information.
  llvm::Expected<std::string> build_extension(const std::string& path, std::string code) const;

  /// A digest of all that goes into an extension besides its code and debug information.
  std::string fingerprint() const;

  const Cache& cache() const { return cache_; }

 private:
  Toolchain(const Options& options, const Interpreter& interpreter, Cache cache)
      : options_(options), interpreter_(interpreter), cache_(std::move(cache)) {}

  llvm::Error build_runtime();
  llvm::Error build_headers();
  llvm::Error precompile(const std::string& header);
  llvm::Error write_version_script();
  llvm::Expected<std::string> build_cached(const std::string& source, const Flags& flags,
                                           llvm::StringRef suffix) const;
  llvm::Error compile(const std::string& path, std::string code, const std::string& object) const;
  llvm::Error link(const std::string& object, const std::string& extension) const;

  Flags module_flags(const Flags& extra) const;
  Flags compile_flags(llvm::StringRef optimization, const Flags& extra) const;

  const Options& options_;
  const Interpreter& interpreter_;
  Cache cache_;
  SourceTree sources_;
  std::string precompiled_header_;
  std::string version_script_;
  std::vector<std::string> header_objects_;
  std::vector<std::string> library_objects_;
};

}  // namespace py2cpp::driver
