// Prints diagnostics in the form that editors know from C compilers.
#include "driver/diagnostics.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/WithColor.h>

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

}  // namespace

char AlreadyReported::ID = 0;

void print(const Diagnostic& diagnostic, llvm::raw_ostream& out) {
  if (diagnostic.severity == Severity::Error) {
    llvm::WithColor::error(out, location(diagnostic));
  } else {
    llvm::WithColor::warning(out, location(diagnostic));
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
        llvm::WithColor::error(llvm::errs(), "py2cpp") << message << "\n";
      });
}

Step::Step(bool verbose, const llvm::Twine& description)
    : verbose_(verbose), description_(description.str()) {}

Step::~Step() {
  if (!verbose_) return;
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  llvm::errs() << llvm::formatv("[{0,6:f2} s] {1}\n", elapsed.count(), description_).str();
}

}  // namespace py2cpp::driver
