// Builds with the GCC or Clang that --cxx names, and with its linker and its system's libraries.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/parallel.h"
#include "driver/process.h"
#include "driver/toolchain.h"

namespace py2cpp::driver {
namespace {

class ExternalToolchain : public Toolchain {
 public:
  ExternalToolchain(const Options& options, const Interpreter& interpreter, Cache& cache)
      : Toolchain(options, interpreter, cache) {}

 private:
  /// Two copies of one release may have different C libraries.
  llvm::Expected<std::string> identify() override {
    const llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(options_.cxx);
    if (!found || !llvm::sys::fs::can_execute(*found)) {
      return failure("--cxx: cannot find the compiler '" + options_.cxx + "'");
    }
    executable_ = absolute_path(*found);
    llvm::Expected<std::string> macros =
        run({"-std=c++20", "-E", "-dM", "-x", "c++", "-"}, "#include <version>\n");
    if (!macros) return explain(macros.takeError(), "--cxx: '" + executable_ + "' cannot do C++20");
    llvm::SmallVector<llvm::StringRef> lines;
    llvm::SplitString(*macros, lines, "\n");
    llvm::sort(lines);  // GCC's order varies.
    return executable_ + llvm::join(lines, "\n");
  }

  llvm::Error build_shared_parts() override {
    const Flags flags = library_flags(share_folder(), own_flags());
    return run_in_parallel(options_.jobs, library_size,
                           [&](size_t i) { return build_library_part(i, flags); });
  }

  Flags path_flags() const {
    // Debian's pyconfig.h includes another from there, which a compiler with a sysroot would miss.
    const llvm::StringRef headers = llvm::sys::path::parent_path(interpreter_.include_folders[0]);
    return {"-idirafter", headers.str(), "-fmacro-prefix-map=" + share_folder() + "=" + mounted()};
  }

  Flags own_flags() const {
    Flags flags = {"-c", "-fno-exceptions", "-iquote", join_path(share_folder(), "runtime/src")};
    llvm::append_range(flags, path_flags());
    return flags;
  }

  llvm::Error compile_shared_part(const std::string& source, const Flags& flags,
                                  const std::string& output) const override {
    return compile(flags, sources_.files().at(source), output);
  }

  llvm::Error compile_module(const std::string& path, std::string code,
                             llvm::ArrayRef<std::string> /*copies*/,
                             const std::string& object) const override {
    Flags flags = module_flags(share_folder(), own_flags());
    if (options_.debug_info) flags.push_back("-g");
    return explain(compile(flags, code, object),
                   "'" + executable_ + "' rejects '" + path + "', which --emit=cpp will write");
  }

  llvm::Error compile_alone(const std::string& /*path*/, std::string code, const Flags& extra,
                            const std::string& object) const override {
    Flags flags = binding_flags(share_folder(), extra);
    llvm::append_range(flags, path_flags());
    return compile(flags, code, object);
  }

  llvm::Error link(const Flags& flags) const override { return run(flags, "").takeError(); }

  /// From standard input, so that no temporary file's name gets into the object.
  llvm::Error compile(Flags flags, llvm::StringRef code, const std::string& object) const {
    flags.insert(flags.end(), {"-x", "c++", "-", "-o", object});
    return run(flags, code).takeError();
  }

  llvm::Expected<std::string> run(const Flags& flags, llvm::StringRef input) const {
    std::vector<llvm::StringRef> command = {executable_};
    llvm::append_range(command, flags);
    return run_program(command, input);
  }

  std::string executable_;
};

}  // namespace

std::unique_ptr<Toolchain> external_toolchain(const Options& options,
                                              const Interpreter& interpreter, Cache& cache) {
  return std::make_unique<ExternalToolchain>(options, interpreter, cache);
}

}  // namespace py2cpp::driver
