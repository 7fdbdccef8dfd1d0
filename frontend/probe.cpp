// Unpacks the probe script into a temporary folder, and runs it under the target interpreter.
#include "frontend/probe.h"

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "embedded/probe_scripts.h"
#include "frontend/probe_report.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

namespace py2cpp::frontend {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringLiteral launcher =
    "import sys; sys.path.append(sys.argv[1]); from probe.main import main; main(*sys.argv[1:])";

llvm::Expected<std::string> read_file(const llvm::Twine& path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer) return llvm::createFileError(path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

llvm::Error write_file(const llvm::Twine& path, llvm::StringRef text) {
  return llvm::writeToOutput(path.str(), [&](llvm::raw_ostream& out) {
    out << text;
    return llvm::Error::success();
  });
}

llvm::Error unpack_scripts(const std::string& folder) {
  const std::string package = folder + "/probe/";
  if (std::error_code error = fs::create_directory(package)) {
    return llvm::createFileError(package, error);
  }
  for (const auto& [name, text] : embedded::probe_scripts) {
    if (llvm::Error error = write_file(package + name, text)) return error;
  }
  return llvm::Error::success();
}

llvm::Error write_inputs(const std::string& folder, llvm::StringRef path,
                         const ProbeOptions& options) {
  llvm::Expected<std::string> source = options.source ? *options.source : read_file(path);
  if (!source) return source.takeError();
  if (llvm::Error error = write_file(folder + "/source", *source)) return error;
  if (llvm::Error error = write_file(folder + "/pristine.pyc", options.pristine_body)) return error;
  for (const auto& [name, stub] : options.stubs) {
    if (llvm::Error error = write_file(folder + "/" + name + ".pyi", stub)) return error;
  }
  return write_file(folder + "/hooked.pyc", options.hooked_body);
}

llvm::Error run_script(llvm::StringRef python, const std::string& folder, ir::Stage stage,
                       llvm::StringRef path, llvm::ArrayRef<std::string> import_roots) {
  const llvm::StringRef stage_name = stage == ir::Stage::Frontend ? "frontend" : "native";
  // -I and -S keep the current folder, the environment and site-packages out of its imports.
  std::vector<llvm::StringRef> arguments{python,   "-I",   "-S",       "-c",
                                         launcher, folder, stage_name, path};
  llvm::append_range(arguments, import_roots);
  const std::string log = folder + "/log";
  const std::array<std::optional<llvm::StringRef>, 3> redirects{"", log, log};
  std::string failure;
  if (llvm::sys::ExecuteAndWait(python, arguments, std::nullopt, redirects, 0, 0, &failure) == 0) {
    return llvm::Error::success();
  }
  failure += llvm::expectedToOptional(read_file(log)).value_or("");
  return llvm::createStringError(python + " could not examine " + path + ": " +
                                 llvm::StringRef(failure).trim());
}

llvm::Expected<SourceModule> read_results(const std::string& folder) {
  llvm::Expected<std::string> report = read_file(folder + "/report.json");
  if (!report) return report.takeError();
  llvm::Expected<SourceModule> source = read_probe_report(*report);
  if (!source) return source;
  if (llvm::Error error = read_file(folder + "/image").moveInto(source->image)) return error;
  llvm::Expected<std::string> consulted = read_file(folder + "/consulted");
  if (!consulted) return consulted.takeError();
  for (const llvm::StringRef file : llvm::split(*consulted, '\0')) {
    if (!file.empty()) source->consulted_files.push_back(file.str());
  }
  return source;
}

}  // namespace

char SyntaxError::ID = 0;

void SyntaxError::log(llvm::raw_ostream& out) const {
  if (line != 0) out << "line " << line << ": ";
  out << kind << ": " << description;
}

llvm::Expected<SourceModule> probe(llvm::StringRef python, llvm::StringRef path,
                                   llvm::ArrayRef<std::string> import_roots,
                                   const ProbeOptions& options) {
  llvm::SmallString<128> created;
  if (std::error_code error = fs::createUniqueDirectory("py2cpp-probe", created)) {
    return llvm::createStringError("cannot make a temporary folder: " + error.message());
  }
  const std::string folder(created);
  auto cleanup = llvm::make_scope_exit([&] { std::ignore = fs::remove_directories(folder); });

  if (llvm::Error error = write_inputs(folder, path, options)) return error;
  if (llvm::Error error = unpack_scripts(folder)) return error;
  if (llvm::Error error = run_script(python, folder, options.stage, path, import_roots))
    return error;
  llvm::Expected<SourceModule> source = read_results(folder);
  if (source) source->stage = options.stage;
  return source;
}

}  // namespace py2cpp::frontend
