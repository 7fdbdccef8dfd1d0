// JSON-RPC 2.0 with a plugin, one message to a line. Errors read on from the plugin's name.
#pragma once

#include <llvm/Support/JSON.h>

#include "driver/plugins/child.h"

namespace py2cpp::driver::protocol {

/// Why a plugin's request gets no result.
class Refusal : public llvm::ErrorInfo<Refusal> {
 public:
  enum Code : int16_t { NoSuchMethod = -32601, InvalidParameters = -32602 };
  static char ID;

  Refusal(Code code, const llvm::Twine& reason) : code(code), reason(reason.str()) {}
  void log(llvm::raw_ostream& out) const override { out << reason; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  Code code;
  std::string reason;
};

using Answer = llvm::Expected<llvm::json::Value>;

/// Serves a plugin's request. A Refusal goes to the plugin; any other error ends the call.
using Server = llvm::function_ref<Answer(llvm::StringRef method, const llvm::json::Value& params)>;

class Connection {
 public:
  explicit Connection(std::unique_ptr<Child> child) : child_(std::move(child)) {}

  /// Sends a request, and serves those of the plugin until it answers.
  Answer call(llvm::StringRef method, llvm::json::Object params, Server server);

  /// Ends the plugin's input, at which it has to exit with status 0.
  llvm::Error close();

 private:
  llvm::Error send(llvm::json::Object message);
  llvm::Expected<llvm::json::Object> receive(llvm::StringRef awaited);
  llvm::Error serve(const llvm::json::Object& request, Server server);

  std::unique_ptr<Child> child_;
  int64_t last_id_ = 0;
};

/// Reads a value by its `fromJSON`. An error says where in the value, which is `name`, it is wrong.
template <typename T>
llvm::Expected<T> decode(const llvm::json::Value& value, llvm::StringRef name) {
  T result;
  llvm::json::Path::Root root(name);
  if (!fromJSON(value, result, root)) return root.getError();
  return result;
}

}  // namespace py2cpp::driver::protocol
