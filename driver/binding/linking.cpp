// An extension leaves the interpreter's symbols undefined, so its link cannot forbid that of
// others. A trial link, in which the interpreter's have stand-ins, can.
#include "driver/binding/linking.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/FileSystem.h>

#include "bindings/module.h"
#include "driver/files.h"

namespace py2cpp::driver {
namespace {

constexpr llvm::StringLiteral remedy = "name the library that defines it with -l";

/// `-l:FILE` names the file itself.
bool has_shared_library(llvm::StringRef folder, const Options& options) {
  return llvm::any_of(options.libraries, [&](llvm::StringRef library) {
    const std::string file =
        library.consume_front(":") ? library.str() : "lib" + library.str() + ".so";
    return !file.ends_with(".a") && llvm::sys::fs::exists(join_path(folder, file));
  });
}

Flags library_link_flags(const Options& options) {
  // A library may throw, and an exception has to meet the same C++ library all the way up.
  if (options.libraries.empty()) return {"-static-libstdc++", "-static-libgcc"};
  Flags flags;
  for (const std::string& folder : options.library_folders) {
    const std::string path = absolute_path(folder);
    flags.push_back("-L" + path);
    // An extension may be shipped, so it names no folder of this computer that it can do without.
    if (has_shared_library(path, options))
      llvm::append_range(flags, Flags{"-Xlinker", "-rpath=" + path});
  }
  for (const std::string& library : options.libraries) flags.push_back("-l" + library);
  return flags;
}

llvm::Expected<Flags> trial_flags(llvm::StringRef object) {
  auto file = llvm::object::ObjectFile::createObjectFile({object, "the binding's object"});
  if (!file) return file.takeError();
  Flags flags = {"-Wl,-z,defs,--no-demangle"};
  for (const llvm::object::SymbolRef& symbol : (*file)->symbols()) {
    const llvm::StringRef name = llvm::expectedToOptional(symbol.getName()).value_or("");
    const uint32_t kind = llvm::expectedToOptional(symbol.getFlags()).value_or(0);
    if ((kind & llvm::object::SymbolRef::SF_Undefined) && name.ltrim('_').starts_with("Py"))
      flags.push_back(("-Wl,--defsym=" + name + "=" + bindings::inner_init_function).str());
  }
  return flags;
}

/// Every linker ends a line about an undefined symbol with its name, in quotes or not.
std::vector<llvm::StringRef> undefined_symbols(llvm::StringRef complaints) {
  std::vector<llvm::StringRef> symbols;
  for (const llvm::StringRef line : llvm::split(complaints, '\n')) {
    if (!line.contains("undefined symbol") && !line.contains("undefined reference to")) continue;
    const llvm::StringRef symbol = line.rsplit(' ').second.trim("`'");
    if (symbol != "follow" && !llvm::is_contained(symbols, symbol)) symbols.push_back(symbol);
  }
  return symbols;
}

Diagnostic explain_undefined(llvm::StringRef symbol, const Unit& unit, const Binding& binding) {
  const auto& functions = binding.header.functions;
  const auto declared =
      llvm::find_if(functions, [&](const auto& each) { return each.symbol == symbol; });
  std::string message =
      "'" + llvm::demangle(symbol) + "' is declared but never defined; " + remedy.str();
  if (binding.inclusion.is_c)
    message += " (the header is read as C: if that library is C++, call it .hpp)";
  return {Severity::Error, unit.source, declared == functions.end() ? 0 : declared->line, message};
}

llvm::Error explain_trial(llvm::Error error, const Unit& unit, const Binding& binding) {
  if (!error) return error;
  const std::string complaints = llvm::toString(std::move(error));
  std::vector<Diagnostic> diagnostics;
  for (const llvm::StringRef symbol : undefined_symbols(complaints))
    diagnostics.push_back(explain_undefined(symbol, unit, binding));
  if (diagnostics.empty()) return failure("cannot link '" + unit.source + "':\n" + complaints);
  llvm::stable_sort(diagnostics, [](const auto& a, const auto& b) { return a.line < b.line; });
  for (const Diagnostic& diagnostic : diagnostics) print(diagnostic, llvm::errs());
  return llvm::make_error<AlreadyReported>();
}

/// A sanitizer's symbols come from the process, as the interpreter's do.
bool is_sanitized(const Options& options) {
  return llvm::any_of(options.cxx_flags,
                      [](llvm::StringRef flag) { return flag.starts_with("-fsanitize"); });
}

}  // namespace

llvm::Expected<std::string> link_binding(const Unit& unit, const Binding& binding,
                                         llvm::StringRef object, const Toolchain& toolchain,
                                         const Options& options) {
  const Step step(options.verbose, "link " + unit.source);
  llvm::Expected<ScratchFile> file = ScratchFile::create("o");
  if (!file) return file.takeError();
  if (auto error = write_file(file->path(), object)) return error;
  Flags inputs = {file->path()};
  llvm::append_range(inputs, library_link_flags(options));

  if (!is_sanitized(options)) {
    llvm::Expected<Flags> trial = trial_flags(object);
    if (!trial) return trial.takeError();
    llvm::append_range(*trial, inputs);
    if (auto error = explain_trial(toolchain.link_extension(*trial).takeError(), unit, binding))
      return error;
  }
  return toolchain.link_extension(inputs);
}

}  // namespace py2cpp::driver
