// Only what Clang compiles is cached, as that is nearly all of the work. Reading the header
// each time finds the files that it includes now, and linking each time, the libraries as they are.
#include "driver/binding/header_build.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "bindings/module.h"
#include "bindings/stub.h"
#include "driver/binding/linking.h"
#include "driver/binding/purity.h"
#include "driver/files.h"
#include "driver/own_files.h"
#include "driver/parallel.h"

namespace py2cpp::driver {
namespace {

std::string stub_path(const Unit& unit) { return unit.output_stem + ".pyi"; }

bool is_users(const std::string& path, bool (*is_own)(llvm::StringRef)) {
  if (!llvm::sys::fs::exists(path)) return false;
  return !llvm::sys::fs::is_regular_file(path) ||
         !is_own(llvm::expectedToOptional(read_file(path)).value_or(""));
}

std::string state_of_files(const headers::Header& header) {
  std::vector<std::string> parts = header.files;
  for (const std::string& file : header.files)
    parts.push_back(llvm::expectedToOptional(read_file(file)).value_or(""));
  return digest(parts);
}

}  // namespace

bool is_header(llvm::StringRef path) {
  return llvm::is_contained({".h", ".hh", ".hpp", ".hxx"}, llvm::sys::path::extension(path));
}

llvm::Error HeaderBuild::read_all() {
  llvm::Error errors = llvm::Error::success();
  for (const Unit& unit : units_) {
    Binding& binding = bindings_.emplace_back();
    errors = llvm::joinErrors(std::move(errors), read_header(unit, options_).moveInto(binding));
    for (const headers::Omission& omission : binding.header.omissions)
      print({Severity::Warning, unit.source, omission.line, omission.message}, llvm::errs());
    if (is_users(stub_path(unit), bindings::is_own_stub))
      warn("'" + stub_path(unit) + "' is not py2cpp's, so it is kept and no stub is written");
  }
  return errors;
}

// What another compiler makes of a header cannot be known.
llvm::Error HeaderBuild::settle_calls(const Toolchain* toolchain, Cache& cache) {
  return run_in_parallel(options_.jobs, units_.size(), [&](size_t i) {
    Binding& binding = bindings_[i];
    const std::string code = bindings::write_copies(binding.calls, binding.inclusion);
    std::optional<std::string> bitcode;
    // An error in the header is reported when its module is compiled.
    if (toolchain && options_.cxx.empty() && !code.empty())
      bitcode = llvm::expectedToOptional(compile(i, Part::Copies, code, *toolchain, cache));
    binding.copies = extract_pure_copies(bitcode.value_or(""), units_[i].name, binding.calls);
    return write_text(units_[i], binding);
  });
}

std::map<std::string, std::string> HeaderBuild::stubs() const {
  std::map<std::string, std::string> stubs;
  for (const auto [unit, binding] : llvm::zip_equal(units_, bindings_))
    stubs[unit.name] = binding.stub;
  return stubs;
}

std::vector<std::string> HeaderBuild::copies_for(llvm::StringRef code) const {
  auto is_inlined = [&](const bindings::DirectCall& call) {
    return call.purity != ir::Purity::None && code.contains(call.symbol);
  };
  std::vector<std::string> copies;
  for (const Binding& binding : bindings_) {
    if (llvm::any_of(binding.calls, is_inlined)) copies.push_back(binding.copies);
  }
  return copies;
}

llvm::Error HeaderBuild::compile_all(Toolchain& toolchain, Cache& cache, Progress& progress) {
  if (units_.empty()) return llvm::Error::success();
  if (auto error = toolchain.prepare_to_link()) return error;
  extensions_.resize(units_.size());
  progress.begin_stage("Binding", units_.size(), /*logged=*/true);
  return run_in_parallel(options_.jobs, units_.size(), [&](size_t i) -> llvm::Error {
    progress.start(units_[i].name);
    llvm::Expected<std::string> object =
        compile(i, Part::Module, bindings_[i].code_to_compile, toolchain, cache);
    if (!object) return object.takeError();
    if (auto error = link_binding(units_[i], bindings_[i], *object, toolchain, options_)
                         .moveInto(extensions_[i]))
      return error;
    progress.finish(units_[i].name);
    return llvm::Error::success();
  });
}

llvm::Expected<std::string> HeaderBuild::compile(size_t index, Part part, const std::string& code,
                                                 const Toolchain& toolchain, Cache& cache) const {
  const Unit& unit = units_[index];
  const Binding& binding = bindings_[index];
  Flags flags = include_flags(options_);
  const std::string folder = llvm::sys::path::parent_path(absolute_path(unit.source)).str();
  flags.push_back("-fmacro-prefix-map=" + folder + "/=");
  if (part == Part::Copies)
    llvm::append_range(flags, Flags{"-emit-llvm", "-Xclang", "-disable-llvm-passes"});

  const std::string state = state_of_files(binding.header);
  const std::string path = code_path(unit);
  const std::string entry = digest({toolchain.key_for(path, code), digest(flags), state}) + ".o";
  if (std::optional<std::string> object = cache.read(entry)) return std::move(*object);

  const Step step(options_.verbose,
                  part == Part::Copies ? "examine " + unit.source : "compile " + path);
  llvm::Expected<std::string> object = toolchain.compile_binding(path, code, flags);
  if (!object)
    return explain(object.takeError(), "cannot compile the binding of '" + unit.source +
                                           "', which --emit=cpp will write");
  // A file may have been edited meanwhile.
  if (state == state_of_files(binding.header)) cache.write(entry, *object);
  return object;
}

llvm::Error HeaderBuild::write_outputs() const {
  for (const auto [index, unit] : llvm::enumerate(units_)) {
    if (auto error = write_file(code_path(unit), bindings_[index].code)) return error;
    if (!is_users(stub_path(unit), bindings::is_own_stub)) {
      if (auto error = write_file(stub_path(unit), bindings_[index].stub)) return error;
    }
    if (extensions_.empty()) continue;
    if (auto error = write_file(product_path(unit), extensions_[index])) return error;
  }
  return llvm::Error::success();
}

void HeaderBuild::list_prerequisites(std::vector<std::string>& targets,
                                     std::vector<std::string>& files) const {
  for (const auto [unit, binding] : llvm::zip_equal(units_, bindings_)) {
    targets.push_back(product_path(unit));
    // The depfile drops each `..` without following links, and the system's paths have both.
    for (const std::string& file : binding.header.files) {
      llvm::SmallString<128> real;
      const bool needs_resolving = llvm::StringRef(file).contains("/../");
      files.push_back(needs_resolving && !llvm::sys::fs::real_path(file, real) ? real.str().str()
                                                                               : file);
    }
  }
}

std::string HeaderBuild::code_path(const Unit& unit) {
  const std::string path = unit.output_stem + ".cpp";
  const bool is_taken = is_users(path, bindings::is_own_module) && !is_own_text(path);
  return is_taken ? unit.output_stem + ".py2cpp.cpp" : path;
}

std::string HeaderBuild::product_path(const Unit& unit) const {
  return options_.product == Product::Module ? unit.output_stem + interpreter_.extension_suffix
                                             : code_path(unit);
}

}  // namespace py2cpp::driver
