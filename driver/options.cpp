// Parses the command line with Boost.Program_options, and reads the environment.
#include "driver/options.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/StringSaver.h>

#include <boost/program_options.hpp>
#include <sstream>

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/passes.h"
#include "driver/plugins/position.h"
#include "driver/processor.h"
#include "driver/saved_ir.h"
#include "ir/pipeline.h"

namespace py2cpp::driver {
namespace {

namespace po = boost::program_options;

Product parse_product(const std::string& name) {
  if (name == "module") return Product::Module;
  if (name == "cpp") return Product::Cpp;
  if (name == "ir") return Product::Ir;
  if (name == "json") return Product::Json;
  if (name == "cfg") return Product::Graph;
  if (name == "pyc") return Product::Bytecode;
  throw po::error("--emit takes module, cpp, ir, json, cfg or pyc, not '" + name + "'");
}

bool parse_stage(const std::string& name) {
  if (name == "frontend" || name == "native") return name == "frontend";
  throw po::error("--stage takes frontend or native, not '" + name + "'");
}

unsigned parse_timeout(const std::string& text) {
  unsigned seconds = 0;
  if (!llvm::StringRef(text).getAsInteger(10, seconds) && seconds > 0) return seconds;
  throw po::error("--plugin-timeout takes a positive number of seconds, not '" + text + "'");
}

std::string parse_optimization(const std::string& level) {
  if (llvm::is_contained({"0", "1", "2", "3", "s", "z"}, level)) return level;
  throw po::error("-O takes 0, 1, 2, 3, s or z, not '" + level + "'");
}

std::string parse_processor(const std::string& name) {
  if (is_processor(name)) return name;
  throw po::error("--march takes native or a processor such as x86-64-v3, not '" + name + "'");
}

std::string parse_report_path(const std::string& path) {
  if (!path.empty()) return path;
  throw po::error("--report takes the name of a file");
}

unsigned parse_jobs(const std::string& text) {
  unsigned jobs = 0;
  if (!llvm::StringRef(text).getAsInteger(10, jobs) && jobs > 0) return jobs;
  throw po::error("-j takes a positive number, not '" + text + "'");
}

template <typename T>
po::typed_value<std::string>* parsed(T& target, T (*parse)(const std::string&)) {
  return po::value<std::string>()->notifier(
      [&target, parse](const std::string& text) { target = parse(text); });
}

/// For an option that a launcher gives first, and the user may give again.
po::typed_value<std::vector<std::string>>* last_of(std::string& target) {
  return po::value<std::vector<std::string>>()->notifier(
      [&target](const std::vector<std::string>& values) { target = values.back(); });
}

po::options_description describe(Options& options) {
  po::options_description description("Options", 100);
  auto add = description.add_options();
  add("output,o", po::value(&options.output_folder)->value_name("DIR"), "write into this folder");
  add("run", po::bool_switch(&options.run), "compile a script through the cache, and run it");
  add("python", last_of(options.python)->value_name("EXE"),
      "build for this interpreter (default: python3 on PATH)");
  add("emit", parsed(options.product, parse_product)->value_name("KIND"),
      "module (default), cpp, pyc, or the IR as ir, json or cfg");
  add("stage", parsed(options.stops_at_frontend, parse_stage)->value_name("STAGE"),
      "which IR to write: frontend, or native (default)");
  add("report", parsed(options.report_path, parse_report_path)->value_name("FILE"),
      "write an HTML page on how native each line is, and why");
  add("strict", po::bool_switch(&options.strict), "fail if a function cannot be translated");
  add("module-name", po::value(&options.module_name)->value_name("NAME"),
      "the dotted name of an input that lies inside a package");
  add("import-root,I", po::value(&options.import_roots)->value_name("DIR"),
      "look here too for imported modules and included headers; may be repeated");
  add("define,D", po::value(&options.macros)->value_name("NAME[=VALUE]"),
      "define a macro for headers; may be repeated");
  add("library-path,L", po::value(&options.library_folders)->value_name("DIR"),
      "look here too for libraries; may be repeated");
  add("library,l", po::value(&options.libraries)->value_name("NAME"),
      "link headers' modules with this library; may be repeated");
  add("exclude", po::value(&options.excludes)->value_name("GLOB"),
      "leave matching files as source; may be repeated");
  add("optimize,O", parsed(options.optimization, parse_optimization)->value_name("LEVEL"),
      "Clang's level: 0, 1, 2 (default), 3, s or z");
  add("march", parsed(options.processor, parse_processor)->value_name("CPU"),
      "use newer instructions: native, x86-64-v3 and so on");
  add("cxx", po::value(&options.cxx)->value_name("EXE"), "compile and link with this GCC or Clang");
  add("debug-info,g", po::bool_switch(&options.debug_info),
      "let debuggers and profilers show Python lines");
  add("jobs,j", parsed(options.jobs, parse_jobs)->value_name("N"),
      "run N jobs at once (default: one per core)");
  add("no-cache", po::bool_switch(&options.cache.is_bypassed), "neither read nor write the cache");
  add("depfile", po::value(&options.depfile)->value_name("FILE"),
      "list the files that were read, for Make or Ninja");
  add("depfile-target", po::value(&options.depfile_target)->value_name("FILE"),
      "name this in the depfile, in place of the outputs");
  add("list", po::bool_switch(&options.only_list),
      "print each module's name and its C++ file; build nothing");
  add("print-after", po::value(&options.printed_passes)->value_name("PASS"),
      "show the IR after this pass, or after all; may be repeated");
  add("disable-pass", po::value(&options.disabled_passes)->value_name("PASS"),
      "leave out an optional pass; may be repeated");
  add("time-passes", po::bool_switch(&options.time_passes), "show how long each pass takes");
  add("plugin", po::value(&options.plugins)->value_name("COMMAND"),
      "run this program as a pass; may be repeated");
  add("plugin-timeout", parsed(options.plugin_timeout, parse_timeout)->value_name("SECONDS"),
      "how long a plugin may take over a module (default: 60)");
  add("list-passes", "print the passes, in order");
  add("quiet,q", po::bool_switch(&options.quiet), "show only warnings and errors");
  add("verbose,v", po::bool_switch(&options.verbose), "show each step and its time");
  add("cmakedir", "print the folder of the CMake package");
  add("version", "print the version");
  add("help,h", "print this help");
  return description;
}

std::string help(const po::options_description& description) {
  std::ostringstream text;
  text << "Usage: py2cpp INPUT... -o DIR [OPTION...]\n"
       << "       py2cpp [OPTION...] --run SCRIPT [ARGUMENT...]\n\n"
       << "Compiles Python modules (NAME.py) and packages (folders) into native extensions,\n"
       << "and makes such modules of C and C++ headers (NAME.h, .hpp, .hh or .hxx).\n\n"
       << description;
  return text.str();
}

const ir::Pass& pass_for(const std::string& option, const std::string& name) {
  if (const ir::Pass* pass = ir::find_pass(name)) return *pass;
  throw po::error(option + ": there is no pass '" + name + "'; --list-passes names them");
}

void check_passes(const Options& options) {
  for (const std::string& name : options.printed_passes) {
    const auto names_run = [&](const ir::Pass& pass) {
      return protocol::position_after(pass) == name;
    };
    if (name != "all" && llvm::none_of(ir::all_passes(), names_run))
      pass_for("--print-after", name);
  }
  for (const std::string& name : options.disabled_passes) {
    if (pass_for("--disable-pass", name).need == ir::Pass::Optional) continue;
    throw po::error("--disable-pass: the code would be wrong without '" + name + "'");
  }
}

void check_stage(const Options& options, const po::variables_map& given) {
  if (options.product == Product::Bytecode && given.contains("stage") &&
      !options.stops_at_frontend) {
    throw po::error("--emit=pyc is made from the frontend stage, and not from --stage native");
  }
  const bool writes_ir =
      llvm::is_contained({Product::Ir, Product::Json, Product::Graph}, options.product);
  if (options.stops_at_frontend && !writes_ir && options.product != Product::Bytecode) {
    throw po::error("--stage frontend needs --emit=ir, json or cfg");
  }
  if (!runs_passes(options) && (!options.report_path.empty() || shows_passes(options))) {
    throw po::error(
        "no passes run under --emit=pyc or --stage frontend, so there is nothing to show or report "
        "on");
  }
}

/// Each becomes one line of C++.
void check_macros(const Options& options) {
  for (const llvm::StringRef macro : options.macros) {
    const llvm::StringRef name =
        macro.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    const llvm::StringRef rest = macro.drop_front(name.size());
    const bool is_named = !name.empty() && !llvm::isDigit(name.front()) &&
                          (rest.empty() || rest.starts_with('=') || rest.starts_with('('));
    if (is_named && rest.find_first_of("\r\n") == llvm::StringRef::npos &&
        !rest.rtrim().ends_with('\\'))
      continue;
    throw po::error("-D takes NAME or NAME=VALUE on one line, not '" + macro.str() + "'");
  }
}

void check_complete(const Options& options) {
  check_macros(options);
  if (options.inputs.empty()) throw po::error("no input files");
  if (options.output_folder.empty()) throw po::error("no output folder: name one with -o DIR");
  if (!options.depfile_target.empty() && options.depfile.empty())
    throw po::error("--depfile-target needs --depfile");
  if (!options.module_name.empty() && options.inputs.size() > 1) {
    throw po::error("--module-name takes a single input");
  }
}

void check_runnable(const Options& options, const po::variables_map& given) {
  if (options.inputs.size() != 1) throw po::error("--run takes one script");
  if (is_saved_ir(options.inputs.front())) {
    throw po::error("--run takes Python source; build saved IR with -o DIR, and import it");
  }
  for (const std::string name : {"output", "emit", "module-name", "exclude", "depfile",
                                 "depfile-target", "list", "no-cache", "report"}) {
    if (given.contains(name) && !given[name].defaulted())
      throw po::error("--" + name + " cannot be used with --run");
  }
}

/// Sees the words that are left before each option. All after the script of --run are the script's.
class ScriptArgumentParser {
 public:
  explicit ScriptArgumentParser(Options& options) : options_(options) {}

