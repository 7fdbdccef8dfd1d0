// Prints diagnostics in the form that editors know from C compilers.
#include "driver/diagnostics.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/WithColor.h>

#include <llvm/Support/Process.h>
#include <algorithm>
#include <mutex>

namespace py2cpp::driver {
namespace {

constexpr int tab_width = 8;

std::string location(const Diagnostic& diagnostic) {
  std::string text = diagnostic.path;
  if (diagnostic.line == 0) return text;
  text += ":" + std::to_string(diagnostic.line);
  if (diagnostic.column > 0) text += ":" + std::to_string(diagnostic.column);
  return text;
}

/// A source line as a terminal shows it.
struct DisplayedLine {
  std::string text;
  std::vector<int> starts = {0};  ///< Where each code point begins on screen, then the line's end.

  int start_of(int column) const {
    return starts[std::min(static_cast<size_t>(std::max(column - 1, 0)), starts.size() - 1)];
  }
};

DisplayedLine display(llvm::StringRef line) {
  DisplayedLine shown;
  while (!line.empty()) {
    const llvm::StringRef character = line.take_front(llvm::getNumBytesForUTF8(line.front()));
    line = line.drop_front(character.size());
    int width = llvm::sys::unicode::columnWidthUTF8(character);
    if (width >= 0) {
      shown.text += character;
    } else {  // Control characters would act on the terminal.
      width = character == "\t" ? tab_width - (shown.starts.back() % tab_width) : 1;
      shown.text.append(width, ' ');
    }
    shown.starts.push_back(shown.starts.back() + width);
  }
  return shown;
}

void print_excerpt(const Diagnostic& diagnostic, llvm::raw_ostream& out) {
  const DisplayedLine line = display(llvm::StringRef(diagnostic.excerpt).split('\n').first.rtrim());
  const std::string gutter = llvm::formatv("{0,5}", diagnostic.line);
  out << gutter << " | " << line.text << "\n";
  if (diagnostic.column == 0) return;

  const int start = line.start_of(diagnostic.column);
  const int tildes = std::max(line.start_of(diagnostic.end_column) - start - 1, 0);
  out.indent(gutter.size()) << " | ";
  llvm::WithColor(out.indent(start), llvm::raw_ostream::GREEN, /*Bold=*/true)
      << '^' << std::string(tildes, '~');
  out << "\n";
}

std::mutex terminal_mutex;
bool has_status_line = false;

/// Gives the thread standard error to itself, at the start of an empty line.
std::unique_lock<std::mutex> claim_terminal() {
  std::unique_lock lock(terminal_mutex);
  if (std::exchange(has_status_line, false)) llvm::errs() << "\r\x1b[K";
  return lock;
}

}  // namespace

char AlreadyReported::ID = 0;

llvm::Error explain(llvm::Error error, const llvm::Twine& context) {
  if (!error) return error;
  return failure(context + ":\n" + llvm::toString(std::move(error)));
}

void choose_colours() {
  if (llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty()) return;
  llvm::WithColor::setAutoDetectFunction([](const llvm::raw_ostream&) { return false; });
}

void print(const Diagnostic& diagnostic, llvm::raw_ostream& out) {
  const auto terminal = claim_terminal();
  if (diagnostic.severity == Severity::Error) {
    llvm::WithColor::error(out, location(diagnostic));
  } else if (diagnostic.severity == Severity::Warning) {
    llvm::WithColor::warning(out, location(diagnostic));
  } else {
    llvm::WithColor::note(out, location(diagnostic));
  }
  out << diagnostic.message << "\n";
  if (!diagnostic.excerpt.empty()) print_excerpt(diagnostic, out);
}

void report(llvm::Error error) {
  llvm::StringSet<> seen;
  llvm::handleAllErrors(
      std::move(error), [](const AlreadyReported&) {},
      [&](const llvm::ErrorInfoBase& info) {
        const std::string message = llvm::StringRef(info.message()).rtrim().str();
        if (!seen.insert(message).second) return;
        const auto terminal = claim_terminal();
        llvm::WithColor::error(llvm::errs(), "py2cpp") << message << "\n";
      });
}

void warn(const llvm::Twine& message) {
  const auto terminal = claim_terminal();
  llvm::WithColor::warning(llvm::errs(), "py2cpp") << message << "\n";
}

void print_line(const llvm::Twine& line) {
  const auto terminal = claim_terminal();
  llvm::errs() << (line + "\n").str();
}

void show_status_line(const std::string& text) {
  const std::lock_guard lock(terminal_mutex);
  has_status_line = true;
  // With wrapping off, a long text stays on the one line that can be erased.
  llvm::errs() << "\r\x1b[K\x1b[?7l" + text + "\x1b[?7h";
}

void erase_status_line() { claim_terminal(); }

Step::Step(bool verbose, const llvm::Twine& description)
    : verbose_(verbose), description_(description.str()) {}

Step::~Step() {
  if (!verbose_) return;
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  print_line(llvm::formatv("[{0,6:f2} s] {1}", elapsed.count(), description_));
}

}  // namespace py2cpp::driver
