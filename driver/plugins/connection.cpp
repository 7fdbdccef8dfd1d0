// Only one side speaks at a time, so no message has to be queued.
#include "driver/plugins/connection.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include "driver/diagnostics.h"
#include "ir/json.h"

namespace py2cpp::driver::protocol {
namespace {

namespace json = llvm::json;

/// The start of a line, safe to show.
std::string excerpt_of(llvm::StringRef line) {
  constexpr size_t length = 60;
  std::string text;
  for (const char each : line.take_front(length)) text += llvm::isPrint(each) ? each : '?';
  return "`" + text + (line.size() > length ? "...`" : "`");
}

bool is_message(const json::Object& message) {
  if (message.getString("jsonrpc") != "2.0") return false;
  if (message.get("method")) return message.getString("method").has_value();
  return message.get("id") && !message.get("result") != !message.get("error");
}

std::string describe_rpc_error(const json::Value& error) {
  const json::Object* fields = error.getAsObject();
  if (const auto message = fields ? fields->getString("message") : std::nullopt)
    return message->str();
  return excerpt_of(llvm::formatv("{0}", error).str());
}

}  // namespace

char Refusal::ID = 0;

Answer Connection::call(llvm::StringRef method, json::Object params, Server server) {
  const int64_t id = ++last_id_;
  json::Object message;
  llvm::Error error = child_->take_turn([&]() -> llvm::Error {
    if (auto error =
            send(json::Object{{"id", id}, {"method", method}, {"params", std::move(params)}}))
      return error;
    while (true) {
      if (auto error = receive(method).moveInto(message)) return error;
      if (!message.get("method")) return llvm::Error::success();
      if (auto error = serve(message, server)) return error;
    }
  });
  if (error) return error;
  if (const json::Value* problem = message.get("error"))
    return failure("failed in '" + method + "': " + describe_rpc_error(*problem));
  if (message.getInteger("id") != id) return failure("answered '" + method + "' with a wrong id");
  return std::move(message["result"]);
}

llvm::Error Connection::close() {
  child_->close_input();
  return child_->take_turn([&]() -> llvm::Error {
    llvm::Expected<std::optional<std::string>> line = child_->read_line();
    if (!line) return line.takeError();
    if (*line) return failure("wrote more after its last answer: " + excerpt_of(**line));
    return child_->has_succeeded() ? llvm::Error::success() : failure(child_->describe_end());
  });
}

llvm::Error Connection::send(json::Object message) {
  message["jsonrpc"] = "2.0";
  return child_->write_line(llvm::formatv("{0}", json::Value(std::move(message))));
}

llvm::Expected<json::Object> Connection::receive(llvm::StringRef awaited) {
  std::optional<std::string> line;
  if (auto error = child_->read_line().moveInto(line)) return error;
  if (!line) return failure(child_->describe_end() + " before it answered '" + awaited + "'");

  llvm::Expected<json::Value> value = ir::parse_limited_json(*line);
  if (!value) {
    return failure("wrote bad JSON, " + excerpt_of(*line) + ": " +
                   llvm::toString(value.takeError()));
  }
  json::Object* message = value->getAsObject();
  if (message && is_message(*message)) return std::move(*message);
  return failure("wrote JSON that is no JSON-RPC 2.0 message: " + excerpt_of(*line));
}

llvm::Error Connection::serve(const json::Object& request, Server server) {
  const llvm::StringRef method = *request.getString("method");
  const json::Value* id = request.get("id");
  const json::Value* params = request.get("params");
  const json::Value no_params = json::Object();
  Answer answer = server(method, params ? *params : no_params);
  if (answer) {
    return id ? send(json::Object{{"id", *id}, {"result", std::move(*answer)}})
              : llvm::Error::success();
  }
  return llvm::handleErrors(answer.takeError(), [&](const Refusal& refusal) {
    // A notification gets no answer, so its sender would never learn of the mistake.
    if (!id) return failure("sent a bad notification: " + refusal.reason);
    json::Object error{{"code", static_cast<int>(refusal.code)}, {"message", refusal.reason}};
    return send(json::Object{{"id", *id}, {"error", std::move(error)}});
  });
}

}  // namespace py2cpp::driver::protocol