  std::vector<po::option> operator()(std::vector<std::string>& words) {
    is_after_run_ |= words.front() == "--run";
    const auto script = words.begin() + (words.front() == "--" ? 1 : 0);
    if (!is_after_run_ || script == words.end()) return {};
    if (script == words.begin() && script->starts_with('-')) return {};
    options_.script_arguments.insert(options_.script_arguments.end(), script + 1, words.end());
    words.erase(script + 1, words.end());
    return {};
  }

 private:
  Options& options_;
  bool is_after_run_ = false;
};

void read_command_line(int argc, const char* const* argv, Options& options) {
  const po::options_description visible = describe(options);
  po::options_description all;
  all.add(visible).add_options()("input", po::value(&options.inputs));

  // Abbreviations would break whenever an option is added.
  const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  po::variables_map given;
  po::store(po::command_line_parser(argc, argv)
                .options(all)
                .positional(po::positional_options_description().add("input", -1))
                .style(style)
                .extra_style_parser(ScriptArgumentParser(options))
                .run(),
            given);

  if (given.contains("help")) {
    options.reply = help(visible);
  } else if (given.contains("version")) {
    options.reply = "py2cpp " PY2CPP_VERSION "\n";
  } else if (given.contains("cmakedir")) {
    options.reply = join_path(share_folder(), "cmake") + "\n";
  } else if (given.contains("list-passes")) {
    options.reply = list_passes();
  } else {
    po::notify(given);
    check_passes(options);
    check_stage(options, given);
    options.run ? check_runnable(options, given) : check_complete(options);
  }
}

std::string variable(llvm::StringRef name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

uint64_t parse_cache_size(llvm::StringRef text) {
  const size_t unit = llvm::StringRef("KMG").find_insensitive(text.back());
  uint32_t count = 0;
  if (unit != llvm::StringRef::npos && !text.drop_back().getAsInteger(10, count) && count > 0) {
    return uint64_t{count} << (10 * (unit + 1));
  }
  throw po::error("PY2CPP_CACHE_SIZE takes a size such as 500M or 4G, not '" + text.str() + "'");
}

void read_environment(Options& options) {
  options.cache.folder = variable("PY2CPP_CACHE_DIR");
  if (const std::string size = variable("PY2CPP_CACHE_SIZE"); !size.empty())
    options.cache.size_limit = parse_cache_size(size);
  options.verify_ir = variable("PY2CPP_VERIFY_IR") == "1";

  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> flags;
  llvm::cl::TokenizeGNUCommandLine(variable("PY2CPP_CXXFLAGS"), saver, flags);
  options.cxx_flags.assign(flags.begin(), flags.end());
}

}  // namespace

llvm::StringRef text_suffix(Product product) {
  if (product == Product::Ir) return ".ir";
  if (product == Product::Json) return ".ir.json";
  if (product == Product::Bytecode) return ".pyc";
  return product == Product::Graph ? ".dot" : ".cpp";
}

llvm::Expected<Options> parse_options(int argc, const char* const* argv) {
  Options options;
  try {
    read_command_line(argc, argv, options);
    read_environment(options);
  } catch (const po::error& error) {
    return failure(llvm::Twine(error.what()) + " (see py2cpp --help)");
  }
  return options;
}

}  // namespace py2cpp::driver
