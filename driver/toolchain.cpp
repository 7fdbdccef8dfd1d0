// The flags of every compilation, the cached parts that all extensions share, and the link.
#include "driver/toolchain.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/parallel.h"

namespace py2cpp::driver {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// pybind11 is mounted at a made-up path, so that all copies of it share their cache entries.
constexpr llvm::StringLiteral libraries_folder = "/py2cpp";

/// The runtime's slow paths are shared by all levels of -O.
constexpr llvm::StringLiteral runtime_optimization = "2";

/// The standard library marks its templates as exported, which would keep unused ones alive.
constexpr llvm::StringLiteral version_script = "{ global: PyInit*; local: *; };\n";

std::string share_folder() {
  const std::string executable = fs::getMainExecutable("py2cpp", nullptr);
  return join_path(path::parent_path(path::parent_path(executable)), "share/py2cpp");
}

llvm::Error explain(llvm::Error error, const llvm::Twine& context) {
  if (!error) return error;
  return failure(context + ":\n" + llvm::toString(std::move(error)));
}

}  // namespace

llvm::Expected<Toolchain> Toolchain::prepare(const Options& options,
                                             const Interpreter& interpreter) {
  llvm::Expected<Cache> cache = Cache::open(options.cache_folder);
  if (!cache) return cache.takeError();
  Toolchain toolchain(options, interpreter, std::move(*cache));
  if (auto error = toolchain.load_sources()) return error;
  if (auto error = toolchain.build_runtime()) return error;
  if (auto error = toolchain.write_version_script()) return error;
  return toolchain;
}

llvm::Error Toolchain::load_sources() {
  const std::string share = share_folder();
  llvm::SmallString<128> runtime;
  if (fs::real_path(join_path(share, "runtime"), runtime)) {
    return failure("the installation is incomplete: there is no runtime in '" + share + "'");
  }
  runtime_folder_ = std::string(runtime);
  if (auto error = sources_.mount(runtime_folder_, runtime_folder_)) return error;
  return sources_.mount(join_path(share, "pybind11"), join_path(libraries_folder, "pybind11"));
}

llvm::Error Toolchain::build_runtime() {
  std::vector<std::string> library;
  for (const std::string& file : llvm::make_first_range(sources_.files())) {
    const bool in_src = path::parent_path(file) == join_path(runtime_folder_, "src");
    if (in_src && path::extension(file) == ".cpp") library.push_back(file);
  }

  library_objects_.resize(library.size());
  const Flags flags = compile_flags(runtime_optimization, {"-c"});
  return run_in_parallel(options_.jobs, 1 + library.size(), [&](size_t i) {
    if (i == 0) return build_headers();  // They take longest, so they go first.
    return build_cached(library[i - 1], flags, ".o").moveInto(library_objects_[i - 1]);
  });
}

/// pybind11 is nearly all of the work, and has a layer to itself that outlives the runtime's edits.
llvm::Error Toolchain::build_headers() {
  if (auto error = precompile(join_path(libraries_folder, "pybind11/pybind11.h"))) return error;
  return precompile(join_path(runtime_folder_, "include/py2cpp/runtime.h"));
}

/// Adds a layer to the precompiled header, and builds the object file that holds the code of its
/// inline functions and templates. That leaves a module only its own code to compile.
llvm::Error Toolchain::precompile(const std::string& header) {
  // With its files embedded, it stays whole when the system's headers are upgraded.
  Flags flags =
      compile_flags(options_.optimization, {"-fpch-instantiate-templates", "-fpch-codegen",
                                            "-Xclang", "-fmodules-embed-all-files", "-Xclang",
                                            "-fno-pch-timestamp", "-x", "c++-header"});
  if (!precompiled_header_.empty())
    flags.insert(flags.end(), {"-include-pch", precompiled_header_});
  if (auto error = build_cached(header, flags, ".pch").moveInto(precompiled_header_)) return error;
  return build_cached(precompiled_header_, compile_flags(options_.optimization, {"-c"}), ".o")
      .moveInto(header_objects_.emplace_back());
}

llvm::Error Toolchain::write_version_script() {
  const auto write = [](const std::string& path) { return write_file(path, version_script); };
  return cache_.get(digest(version_script.str()) + ".map", write).moveInto(version_script_);
}

llvm::Expected<std::string> Toolchain::build_cached(const std::string& source, const Flags& flags,
                                                    llvm::StringRef suffix) const {
  Flags command = flags;
  command.push_back(source);
  const std::string key = digest({clang_version(), interpreter_.build, digest(command),
                                  sources_.fingerprint(source, include_path())});
  return cache_.get(key + suffix, [&](const std::string& output) {
    const Step step(options_.verbose, "compile " + source + " for the cache");
    command.insert(command.end(), {"-o", output});
    return explain(run_clang(command, {&sources_}), "cannot compile '" + source + "'");
  });
}

llvm::Expected<std::string> Toolchain::build_extension(const std::string& path,
                                                       std::string code) const {
  llvm::Expected<ScratchFile> object = ScratchFile::create("o");
  if (!object) return object.takeError();
  llvm::Expected<ScratchFile> extension = ScratchFile::create("so");
  if (!extension) return extension.takeError();

  // An absolute path cannot be taken for a flag.
  const std::string input = absolute_path(path);
  SourceTree generated;
  generated.add(input, std::move(code));

  const Flags flags = compile_flags(options_.optimization,
                                    {options_.debug_info ? "-g" : "-g0", "-include-pch",
                                     precompiled_header_, "-c", input, "-o", object->path()});
  {
    const Step step(options_.verbose, "compile " + path);
    if (auto error = run_clang(flags, {&sources_, &generated})) {
      return explain(std::move(error),
                     "internal error: Clang rejects '" + path + "', which --emit=cpp will write");
    }
  }
  const Step step(options_.verbose, "link " + path);
  if (auto error = link(object->path(), extension->path())) return error;
  return read_file(extension->path());
}

llvm::Error Toolchain::link(const std::string& object, const std::string& extension) const {
  Flags flags = {"-shared",  "-Wl,--gc-sections,--as-needed,--threads=1",
                 "-Xlinker", "--version-script=" + version_script_,
                 "-o",       extension,
                 object};
  llvm::append_range(flags, library_objects_);
  llvm::append_range(flags, header_objects_);
  llvm::append_range(flags, options_.cxx_flags);
  return explain(run_linker(flags), "cannot link an extension");
}

std::vector<std::string> Toolchain::include_path() const {
  return {join_path(runtime_folder_, "include"), libraries_folder.str()};
}

Flags Toolchain::compile_flags(llvm::StringRef optimization, const Flags& extra) const {
  Flags flags = {
      "-std=c++20", ("-O" + optimization).str(), "-DNDEBUG", "-w",
      // Python's floats are exact to the bit, and its objects are cast freely.
      "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing",
      // Nothing throws. A daemon thread that is ended at shutdown must not unwind without the GIL.
      "-fignore-exceptions",
      // An extension holds only what it uses, and calls the interpreter without a stub.
      "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections", "-fno-plt",
      // The name of a cache entry vouches for it, whatever the dates of its sources.
      "-Xclang", "-fno-validate-pch"};
  for (const std::string& folder : include_path()) flags.push_back("-I" + folder);
  for (const std::string& folder : interpreter_.include_folders) flags.push_back("-I" + folder);
  llvm::append_range(flags, extra);
  llvm::append_range(flags, options_.cxx_flags);
  return flags;
}

}  // namespace py2cpp::driver
