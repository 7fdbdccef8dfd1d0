// What every compiler has in common: the flags, the runtime's library, cache keys and the link.
#include "driver/toolchain.h"

#include <llvm/ADT/STLExtras.h>

#include <llvm/Support/Path.h>

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/processor.h"

namespace py2cpp::driver {
namespace {

namespace path = llvm::sys::path;

/// The share folder goes by this made-up path. So cache entries do not depend on where the compiler
/// is installed, and a precompiled header is never compared with files on the disk.
constexpr llvm::StringLiteral mount_point = "/py2cpp";

/// The runtime's slow paths are shared by all choices of -O and --march.
constexpr llvm::StringLiteral runtime_optimization = "2";

/// As one unit, the library compiles much sooner, and its parts are inlined into each other. The
/// file that includes CPython's internal headers has to stand alone.
constexpr llvm::StringLiteral library_sources[] = {
    "runtime/src/library.cpp", "runtime/src/internals.cpp", "runtime/standalone/cxx_library.cpp"};

/// The standard library marks its templates as exported, which would keep unused ones alive.
constexpr llvm::StringLiteral version_script = "{ global: PyInit*; local: *; };\n";

}  // namespace

llvm::Expected<std::unique_ptr<Toolchain>> Toolchain::choose(const Options& options,
                                                             const Interpreter& interpreter,
                                                             Cache& cache) {
  if (auto error = require_headers(interpreter)) return error;
  const auto make = options.cxx.empty() ? built_in_toolchain : external_toolchain;
  std::unique_ptr<Toolchain> toolchain = make(options, interpreter, cache);
  if (auto error = toolchain->identify().moveInto(toolchain->identity_)) return error;
  if (auto error = toolchain->read_sources()) return error;
  return toolchain;
}

std::string Toolchain::mounted(llvm::StringRef name) {
  return name.empty() ? mount_point.str() : join_path(mount_point, name);
}

llvm::Error Toolchain::read_sources() {
  if (auto error = sources_.mount(share_folder(), mount_point)) return error;
  std::string includes;
  std::vector<std::string> parts = module_flags(mount_point, {identity_, interpreter_.build});
  if (llvm::is_contained(parts, "-march=native")) parts.push_back(describe_host_processor());
  for (const auto& [file, text] : sources_.files()) {
    parts.insert(parts.end(), {file, text});
    const bool in_src = path::parent_path(file) == mounted("runtime/src");
    if (!in_src || path::extension(file) != ".cpp" || file == mounted(library_sources[1])) continue;
    includes += "#include \"runtime/src/" + path::filename(file).str() + "\"\n";
  }
  sources_.add(mounted(library_sources[0]), std::move(includes));
  fingerprint_ = digest(parts);
  return llvm::Error::success();
}

std::string Toolchain::key_for(const std::string& path, const std::string& code) const {
  const std::string name =
      options_.debug_info ? absolute_path(path) + share_folder() : path::filename(path).str();
  return digest({compiler_stamp(), fingerprint_, name, code});
}

llvm::Error Toolchain::prepare(Progress& progress) {
  progress_ = &progress;
  if (auto error = prepare_to_link()) return error;
  return build_shared_parts();
}

llvm::Error Toolchain::prepare_to_link() {
  if (auto error = check_linker()) return error;
  return cache_.hold(version_script, ".map").moveInto(version_script_);
}

llvm::Error Toolchain::build_library_part(size_t index, const Flags& flags) {
  return build_cached(mounted(library_sources[index]), flags, ".o")
      .moveInto(library_objects_[index]);
}

llvm::Expected<std::string> Toolchain::build_cached(const std::string& source, const Flags& flags,
                                                    llvm::StringRef suffix,
                                                    const std::string& other_inputs) {
  const std::string processor =
      llvm::is_contained(flags, "-march=native") ? describe_host_processor() : "";
  const std::string contents =
      sources_.fingerprint(source, {mounted("runtime/include"), mount_point.str()});
  const std::string key = digest(
      {identity_, interpreter_.build, processor, digest(flags), source, contents, other_inputs});
  return cache_.get(key + suffix, [&](const std::string& output) {
    std::call_once(has_announced_, [&] {
      progress_->announce("Preparing the runtime for Python " + interpreter_.version());
    });
    const Step step(options_.verbose, "compile " + source + " for the cache");
    return explain(compile_shared_part(source, flags, output), "cannot compile the runtime");
  });
}

llvm::Expected<std::string> Toolchain::build_extension(const std::string& path, std::string code,
                                                       llvm::ArrayRef<std::string> copies) const {
  llvm::Expected<ScratchFile> object = ScratchFile::create("o");
  if (!object) return object.takeError();
  {
    const Step step(options_.verbose, "compile " + path);
    if (auto error = compile_module(path, std::move(code), copies, object->path())) return error;
  }
  const Step step(options_.verbose, "link " + path);
  Flags inputs = {"-static-libstdc++", "-static-libgcc", object->path()};
  llvm::append_range(inputs, library_objects_);
  llvm::append_range(inputs, header_objects_);
  llvm::Expected<std::string> extension = link_extension(inputs);
  if (!extension) return explain(extension.takeError(), "cannot link an extension");
  return extension;
}

llvm::Expected<std::string> Toolchain::compile_binding(const std::string& path, std::string code,
                                                       const Flags& extra) const {
  llvm::Expected<ScratchFile> object = ScratchFile::create("o");
  if (!object) return object.takeError();
  if (auto error = compile_alone(path, std::move(code), extra, object->path())) return error;
  return read_file(object->path());
}

llvm::Expected<std::string> Toolchain::link_extension(const Flags& inputs) const {
  llvm::Expected<ScratchFile> extension = ScratchFile::create("so");
  if (!extension) return extension.takeError();
  Flags flags = {"-shared",  "-Wl,--gc-sections,--as-needed",
                 "-Xlinker", "--version-script=" + version_script_,
                 "-o",       extension->path()};
  llvm::append_range(flags, inputs);
  llvm::append_range(flags, options_.cxx_flags);
  if (auto error = link(flags)) return error;
  return read_file(extension->path());
}

Flags Toolchain::library_flags(llvm::StringRef root, const Flags& extra) const {
  return common_flags(root, runtime_optimization, extra);
}

Flags Toolchain::module_flags(llvm::StringRef root, const Flags& extra) const {
  Flags flags = extra;
  if (!options_.processor.empty()) flags.push_back("-march=" + options_.processor);
  return common_flags(root, options_.optimization, flags);
}

Flags Toolchain::binding_flags(llvm::StringRef root, const Flags& extra) const {
  // A header may have threads of its own, and may read errno.
  Flags own = {"-c", "-fthreadsafe-statics", "-fmath-errno"};
  if (options_.debug_info) own.push_back("-g");
  Flags flags = extra;
  llvm::append_range(flags, module_flags(root, own));
  return flags;
}

/// cmake/package/py2cppFlags.cmake has to agree.
Flags Toolchain::common_flags(llvm::StringRef root, llvm::StringRef optimization,
                              const Flags& extra) const {
  Flags flags = {"-std=c++20", ("-O" + optimization).str(), "-DNDEBUG", "-w",
                 // Python's floats are exact to the bit, and its objects are cast freely.
                 "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing",
                 // The GIL guards them.
                 "-fno-threadsafe-statics",
                 // An extension holds only what it uses, and calls the interpreter without a stub.
                 "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections",
                 "-fno-plt", "-I" + join_path(root, "runtime/include"), "-I" + root.str()};
  for (const std::string& folder : interpreter_.include_folders) flags.push_back("-I" + folder);
  llvm::append_range(flags, extra);
  llvm::append_range(flags, options_.cxx_flags);
  return flags;
}

}  // namespace py2cpp::driver
