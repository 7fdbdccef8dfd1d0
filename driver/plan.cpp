// Names each module, and decides which files of a package are compiled and which are only copied.
#include "driver/plan.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/GlobPattern.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Unicode.h>

#include "driver/binding/header_build.h"
#include "driver/files.h"
#include "driver/own_files.h"
#include "driver/saved_ir.h"

namespace py2cpp::driver {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Beyond ASCII this takes any printable character: the emitter can spell them all.
bool is_identifier(llvm::StringRef name) {
  const auto fits = [](char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); };
  return !name.empty() && !llvm::isDigit(name.front()) && llvm::all_of(name, fits) &&
         llvm::sys::unicode::columnWidthUTF8(name) >= 0;
}

bool is_dotted_name(llvm::StringRef name) {
  return llvm::all_of(llvm::split(name, '.'), is_identifier);
}

llvm::StringRef last_component(llvm::StringRef dotted_name) {
  return dotted_name.substr(dotted_name.rfind('.') + 1);
}

/// The folder's own name, even if it is given as `.` or with a final slash.
std::string folder_name(llvm::StringRef folder) {
  return path::filename(absolute_path(folder)).str();
}

bool is_same_file(llvm::StringRef a, llvm::StringRef b) {
  bool same = false;
  return !fs::equivalent(a, b, same) && same;
}

llvm::Error bad_name(llvm::StringRef input, llvm::StringRef name) {
  return failure("cannot compile '" + input + "': '" + name +
                 "' cannot be a module's name; rename it, or give it one with --module-name");
}

class Planner {
 public:
  explicit Planner(const Options& options) : options_(options) {}

  llvm::Expected<Plan> run() && {
    if (auto error = read_options()) return error;
    for (const std::string& input : options_.inputs) {
      if (auto error = add_input(input)) return error;
    }
    if (auto error = check_distinct_outputs()) return error;
    if (options_.product == Product::Bytecode) warn_of_hidden_bytecode();
    return std::move(plan_);
  }

 private:
  llvm::Error read_options() {
    if (!options_.module_name.empty() && !is_dotted_name(options_.module_name)) {
      return failure("--module-name: '" + options_.module_name + "' cannot be a module's name");
    }
    for (const std::string& root : options_.import_roots) {
      if (!fs::is_directory(root)) return failure("-I: '" + root + "' is not a folder");
    }
    for (const std::string& folder : options_.library_folders) {
      if (!fs::is_directory(folder)) return failure("-L: '" + folder + "' is not a folder");
    }
    for (const std::string& text : options_.excludes) {
      auto glob = llvm::GlobPattern::create(llvm::StringRef(text).rtrim('/'));
      if (!glob) return failure("--exclude '" + text + "': " + llvm::toString(glob.takeError()));
      excludes_.push_back(std::move(*glob));
    }
    return llvm::Error::success();
  }

  llvm::Error add_input(llvm::StringRef input) {
    fs::file_status status;
    if (const std::error_code code = fs::status(input, status)) {
      return failure("cannot read '" + input + "': " + code.message());
    }
    if (options_.run) return add_script(input, status);
    if (fs::is_directory(status)) return add_package(input);
    if (is_header(input)) return add_header(input);
    return is_saved_ir(input) ? add_saved_ir(input) : add_lone_file(input);
  }

  /// Its package is named inside it.
  llvm::Error add_saved_ir(llvm::StringRef file) {
    const llvm::StringRef own_stem = path::filename(file).split('.').first;
    const std::string name = options_.module_name.empty() ? own_stem.str() : options_.module_name;
    if (!is_dotted_name(name)) return bad_name(file, name);
    const llvm::StringRef stem = own_stem == "__init__" ? own_stem : last_component(name);
    add_module({file.str(), name, join_path(options_.output_folder, stem)}, path::filename(file));
    return llvm::Error::success();
  }

  /// Whatever the file is called, launch_script.py loads its extension by one name.
  llvm::Error add_script(llvm::StringRef file, const fs::file_status& status) {
    if (!fs::is_regular_file(status)) {
      return failure("cannot run '" + file + "': it is not a regular file");
    }
    add_module({file.str(), "script", path::stem(file).str()}, path::filename(file));
    return llvm::Error::success();
  }

  llvm::Error add_header(llvm::StringRef file) {
    if (options_.product != Product::Module && options_.product != Product::Cpp) {
      return failure("cannot compile '" + file + "': of a header, --emit makes only module or cpp");
    }
    const bool is_named = !options_.module_name.empty();
    const std::string name = is_named ? options_.module_name : path::stem(file).str();
    if (!is_named && !is_identifier(name)) return bad_name(file, name);
    plan_.headers.push_back(
        {file.str(), name, join_path(options_.output_folder, last_component(name))});
    return llvm::Error::success();
  }

  llvm::Error add_lone_file(llvm::StringRef file) {
    const bool is_package = path::filename(file) == "__init__.py";
    std::string name = options_.module_name;
    if (name.empty()) {
      if (!file.ends_with(".py")) {
        return failure("cannot compile '" + file +
                       "': its name does not end in .py, .h, .hpp, .ir or .ir.json");
      }
      name = is_package ? folder_name(path::parent_path(file)) : path::stem(file).str();
      if (!is_identifier(name) || name == "__main__") return bad_name(file, name);
    }
    const llvm::StringRef stem = is_package ? "__init__" : last_component(name);
    add_module({file.str(), name, join_path(options_.output_folder, stem)}, path::filename(file));
    return llvm::Error::success();
  }

