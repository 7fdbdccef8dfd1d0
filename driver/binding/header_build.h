// The part of a build that makes modules of C and C++ headers.
#pragma once

#include <vector>

#include "driver/binding/reading.h"
#include "driver/toolchain.h"

namespace py2cpp::driver {

/// Whether an input is a header, by its name.
bool is_header(llvm::StringRef path);

/// Its steps are those of the whole build, in the same order.
class HeaderBuild {
 public:
  HeaderBuild(const Options& options, const Interpreter& interpreter, llvm::ArrayRef<Unit> units)
      : options_(options), interpreter_(interpreter), units_(units) {}

  /// Prints what each header's module will lack.
  llvm::Error read_all();
  /// Without a toolchain, no function is found to be pure.
  llvm::Error settle_calls(const Toolchain* toolchain, Cache& cache);
  /// By their modules' names.
  std::map<std::string, std::string> stubs() const;
  /// The bitcode of the functions that a module's C++ would inline.
  std::vector<std::string> copies_for(llvm::StringRef code) const;
  llvm::Error compile_all(Toolchain& toolchain, Cache& cache, Progress& progress);
  llvm::Error write_outputs() const;
  void list_prerequisites(std::vector<std::string>& targets, std::vector<std::string>& files) const;

  /// Where the C++ goes. It gives way to a user's file of the same name.
  static std::string code_path(const Unit& unit);
  /// The extension, or else the C++.
  std::string product_path(const Unit& unit) const;

 private:
  enum class Part : uint8_t { Module, Copies };

  /// Gives an object for the module, and bitcode for the copies.
  llvm::Expected<std::string> compile(size_t index, Part part, const std::string& code,
                                      const Toolchain& toolchain, Cache& cache) const;

  const Options& options_;
  const Interpreter& interpreter_;
  llvm::ArrayRef<Unit> units_;
  std::vector<Binding> bindings_;
  std::vector<std::string> extensions_;
};

}  // namespace py2cpp::driver
