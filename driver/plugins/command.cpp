// LLVM's and Boost's splitters both drop empty words, and let a backslash act within single quotes.
#include "driver/plugins/command.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include "driver/diagnostics.h"
#include "driver/files.h"

namespace py2cpp::driver::protocol {
namespace {

/// Takes one word off the front of the text.
llvm::Expected<std::string> take_word(llvm::StringRef& text) {
  std::string word;
  char quote = 0;
  for (; !text.empty() && (quote || !llvm::isSpace(text.front())); text = text.drop_front()) {
    const char character = text.front();
    const bool escapes = character == '\\' && text.size() > 1 && quote != '\'' &&
                         (!quote || llvm::StringRef("\"\\$`").contains(text[1]));
    if (escapes) {
      text = text.drop_front();
      word += text.front();
    } else if (quote ? character == quote : character == '\'' || character == '"') {
      quote = quote ? 0 : character;
    } else {
      word += character;
    }
  }
  if (quote) return failure("a quote is not closed");
  return word;
}

llvm::Expected<std::string> find_plugin_program(const std::string& name) {
  if (llvm::StringRef(name).contains('/')) return resolve_path(name);
  if (const llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(name))
    return absolute_path(*found);
  const bool is_here = llvm::sys::fs::is_regular_file(resolve_path(name));
  return failure("there is no '" + name + "' on PATH" +
                 (is_here ? "; write './" + name + "', or name its interpreter first" : ""));
}

}  // namespace

llvm::Expected<std::vector<std::string>> split_command(llvm::StringRef text) {
  std::vector<std::string> words;
  while (!(text = text.ltrim()).empty()) {
    if (auto error = take_word(text).moveInto(words.emplace_back())) return error;
  }
  return words;
}

std::string working_folder() {
  return absolute_path(llvm::sys::Process::GetEnv("PY2CPP_PLUGIN_DIR").value_or("."));
}

std::string resolve_path(llvm::StringRef path) {
  llvm::SmallString<128> absolute(path);
  llvm::sys::fs::make_absolute(working_folder(), absolute);
  return std::string(absolute);
}

llvm::Expected<Command> Command::parse(llvm::StringRef text) {
  Command command;
  if (auto error = split_command(text).moveInto(command.words)) return error;
  if (command.words.empty() || command.words[0].empty()) return failure("the command is empty");
  if (auto error = find_plugin_program(command.words[0]).moveInto(command.words[0])) return error;
  return command;
}

std::vector<std::string> Command::files() const {
  std::vector<std::string> paths;
  for (const llvm::StringRef word : words) {
    std::string path = resolve_path(word.starts_with('-') ? word.split('=').second : word);
    if (llvm::sys::fs::is_regular_file(path)) paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace py2cpp::driver::protocol
