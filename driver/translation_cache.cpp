// An entry is named after the module and the settings. Inside, it has the text, the diagnostics,
// and the state of every file that was looked at for types, or that a plugin depends on.
#include "driver/translation_cache.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include "driver/files.h"
#include "driver/passes.h"
#include "driver/plugins/plugins.h"

namespace py2cpp::driver {
namespace {

namespace json = llvm::json;

/// Empty for a file that cannot be read.
std::string state_of(const std::string& path) {
  const std::optional<std::string> content = llvm::expectedToOptional(read_file(path));
  return content ? digest(*content) : "";
}

std::string entry_name(const Unit& unit, const Interpreter& interpreter, const Options& options) {
  const std::string settings =
      llvm::formatv("{0} {1} {2} {3} {4} {5}", text_suffix(options.product),
                    options.stops_at_frontend, options.strict, options.debug_info,
                    options.verify_ir, llvm::join(options.disabled_passes, " "));
  std::vector<std::string> parts = {
      compiler_stamp(), interpreter.build,          settings,
      unit.name,        absolute_path(unit.source), state_of(unit.source)};
  if (options.stops_at_frontend) parts.emplace_back("frontend");
  if (options.product == Product::Bytecode) parts.push_back(absolute_path(unit.output_stem));
  for (const std::string& root : unit.import_roots) parts.push_back(absolute_path(root));
  for (const auto& [name, stub] : unit.stubs) parts.insert(parts.end(), {name, stub});
  parts.push_back(plugins_key(options));
  return digest(parts) + ".translation";
}

/// One line of JSON, then the text. Paths need not be UTF-8, so they are in hexadecimal.
std::string serialise(const Translation& translation) {
  json::Array files;
  for (const std::string& path : translation.consulted_files) {
    files.push_back(json::Array{llvm::toHex(path), state_of(path)});
  }
  json::Array diagnostics;
  for (const Diagnostic& each : translation.diagnostics) {
    diagnostics.push_back(
        json::Array{static_cast<int>(each.severity), each.line, llvm::toHex(each.message)});
  }
  const json::Value header = json::Array{std::move(files), std::move(diagnostics)};
  return llvm::formatv("{0}\n", header).str() + translation.text;
}

/// Nothing if a file has changed. The cache vouches for the entry's form.
std::optional<Translation> restore(llvm::StringRef entry, const Unit& unit) {
  const auto [line, text] = entry.split('\n');
  const json::Value header = llvm::cantFail(json::parse(line));
  const auto part = [](const json::Value& array, size_t index) -> const json::Value& {
    return (*array.getAsArray())[index];
  };
  const auto text_of = [](const json::Value& value) { return value.getAsString().value_or(""); };
  const auto int_of = [](const json::Value& value) -> int {
    return value.getAsInteger().value_or(0);
  };
  Translation translation{.text = text.str()};
  for (const json::Value& file : *part(header, 0).getAsArray()) {
    translation.consulted_files.push_back(llvm::fromHex(text_of(part(file, 0))));
    if (state_of(translation.consulted_files.back()) != text_of(part(file, 1))) return std::nullopt;
  }
  for (const json::Value& each : *part(header, 1).getAsArray()) {
    translation.diagnostics.push_back({static_cast<Severity>(int_of(part(each, 0))), unit.source,
                                       int_of(part(each, 1)),
                                       llvm::fromHex(text_of(part(each, 2)))});
  }
  return translation;
}

}  // namespace

Translation translate_through(Cache& cache, const Unit& unit, const Interpreter& interpreter,
                              const Options& options) {
  if (!options.report_path.empty() || shows_passes(options))
    return translate(unit, interpreter, options);
  const std::string name = entry_name(unit, interpreter, options);
  if (const std::optional<std::string> entry = cache.read(name)) {
    if (std::optional<Translation> translation = restore(*entry, unit)) return *translation;
  }
  Translation translation = translate(unit, interpreter, options);
  if (translation.has_failed() || !translation.is_cacheable) return translation;
  // The source, or a plugin, may have been edited meanwhile.
  if (name == entry_name(unit, interpreter, options)) cache.write(name, serialise(translation));
  return translation;
}

}  // namespace py2cpp::driver
