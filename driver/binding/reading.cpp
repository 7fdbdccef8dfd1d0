// Runs the reader under the flags that the binding will be compiled with.
#include "driver/binding/reading.h"

#include <clang/Frontend/FrontendAction.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include "bindings/module.h"
#include "bindings/stub.h"
#include "driver/clang.h"
#include "driver/files.h"
#include "driver/format.h"
#include "headers/read.h"

namespace py2cpp::driver {
namespace {

constexpr const char* reader_file = "/py2cpp/reader.cpp";

std::string replace_all(llvm::StringRef text, llvm::StringRef old, llvm::StringRef by) {
  llvm::SmallVector<llvm::StringRef> pieces;
  text.split(pieces, old);
  return llvm::join(pieces, by);
}

class HeaderReader {
 public:
  HeaderReader(const Unit& unit, const Options& options)
      : unit_(unit), options_(options), inclusion_{absolute_path(unit.source), options.macros} {}

  llvm::Expected<Binding> run() && {
    const Step step(options_.verbose, "read " + unit_.source);
    if (inclusion_.path.find_first_of("\"\r\n") != std::string::npos) {
      return failure("cannot compile '" + unit_.source +
                     "': #include cannot name a path with a quote or a line break");
    }
    llvm::Expected<std::string> text = read_file(unit_.source);
    if (!text) return text.takeError();
    // What it includes may have parts for C++ alone, which C's linkage would break.
    if (!is_plain_c(*text) || llvm::errorToBool(parse(/*as_c=*/true))) {
      if (auto error = parse(/*as_c=*/false)) return show(std::move(error));
    }
    binding_.inclusion = inclusion_;
    binding_.calls = bindings::find_direct_calls(binding_.header);
    return std::move(binding_);
  }

 private:
  /// Those that decide which macros are defined, and where files are found.
  Flags flags(Flags extra) const {
    llvm::append_range(
        extra, Flags{"-fsyntax-only", "-O" + options_.optimization, "-DNDEBUG", "-w", "-fPIC"});
    if (!options_.processor.empty()) extra.push_back("-march=" + options_.processor);
    llvm::append_range(extra, include_flags(options_));
    // Clang may not know the rest of another compiler's.
    llvm::copy_if(options_.cxx_flags, std::back_inserter(extra), [&](llvm::StringRef flag) {
      const bool is_shared = llvm::is_contained({"-D", "-I", "-U"}, flag.take_front(2));
      return options_.cxx.empty() || (is_shared && flag.size() > 2);
    });
    extra.push_back(reader_file);
    return extra;
  }

  /// Whether it is C that takes no care of its own linkage in C++.
  bool is_plain_c(llvm::StringRef text) {
    if (!unit_.source.ends_with(".h") || text.contains("__cplusplus")) return false;
    SourceTree input;
    input.add(reader_file, inclusion_.first_lines() + inclusion_.last_lines());
    return !llvm::errorToBool(run_clang(flags({"-x", "c"}), {&input}));
  }

  llvm::Error parse(bool as_c) {
    inclusion_.is_c = as_c;
    binding_.header = {};
    SourceTree input;
    input.add(reader_file, headers::reader_input(inclusion_));
    const std::string name = unit_.name.substr(unit_.name.rfind('.') + 1);
    return run_clang(flags({"-std=c++20", "-fparse-all-comments"}), {&input},
                     [&] { return headers::make_reader(inclusion_, name, binding_.header); });
  }

  /// As if Clang had been given the header itself.
  llvm::Error show(llvm::Error error) const {
    const std::string message =
        replace_all(llvm::toString(std::move(error)), inclusion_.path, unit_.source);
    for (const llvm::StringRef line : llvm::split(llvm::StringRef(message).rtrim(), '\n')) {
      if (!line.starts_with(std::string("In file included from ") + reader_file)) print_line(line);
    }
    return llvm::make_error<AlreadyReported>();
  }

  const Unit& unit_;
  const Options& options_;
  headers::Inclusion inclusion_;
  Binding binding_;
};

}  // namespace

llvm::Expected<Binding> read_header(const Unit& unit, const Options& options) {
  return HeaderReader(unit, options).run();
}

llvm::Error write_text(const Unit& unit, Binding& binding) {
  headers::Inclusion shown = binding.inclusion;
  shown.path = llvm::sys::path::filename(shown.path);
  const std::string code = bindings::write_module(binding.header, binding.calls, shown, unit.name);
  if (auto error = format_cpp(code, /*keep_lines=*/false).moveInto(binding.code)) return error;
  const auto directive = [](const std::string& path) { return "\n#include \"" + path + "\"\n"; };
  binding.code_to_compile =
      replace_all(binding.code, directive(shown.path), directive(binding.inclusion.path));
  binding.stub = bindings::write_stub(binding.header, unit.name) +
                 bindings::describe_direct_calls(binding.calls);
  return llvm::Error::success();
}

std::vector<std::string> include_flags(const Options& options) {
  std::vector<std::string> flags;
  for (const std::string& folder : options.import_roots)
    flags.push_back("-I" + absolute_path(folder));
  return flags;
}

}  // namespace py2cpp::driver
