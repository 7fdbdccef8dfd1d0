// Measures JSON before LLVM parses it, since that recurses and allocates without limit.
#include "ir/json.h"
#include "ir/reading.h"
#include "llvm/Support/FormatVariadic.h"

namespace py2cpp::ir {
namespace {

/// The place of the quote that closes the string, or one past the end of the text.
size_t end_of_string(llvm::StringRef text, size_t opening) {
  size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at;
}

llvm::Error check_json_limits(llvm::StringRef text) {
  int depth = 0;
  size_t objects = 0;
  size_t values = 1;  // Each but the root follows a comma or an opening bracket.
  for (size_t at = 0; at < text.size(); ++at) {
    auto refuse = [&](size_t limit, llvm::StringRef what) {
      return llvm::createStringError(llvm::formatv("{0}: the JSON is past the limit of {1} {2}",
                                                   line_and_column(text, at), limit, what));
    };
    const char next = text[at];
    if (next == '"') at = end_of_string(text, at);
    if (next == ']' || next == '}') --depth;
    if ((next == '[' || next == '{') && ++depth > limits::json_depth) {
      return refuse(limits::json_depth, "levels of nesting");
    }
    if (next == '{' && ++objects > limits::json_objects) {
      return refuse(limits::json_objects, "objects");
    }
    if ((next == ',' || next == '[' || next == '{') && ++values > limits::json_values) {
      return refuse(limits::json_values, "values");
    }
  }
  return llvm::Error::success();
}

/// LLVM's message is "[LINE:COLUMN, byte=OFFSET]: TEXT".
llvm::Error reworded(llvm::Error error) {
  const std::string message = toString(std::move(error));
  const auto [place, text] = llvm::StringRef(message).drop_front().split("]: ");
  return llvm::createStringError(place.split(',').first + ": this is not JSON: " + text);
}

}  // namespace

llvm::Expected<llvm::json::Value> parse_limited_json(llvm::StringRef text) {
  if (llvm::Error error = checked_input(text).moveInto(text)) return error;
  if (llvm::Error error = check_json_limits(text)) return error;
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  if (!value) return reworded(value.takeError());
  return value;
}

}  // namespace py2cpp::ir
