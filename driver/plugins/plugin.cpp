// The messages of the protocol, and what each does.
#include "driver/plugins/plugin.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include "driver/files.h"
#include "driver/plugins/position.h"
#include "ir/json.h"

namespace py2cpp::driver::protocol {
namespace {

namespace json = llvm::json;

constexpr int protocol_version = 1;
constexpr size_t reported_count_limit = 100'000;
constexpr size_t reported_mebibytes_limit = 16;

/// A key that is left out or null leaves the target as it is.
template <typename T>
bool map_if_given(json::ObjectMapper& fields, llvm::StringLiteral key, T& target) {
  std::optional<T> given;
  if (!fields.map(key, given)) return false;
  if (given) target = std::move(*given);
  return true;
}

/// The result of `initialize`.
struct Greeting {
  int64_t protocol = 0;
  std::vector<std::string> positions;
  std::optional<std::string> name;
};

bool fromJSON(const json::Value& value, Greeting& greeting, json::Path path) {
  json::ObjectMapper fields(value, path);
  if (!fields || !fields.map("protocol", greeting.protocol)) return false;
  // Another version may have other fields.
  return greeting.protocol != protocol_version ||
         (fields.map("positions", greeting.positions) && fields.map("name", greeting.name));
}

/// The result of `run`, less the module.
struct Outcome {
  std::vector<std::string> dependencies;
  bool cacheable = true;
};

bool fromJSON(const json::Value& value, Outcome& outcome, json::Path path) {
  if (value.getAsNull()) return true;
  json::ObjectMapper fields(value, path);
  if (!fields) return false;
  // A misspelt key would lose a rewrite, or leave the cache stale, with no sign.
  for (const auto& [key, unused] : *value.getAsObject()) {
    if (llvm::is_contained({"module", "dependencies", "cacheable"}, key.str())) continue;
    path.field(key).report("unknown key");
    return false;
  }
  return map_if_given(fields, "dependencies", outcome.dependencies) &&
         map_if_given(fields, "cacheable", outcome.cacheable);
}

/// The parameters of `report`.
struct Report {
  Diagnostic diagnostic;
};

bool fromJSON(const json::Value& value, Report& report, json::Path path) {
  static const std::map<std::string, Severity> severities = {
      {"note", Severity::Note}, {"warning", Severity::Warning}, {"error", Severity::Error}};
  json::ObjectMapper fields(value, path);
  std::string severity;
  int64_t line = 0;
  if (!fields || !fields.map("severity", severity) ||
      !fields.map("message", report.diagnostic.message) || !map_if_given(fields, "line", line)) {
    return false;
  }
  if (!severities.contains(severity)) {
    path.field("severity").report("expected note, warning or error");
    return false;
  }
  if (line < 0 || !std::in_range<int>(line)) {
    path.field("line").report("expected a line number");
    return false;
  }
  report.diagnostic.severity = severities.at(severity);
  report.diagnostic.line = static_cast<int>(line);
  return true;
}

std::string as_utf8(const std::string& text) {
  return json::isUTF8(text) ? text : json::fixUTF8(text);
}

llvm::Error prefixed(const llvm::Twine& prefix, llvm::Error error) {
  return failure(prefix + ": " + llvm::toString(std::move(error)));
}

llvm::Error check_position(const std::string& position, llvm::ArrayRef<std::string> reached) {
  if (llvm::is_contained(reached, position)) return llvm::Error::success();
  if (!llvm::is_contained(all_positions(), position)) {
    return failure("asks for the unknown position '" + position + "'; the positions are " +
                   llvm::join(all_positions(), ", "));
  }
  return failure("runs at '" + position +
                 "', but no passes run with --emit=pyc or --stage frontend: only a plugin at "
                 "'frontend' can be used");
}

}  // namespace

llvm::Error Plugin::start(const Introduction& introduction, std::chrono::seconds time_limit) {
  llvm::Expected<Command> command = Command::parse(command_);
  if (!command) return prefixed("cannot start", command.takeError());
  llvm::append_range(findings_.files, command->files());
  llvm::Expected<std::unique_ptr<Child>> child = Child::start(std::move(*command), time_limit);
  if (!child) return prefixed("cannot start", child.takeError());
  connection_.emplace(std::move(*child));
  return shake_hands(introduction);
}

llvm::Error Plugin::shake_hands(const Introduction& introduction) {
  json::Object params{{"protocol", protocol_version},
                      {"compiler", PY2CPP_VERSION},
                      {"python", "3." + std::to_string(introduction.python_minor)},
                      {"module", as_utf8(introduction.module)},
                      {"source", as_utf8(absolute_path(introduction.source))},
                      {"positions", json::Array(introduction.positions)}};
  Answer answer = connection_->call(
      "initialize", std::move(params), [](llvm::StringRef method, const json::Value&) -> Answer {
        return failure("sent '" + method + "' before it answered 'initialize'");
      });
  if (!answer) return answer.takeError();
  llvm::Expected<Greeting> greeting = decode<Greeting>(*answer, "result");
  if (!greeting) return prefixed("gave a bad answer to 'initialize'", greeting.takeError());
  if (greeting->protocol != protocol_version) {
    return failure(llvm::formatv("speaks version {0} of the protocol, and py2cpp version {1}",
                                 greeting->protocol, protocol_version));
  }
  for (const std::string& position : greeting->positions) {
    if (auto error = check_position(position, introduction.positions)) return error;
  }
  positions_ = std::move(greeting->positions);
  label_ = greeting->name.value_or(label_);
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<ir::Module>> Plugin::run(llvm::StringRef position,
                                                        const Subject& subject) {
  Answer answer = connection_->call(
      "run", json::Object{{"position", position}},
      [&](llvm::StringRef method, const json::Value& params) {
        return method == "report" ? report(params) : answer_query(subject, method, params);
      });
  if (!answer) return answer.takeError();
  llvm::Expected<Outcome> outcome = decode<Outcome>(*answer, "result");
  if (!outcome) return prefixed("gave a bad answer to 'run'", outcome.takeError());
  findings_.is_cacheable &= outcome->cacheable;
  for (const std::string& path : outcome->dependencies)
    findings_.files.push_back(resolve_path(path));

  const json::Value* returned =
      answer->getAsNull() ? nullptr : answer->getAsObject()->get("module");
  if (!returned || returned->getAsNull()) return nullptr;
  llvm::Expected<std::unique_ptr<ir::Module>> module = ir::from_json(*returned);
  if (!module) return prefixed("returned invalid IR at '" + position + "'", module.takeError());
  return std::move(*module);
}

Answer Plugin::report(const json::Value& params) {
  llvm::Expected<Report> report = decode<Report>(params, "params");
  if (!report)
    return llvm::make_error<Refusal>(Refusal::InvalidParameters, toString(report.takeError()));
  report->diagnostic.message += " [" + label_ + "]";
  reported_bytes_ += report->diagnostic.message.size();
  if (++reported_count_ > reported_count_limit || reported_bytes_ > reported_mebibytes_limit
                                                                        << 20) {
    findings_.diagnostics.clear();  // They would bury the error.
    return failure(llvm::formatv("reported more than {0} diagnostics, or {1} MiB of them",
                                 reported_count_limit, reported_mebibytes_limit));
  }
  findings_.diagnostics.push_back(std::move(report->diagnostic));
  return nullptr;
}

}  // namespace py2cpp::driver::protocol