  llvm::Error add_package(llvm::StringRef folder) {
    std::string name = options_.module_name;
    if (name.empty()) {
      name = folder_name(folder);
      if (!is_identifier(name)) return bad_name(folder, name);
    }
    const std::string target = join_path(options_.output_folder, last_component(name));
    auto files = list_files(folder, [&](llvm::StringRef inner) {
      return path::filename(inner) != "__pycache__" && !is_same_file(inner, target) &&
             !is_same_file(inner, options_.output_folder);
    });
    if (!files) return files.takeError();
    if (llvm::none_of(*files, [](llvm::StringRef file) { return file.ends_with(".py"); })) {
      return failure(
          "cannot compile '" + folder + "': there is no Python file in it" +
          (llvm::any_of(*files, is_saved_ir) ? "; name each file of saved IR as an input" : ""));
    }

    const bool in_place = is_same_file(folder, target);
    for (const llvm::StringRef file : *files) {
      const std::string from = join_path(folder, file);
      const size_t earlier_units = plan_.units.size();
      if (file.ends_with(".py")) add_member(folder, name, target, file);
      if (is_saved_ir(file)) warn_of_saved_ir(from, join_path(last_component(name), file));
      // Python would import a source in preference to the .pyc beside it.
      const bool would_hide =
          options_.product == Product::Bytecode && plan_.units.size() > earlier_units;
      if (!in_place && !would_hide && !is_earlier_output(from))
        plan_.copies.push_back({from, join_path(target, file)});
    }
    plan_.package_folders.push_back(target);
    return llvm::Error::success();
  }

  void add_member(llvm::StringRef folder, llvm::StringRef package, llvm::StringRef target,
                  llvm::StringRef file) {
    const llvm::StringRef stem = file.drop_back(llvm::StringRef(".py").size());
    if (path::filename(stem) == "__main__") return;  // `python -m package` needs it as source.

    llvm::SmallVector<llvm::StringRef> parts = {package};
    llvm::append_range(parts, llvm::split(stem, '/'));
    if (parts.back() == "__init__") parts.pop_back();

    const std::string source = join_path(folder, file);
    const std::string shown = join_path(last_component(package), file);
    if (llvm::all_of(llvm::drop_begin(parts), is_identifier)) {
      add_module({source, llvm::join(parts, "."), join_path(target, stem)}, shown);
    } else if (!is_excluded(source, shown)) {
      plan_.warnings.push_back({.severity = Severity::Warning,
                                .path = source,
                                .message = "left as source: its path is not a module's name"});
    }
  }

  void warn_of_saved_ir(const std::string& file, llvm::StringRef path_in_package) {
    const bool writes_ir = is_saved_ir(text_suffix(options_.product));
    if (writes_ir || is_excluded(file, path_in_package) || !is_own_text(file)) return;
    plan_.warnings.push_back(
        {.severity = Severity::Warning,
         .path = file,
         .message = "left as data: saved IR is compiled only as an input of its own"});
  }

  void add_module(Unit unit, llvm::StringRef path_in_package) {
    if (is_excluded(unit.source, path_in_package)) {
      plan_.excluded_stems.push_back(std::move(unit.output_stem));
    } else {
      unit.import_roots = {own_import_root(unit)};
      llvm::append_range(unit.import_roots, options_.import_roots);
      plan_.units.push_back(std::move(unit));
    }
  }

  /// A pattern may match the path as it was given, or any run of components from the package down.
  bool is_excluded(llvm::StringRef source, llvm::StringRef path_in_package) const {
    for (llvm::StringRef head = path_in_package; !head.empty(); head = path::parent_path(head)) {
      if (matches_pattern(source)) return true;
      for (llvm::StringRef tail = head; !tail.empty(); tail = tail.split('/').second) {
        if (matches_pattern(tail)) return true;
      }
      source = path::parent_path(source);
    }
    return false;
  }

  bool matches_pattern(llvm::StringRef text) const {
    return llvm::any_of(excludes_, [&](const llvm::GlobPattern& glob) { return glob.match(text); });
  }

  llvm::Error check_distinct_outputs() const {
    llvm::StringMap<llvm::StringRef> sources;
    for (const Unit& unit : llvm::concat<const Unit>(plan_.units, plan_.headers)) {
      const auto [entry, is_new] = sources.try_emplace(unit.output_stem, unit.source);
      if (is_new) continue;
      return failure("'" + entry->second + "' and '" + unit.source + "' would both be built as '" +
                     unit.output_stem + "'");
    }
    return llvm::Error::success();
  }

  void warn_of_hidden_bytecode() {
    for (const Unit& unit : plan_.units) {
      if (!fs::exists(unit.output_stem + ".py")) continue;
      plan_.warnings.push_back({.severity = Severity::Warning,
                                .path = unit.output_stem + ".py",
                                .message = "Python will import this, and not the .pyc beside it"});
    }
  }

  const Options& options_;
  std::vector<llvm::GlobPattern> excludes_;
  Plan plan_;
};

}  // namespace

std::string own_import_root(const Unit& unit) {
  const std::string source = absolute_path(unit.source);
  const bool is_package = path::filename(source) == "__init__.py";
  llvm::StringRef root = path::parent_path(source);
  for (auto levels = llvm::count(unit.name, '.') + (is_package ? 1 : 0); levels > 0; --levels) {
    root = path::parent_path(root);
  }
  return root.empty() ? "/" : root.str();
}

llvm::Expected<Plan> make_plan(const Options& options) { return Planner(options).run(); }

}  // namespace py2cpp::driver
