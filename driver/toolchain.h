// Turns generated C++ into an extension for one interpreter.
#pragma once

#include <memory>
#include <string>

#include "driver/cache.h"
#include "driver/clang.h"
#include "driver/interpreter.h"
#include "driver/options.h"
#include "driver/progress.h"
#include "driver/source_tree.h"

namespace py2cpp::driver {

class Toolchain {
 public:
  /// The Clang in this process, or the compiler that --cxx names. Nothing is compiled yet.
  static llvm::Expected<std::unique_ptr<Toolchain>> choose(const Options& options,
                                                           const Interpreter& interpreter,
                                                           Cache& cache);
  virtual ~Toolchain() = default;

  /// A digest of all that would go into the extension. `path` names the code in messages and debug
  /// information.
  std::string key_for(const std::string& path, const std::string& code) const;

  /// Builds what all extensions share, unless the cache has it.
  llvm::Error prepare(Progress& progress);

  /// The bytes of the extension. Any thread may call this, once the toolchain is prepared.
  /// `copies` are modules of bitcode, from which the built-in Clang takes the functions it needs.
  llvm::Expected<std::string> build_extension(const std::string& path, std::string code,
                                              llvm::ArrayRef<std::string> copies = {}) const;

  // A header's binding has exceptions, and so shares nothing with the other extensions.

  /// Part of `prepare`, and all of it that a binding needs.
  llvm::Error prepare_to_link();
  /// The bytes of its object. `extra` come before the usual flags.
  llvm::Expected<std::string> compile_binding(const std::string& path, std::string code,
                                              const Flags& extra) const;
  /// The bytes of the extension, from its objects and libraries.
  llvm::Expected<std::string> link_extension(const Flags& inputs) const;

 protected:
  Toolchain(const Options& options, const Interpreter& interpreter, Cache& cache)
      : options_(options), interpreter_(interpreter), cache_(cache) {}

  /// Tells this compiler from any other that could give other output.
  virtual llvm::Expected<std::string> identify() = 0;
  virtual llvm::Error build_shared_parts() = 0;
  virtual llvm::Error compile_shared_part(const std::string& source, const Flags& flags,
                                          const std::string& output) const = 0;
  virtual llvm::Error compile_module(const std::string& path, std::string code,
                                     llvm::ArrayRef<std::string> copies,
                                     const std::string& object) const = 0;
  /// With exceptions, and without precompiled headers.
  virtual llvm::Error compile_alone(const std::string& path, std::string code, const Flags& extra,
                                    const std::string& object) const = 0;
  virtual llvm::Error check_linker() const { return llvm::Error::success(); }
  virtual llvm::Error link(const Flags& flags) const = 0;

  /// The name by which `sources_` knows a file of the share folder, or the folder itself.
  static std::string mounted(llvm::StringRef name = "");

  static constexpr size_t library_size = 3;
  /// Builds one of the runtime's objects.
  llvm::Error build_library_part(size_t index, const Flags& flags);
  /// `other_inputs` stands for whatever goes in besides `sources_`.
  llvm::Expected<std::string> build_cached(const std::string& source, const Flags& flags,
                                           llvm::StringRef suffix,
                                           const std::string& other_inputs = "");

  // Those that GCC and Clang have in common. `root` stands for the share folder.
  Flags library_flags(llvm::StringRef root, const Flags& extra) const;
  Flags module_flags(llvm::StringRef root, const Flags& extra) const;
  Flags binding_flags(llvm::StringRef root, const Flags& extra) const;

  const Options& options_;
  const Interpreter& interpreter_;
  SourceTree sources_;
  std::vector<std::string> header_objects_;

 private:
  llvm::Error read_sources();
  Flags common_flags(llvm::StringRef root, llvm::StringRef optimization, const Flags& extra) const;

  Cache& cache_;
  std::string identity_;
  std::string fingerprint_;
  Progress* progress_ = nullptr;
  std::once_flag has_announced_;
  std::string version_script_;
  std::string library_objects_[library_size];
};

std::unique_ptr<Toolchain> built_in_toolchain(const Options& options,
                                              const Interpreter& interpreter, Cache& cache);
std::unique_ptr<Toolchain> external_toolchain(const Options& options,
                                              const Interpreter& interpreter, Cache& cache);

}  // namespace py2cpp::driver
