// Turns the inputs, which are files and package folders, into the work to do.
#pragma once

#include <llvm/Support/Error.h>

#include <map>
#include <string>
#include <vector>

#include "driver/diagnostics.h"
#include "driver/options.h"

namespace py2cpp::driver {

/// A module to compile.
struct Unit {
  std::string source;
  std::string name;                          ///< Dotted. For an `__init__.py`, its package's.
  std::string output_stem;                   ///< The path of its outputs, without their suffixes.
  std::vector<std::string> import_roots;     ///< Where the modules that it imports may be.
  std::map<std::string, std::string> stubs;  ///< Of the headers in the build, once they are read.
};

/// A source or data file of a package.
struct Copy {
  std::string from;
  std::string to;
};

struct Plan {
  std::vector<Unit> units;
  std::vector<Unit> headers;  ///< In C or C++. Each becomes a module too.
  std::vector<Copy> copies;
  /// The output stems of excluded modules, whose source an extension from before would hide.
  std::vector<std::string> excluded_stems;
  std::vector<std::string> package_folders;  ///< In the output folder.
  std::vector<Diagnostic> warnings;
};

/// The folder that must be on sys.path for the module to be imported under its name.
std::string own_import_root(const Unit& unit);

llvm::Expected<Plan> make_plan(const Options& options);

}  // namespace py2cpp::driver
