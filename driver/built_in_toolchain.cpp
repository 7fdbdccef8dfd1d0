// Builds with the Clang in this process, from precompiled headers, and links with lld.
#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/parallel.h"
#include "driver/toolchain.h"

namespace py2cpp::driver {
namespace {

Flags with_clang_flags(Flags flags) {
  // Nothing throws. A daemon thread that is ended at shutdown must not unwind without the GIL.
  flags.push_back("-fignore-exceptions");
  // The name of a cache entry vouches for it, whatever the dates of its sources.
  flags.insert(flags.end(), {"-Xclang", "-fno-validate-pch"});
  return flags;
}

/// The compiler's own libraries can be installed without the files that they compile and link with.
llvm::Error name_missing_packages(llvm::Error error) {
  if (!error) return error;
  std::string message = llvm::toString(std::move(error));
  for (const char* sign : {"' file not found", "unable to find library", "cannot open crt"}) {
    if (!llvm::StringRef(message).contains(sign)) continue;
    return failure(message + "On Debian and Ubuntu, install clang-19 and g++.");
  }
  return failure(message);
}

class BuiltInToolchain : public Toolchain {
 public:
  BuiltInToolchain(const Options& options, const Interpreter& interpreter, Cache& cache)
      : Toolchain(options, interpreter, cache) {}

 private:
  llvm::Expected<std::string> identify() override { return clang_version(); }

  llvm::Error build_shared_parts() override {
    if (auto error = require_linker()) return error;
    const Flags flags = library_flags(mounted(), with_clang_flags({"-c"}));
    return run_in_parallel(options_.jobs, 1 + library_size, [&](size_t i) {
      // The headers take longest, so they go first.
      return i == 0 ? build_headers() : build_library_part(i - 1, flags);
    });
  }

  /// pybind11 is nearly all of the work, and has a layer to itself that outlives the runtime's
  /// edits.
  llvm::Error build_headers() {
    if (auto error = precompile(mounted("pybind11/pybind11.h"))) return error;
    return precompile(mounted("runtime/include/py2cpp/runtime.h"));
  }

  /// Adds a layer to the precompiled header, and builds the object file that holds the code of its
  /// inline functions and templates. That leaves a module only its own code to compile.
  llvm::Error precompile(const std::string& header) {
    // With its files embedded, it stays whole when the system's headers are upgraded.
    Flags flags = header_flags({"-fpch-instantiate-templates", "-fpch-codegen", "-Xclang",
                                "-fmodules-embed-all-files", "-Xclang", "-fno-pch-timestamp", "-x",
                                "c++-header"});
    if (!precompiled_header_.empty())
      flags.insert(flags.end(), {"-include-pch", precompiled_header_});
    if (auto error = build_cached(header, flags, ".pch").moveInto(precompiled_header_))
      return error;
    return build_cached(precompiled_header_, header_flags({"-c"}), ".o")
        .moveInto(header_objects_.emplace_back());
  }

  /// For a module and for the precompiled header, which have to agree.
  Flags header_flags(Flags extra) const {
    return module_flags(mounted(), with_clang_flags(std::move(extra)));
  }

  llvm::Error compile_shared_part(const std::string& source, const Flags& flags,
                                  const std::string& output) const override {
    Flags command = flags;
    command.insert(command.end(), {source, "-o", output});
    return name_missing_packages(run_clang(command, {&sources_}));
  }

  llvm::Error compile_module(const std::string& path, std::string code,
                             const std::string& object) const override {
    const std::string input = absolute_path(path);  // It cannot be taken for a flag.
    SourceTree generated;
    generated.add(input, std::move(code));
    Flags flags = header_flags({"-include-pch", precompiled_header_, "-c", input, "-o", object});
    if (options_.debug_info) {
      flags.insert(flags.end(), {"-g", "-fdebug-prefix-map=" + mounted("runtime") + "=" +
                                           share_folder() + "/runtime"});
    }
    return explain(run_clang(flags, {&sources_, &generated}),
                   "internal error: Clang rejects '" + path + "', which --emit=cpp will write");
  }

  llvm::Error link(const Flags& flags) const override {
    Flags command = {"-Wl,--threads=1"};
    llvm::append_range(command, flags);
    return name_missing_packages(run_linker(command));
  }

  std::string precompiled_header_;
};

}  // namespace

std::unique_ptr<Toolchain> built_in_toolchain(const Options& options,
                                              const Interpreter& interpreter, Cache& cache) {
  return std::make_unique<BuiltInToolchain>(options, interpreter, cache);
}

}  // namespace py2cpp::driver
