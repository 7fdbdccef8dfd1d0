// What the command line and the environment ask for.
#pragma once

#include <llvm/Support/Error.h>

#include <cstdint>
#include <string>
#include <vector>

namespace py2cpp::driver {

/// Where the pipeline stops.
enum class Product : uint8_t { Module, Cpp, Ir, Json, Graph, Bytecode };

/// That of the text which is written for each module.
llvm::StringRef text_suffix(Product product);

struct CacheOptions {
  std::string folder;  ///< Empty for the user's own.
  uint64_t size_limit = uint64_t{2} << 30;
  bool is_bypassed = false;
};

struct Options {
  /// The answer to --help or its like. If there is one, printing it is all there is to do.
  std::string reply;

  std::vector<std::string> inputs;
  bool run = false;  ///< The one input is a script to run, and nothing is written.
  std::vector<std::string> script_arguments;
  std::string output_folder;
  std::string report_path;                ///< Empty for no report.
  std::string module_name;                ///< Empty to take it from the input's name.
  std::vector<std::string> import_roots;  ///< They are where a header's includes are found, too.
  std::vector<std::string> macros;        ///< For headers: NAME or NAME=VALUE.
  std::vector<std::string> library_folders;
  std::vector<std::string> libraries;
  std::vector<std::string> excludes;
  bool only_list = false;  ///< Name the modules, and build nothing.
  std::string depfile;
  std::string depfile_target;  ///< Empty for the outputs.
  std::string python = "python3";
  Product product = Product::Module;
  std::string cxx;  ///< Empty for the Clang in this process.
  std::string optimization = "2";
  std::string processor;  ///< Empty for any x86-64.
  unsigned jobs = 0;      ///< 0 for one per core.
  bool strict = false;
  bool debug_info = false;
  bool verbose = false;
  bool quiet = false;

  CacheOptions cache;
  std::vector<std::string> cxx_flags;
  bool verify_ir = false;
  std::vector<std::string> disabled_passes;
  std::vector<std::string> printed_passes;
  bool time_passes = false;
  bool stops_at_frontend = false;    ///< Write the IR of that stage, and run no passes.
  std::vector<std::string> plugins;  ///< Commands, each with its arguments.
  unsigned plugin_timeout = 60;      ///< In seconds.
};

inline bool runs_passes(const Options& options) {
  return !options.stops_at_frontend && options.product != Product::Bytecode;
}

llvm::Expected<Options> parse_options(int argc, const char* const* argv);

}  // namespace py2cpp::driver
