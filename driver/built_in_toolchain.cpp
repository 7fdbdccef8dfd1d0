// Builds with the Clang in this process, from precompiled headers, and links with lld.
#include <llvm/Support/Path.h>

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
  for (const char* sign : {"' file not found", "unable to find library -lstdc++",
                           "unable to find library -lgcc", "cannot open crt"}) {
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
    const Flags flags = library_flags(mounted(), with_clang_flags({"-c"}));
    return run_in_parallel(options_.jobs, 1 + library_size, [&](size_t i) {
      // The headers take longest, so they go first.
      return i == 0 ? build_headers() : build_library_part(i - 1, flags);
    });
  }

  /// pybind11 is nearly all of the work, and has a layer to itself that outlives the runtime's
  /// edits. One object holds the headers' inline functions and templates, which leaves a module
  /// only its own code to compile.
  llvm::Error build_headers() {
    if (auto error = precompile(mounted("pybind11/pybind11.h"))) return error;
    if (auto error = precompile(mounted("runtime/include/py2cpp/runtime.h"))) return error;
    const std::string empty = mounted("headers.cpp");
    layers_.add(empty, "");
    const Flags flags =
        header_flags({"-include-pch", top_layer_, "-Xclang", "-building-pch-with-obj", "-c"});
    return build_cached(empty, flags, ".o", layer_checksums_)
        .moveInto(header_objects_.emplace_back());
  }

  /// Adds a layer to the precompiled header.
  llvm::Error precompile(const std::string& header) {
    // With its files embedded, it stays whole when the system's headers are upgraded.
    Flags flags = header_flags({"-fpch-instantiate-templates", "-fpch-codegen", "-Xclang",
                                "-fmodules-embed-all-files", "-Xclang", "-fno-pch-timestamp", "-x",
                                "c++-header"});
    if (!top_layer_.empty()) flags.insert(flags.end(), {"-include-pch", top_layer_});
    std::string layer;
    if (auto error = build_cached(header, flags, ".pch", layer_checksums_).moveInto(layer))
      return error;
    if (auto error = read_file(layer).moveInto(layer)) return error;
    // A layer names the one below, and fits only those very bytes.
    layer_checksums_ += checksum(layer);
    top_layer_ = mounted(llvm::sys::path::stem(header)) + ".pch";
    layers_.add(top_layer_, std::move(layer));
    return llvm::Error::success();
  }

  /// For a module and for the precompiled header, which have to agree.
  Flags header_flags(Flags extra) const {
    return module_flags(mounted(), with_clang_flags(std::move(extra)));
  }

  llvm::Error compile_shared_part(const std::string& source, const Flags& flags,
                                  const std::string& output) const override {
    Flags command = flags;
    command.insert(command.end(), {source, "-o", output});
    // The library is built while the layers are, and must not look at them.
    const bool has_layers = llvm::is_contained(flags, "-include-pch");
    return name_missing_packages(has_layers ? run_clang(command, {&sources_, &layers_})
                                            : run_clang(command, {&sources_}));
  }

  llvm::Error compile_module(const std::string& path, std::string code,
                             llvm::ArrayRef<std::string> copies,
                             const std::string& object) const override {
    const std::string input = absolute_path(path);  // It cannot be taken for a flag.
    SourceTree generated;
    generated.add(input, std::move(code));
    Flags flags = header_flags({"-include-pch", top_layer_, "-c", input, "-o", object});
    for (const auto [index, bitcode] : llvm::enumerate(copies)) {
      const std::string file = mounted("copies" + std::to_string(index) + ".bc");
      generated.add(file, bitcode);
      flags.insert(flags.end(), {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", file});
    }
    if (options_.debug_info) {
      flags.insert(flags.end(), {"-g", "-fdebug-prefix-map=" + mounted("runtime") + "=" +
                                           share_folder() + "/runtime"});
    }
    return explain(run_clang(flags, {&sources_, &layers_, &generated}),
                   "internal error: Clang rejects '" + path + "', which --emit=cpp will write");
  }

  llvm::Error compile_alone(const std::string& path, std::string code, const Flags& extra,
                            const std::string& object) const override {
    const std::string input = absolute_path(path);
    SourceTree generated;
    generated.add(input, std::move(code));
    Flags flags = binding_flags(mounted(), extra);
    flags.insert(flags.end(), {input, "-o", object});
    return run_clang(flags, {&sources_, &generated});
  }

  llvm::Error check_linker() const override { return require_linker(); }

  llvm::Error link(const Flags& flags) const override {
    Flags command = {"-Wl,--threads=1"};
    llvm::append_range(command, flags);
    return name_missing_packages(run_linker(command));
  }

  SourceTree layers_;  ///< Under fixed names, so that the cache's folder gets into no output.
  std::string top_layer_;
  std::string layer_checksums_;
};

}  // namespace

std::unique_ptr<Toolchain> built_in_toolchain(const Options& options,
                                              const Interpreter& interpreter, Cache& cache) {
  return std::make_unique<BuiltInToolchain>(options, interpreter, cache);
}

}  // namespace py2cpp::driver
