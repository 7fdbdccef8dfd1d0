// The flags of every compilation, the cached parts that all extensions share, and the link.
#include "driver/toolchain.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/parallel.h"
#include "driver/processor.h"

namespace py2cpp::driver {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Clang sees the share folder under this made-up path. So cache entries do not depend on where the
/// compiler is installed, and a precompiled header is never compared with files on the disk.
constexpr llvm::StringLiteral mount_point = "/py2cpp";

/// The runtime's slow paths are shared by all choices of -O and --march.
constexpr llvm::StringLiteral runtime_optimization = "2";

/// The standard library marks its templates as exported, which would keep unused ones alive.
constexpr llvm::StringLiteral version_script = "{ global: PyInit*; local: *; };\n";

std::string share_folder() {
  const std::string executable = fs::getMainExecutable("py2cpp", nullptr);
  return join_path(path::parent_path(path::parent_path(executable)), "share/py2cpp");
}

std::string mounted(llvm::StringRef name) { return join_path(mount_point, name); }

std::vector<std::string> include_path() { return {mounted("runtime/include"), mount_point.str()}; }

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
  if (auto error = toolchain.sources_.mount(share_folder(), mount_point)) return error;
  if (auto error = toolchain.build_runtime()) return error;
  if (auto error = toolchain.write_version_script()) return error;
  return toolchain;
}

/// As one unit, the library compiles much sooner, and its parts are inlined into each
/// other. Only the file that includes CPython's internal headers has to stand alone.
llvm::Error Toolchain::build_runtime() {
  const std::vector<std::string> library = {mounted("runtime/src/library.cpp"),
                                            mounted("runtime/src/internals.cpp")};
  std::string includes;
  for (const std::string& file : llvm::make_first_range(sources_.files())) {
    const bool in_src = path::parent_path(file) == mounted("runtime/src");
    if (!in_src || path::extension(file) != ".cpp" || file == library.back()) continue;
    includes += "#include \"" + path::filename(file).str() + "\"\n";
  }
  sources_.add(library.front(), std::move(includes));

  library_objects_.resize(library.size());
  const Flags flags = compile_flags(runtime_optimization, {"-c"});
  return run_in_parallel(options_.jobs, 1 + library.size(), [&](size_t i) {
    if (i == 0) return build_headers();  // They take longest, so they go first.
    return build_cached(library[i - 1], flags, ".o").moveInto(library_objects_[i - 1]);
  });
}

/// pybind11 is nearly all of the work, and has a layer to itself that outlives the runtime's edits.
llvm::Error Toolchain::build_headers() {
  if (auto error = precompile(mounted("pybind11/pybind11.h"))) return error;
  return precompile(mounted("runtime/include/py2cpp/runtime.h"));
}

/// Adds a layer to the precompiled header, and builds the object file that holds the code of its
/// inline functions and templates. That leaves a module only its own code to compile.
llvm::Error Toolchain::precompile(const std::string& header) {
  // With its files embedded, it stays whole when the system's headers are upgraded.
  Flags flags = module_flags({"-fpch-instantiate-templates", "-fpch-codegen", "-Xclang",
                              "-fmodules-embed-all-files", "-Xclang", "-fno-pch-timestamp", "-x",
                              "c++-header"});
  if (!precompiled_header_.empty())
    flags.insert(flags.end(), {"-include-pch", precompiled_header_});
  if (auto error = build_cached(header, flags, ".pch").moveInto(precompiled_header_)) return error;
  return build_cached(precompiled_header_, module_flags({"-c"}), ".o")
      .moveInto(header_objects_.emplace_back());
}

llvm::Error Toolchain::write_version_script() {
  return cache_.hold(version_script, ".map").moveInto(version_script_);
}

llvm::Expected<std::string> Toolchain::build_cached(const std::string& source, const Flags& flags,
                                                    llvm::StringRef suffix) const {
  Flags command = flags;
  command.push_back(source);
  const std::string processor =
      llvm::is_contained(flags, "-march=native") ? describe_host_processor() : "";
  const std::string key = digest({clang_version(), interpreter_.build, processor, digest(command),
                                  sources_.fingerprint(source, include_path())});
  return cache_.get(key + suffix, [&](const std::string& output) {
    const Step step(options_.verbose, "compile " + source + " for the cache");
    command.insert(command.end(), {"-o", output});
    return explain(run_clang(command, {&sources_}), "cannot compile the runtime");
  });
}

llvm::Expected<std::string> Toolchain::build_extension(const std::string& path,
                                                       std::string code) const {
  llvm::Expected<ScratchFile> object = ScratchFile::create("o");
  if (!object) return object.takeError();
  llvm::Expected<ScratchFile> extension = ScratchFile::create("so");
  if (!extension) return extension.takeError();

  if (auto error = compile(path, std::move(code), object->path())) return error;
  const Step step(options_.verbose, "link " + path);
  if (auto error = link(object->path(), extension->path())) return error;
  return read_file(extension->path());
}

/// The name of each cache entry is a digest of its own sources and flags.
std::string Toolchain::fingerprint() const {
  return digest({digest(header_objects_), digest(library_objects_)});
}

llvm::Error Toolchain::compile(const std::string& path, std::string code,
                               const std::string& object) const {
  const Step step(options_.verbose, "compile " + path);
  const std::string input = absolute_path(path);  // It cannot be taken for a flag.
  SourceTree generated;
  generated.add(input, std::move(code));

  Flags flags = module_flags({"-include-pch", precompiled_header_, "-c", input, "-o", object});
  if (options_.debug_info) {
    flags.insert(flags.end(), {"-g", "-fdebug-prefix-map=" + mounted("runtime") + "=" +
                                         share_folder() + "/runtime"});
  }
  return explain(run_clang(flags, {&sources_, &generated}),
                 "internal error: Clang rejects '" + path + "', which --emit=cpp will write");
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

/// For a module and for the precompiled header, which have to agree.
Flags Toolchain::module_flags(const Flags& extra) const {
  Flags flags = extra;
  if (!options_.processor.empty()) flags.push_back("-march=" + options_.processor);
  return compile_flags(options_.optimization, flags);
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
