// Gives the report's analysis what it needs from the frontend, and writes the page.
#include "driver/report.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "driver/files.h"
#include "driver/format.h"
#include "emit/cpp.h"
#include "emit/report/report.h"
#include "frontend/translate.h"

namespace py2cpp::driver {

llvm::Error check_report_path(const Options& options, const Plan& plan) {
  if (options.report_path.empty()) return llvm::Error::success();
  const std::string& path = options.report_path;
  auto refuse = [&](llvm::StringRef why) { return failure("cannot write '" + path + "': " + why); };
  if (llvm::sys::fs::is_directory(path) || path.ends_with('/')) return refuse("it is a folder");
  auto is_source = [&](const Unit& unit) { return llvm::sys::fs::equivalent(unit.source, path); };
  if (llvm::any_of(plan.units, is_source)) return refuse("it is one of the inputs");
  // The page is renamed into place, which would replace a device or a link instead of using it.
  if (llvm::sys::fs::is_symlink_file(path) ||
      (llvm::sys::fs::exists(path) && !llvm::sys::fs::is_regular_file(path))) {
    return refuse("it is not a regular file");
  }

  // Only making a file tells: permissions say nothing of a name's length, or of /proc.
  const std::string whole_path = absolute_path(path);
  if (auto error = require_writable_folder(llvm::sys::path::parent_path(whole_path))) return error;
  const ScratchFile trial = ScratchFile::beside(whole_path);
  std::error_code code;
  const llvm::raw_fd_ostream file(trial.path(), code);
  return code ? refuse(code.message()) : llvm::Error::success();
}

llvm::Expected<std::string> report_on(const Options& options, const Unit& unit,
                                      const frontend::SourceModule& source,
                                      const ir::Module& compiled) {
  if (options.report_path.empty()) return "";
  const Step step(options.verbose, "report on " + unit.source);
  // Made anew, since --emit=ir has no C++, and that of -g is full of paths.
  llvm::Expected<std::string> cpp = format_cpp(emit::emit_cpp(compiled, {}), /*keep_lines=*/false);
  if (!cpp) return cpp.takeError();
  return emit::report::describe_module(compiled, llvm::sys::path::filename(unit.source), *cpp,
                                       [&] { return frontend::translate(source, unit.name); });
}

llvm::Error write_report(const Options& options, llvm::ArrayRef<Translation> translations) {
  if (options.report_path.empty()) return llvm::Error::success();
  const auto modules = llvm::map_to_vector(
      translations, [](const Translation& each) { return llvm::StringRef(each.report); });
  return write_file(absolute_path(options.report_path), emit::report::make_page(modules));
}

}  // namespace py2cpp::driver
