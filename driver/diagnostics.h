// Everything that the compiler says on standard error: errors, warnings and the steps of -v.
#pragma once

#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>

#include <chrono>
#include <cstdint>
#include <string>

namespace py2cpp::driver {

enum class Severity : uint8_t { Note, Warning, Error };

/// A message about a source file. Lines and columns count from 1, and are 0 when unknown.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string path;
  int line = 0;
  std::string message;
  int column = 0;       ///< In code points.
  int end_column = 0;   ///< Past the last one to underline.
  std::string excerpt;  ///< The line's text, to show with a caret.
};

/// An error that stands for diagnostics which have been printed already.
class AlreadyReported : public llvm::ErrorInfo<AlreadyReported> {
 public:
  static char ID;

  void log(llvm::raw_ostream& out) const override { out << "compilation failed"; }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }
};

inline llvm::Error failure(const llvm::Twine& message) { return llvm::createStringError(message); }

/// Puts a line of context before the message of an error, if there is one.
llvm::Error explain(llvm::Error error, const llvm::Twine& context);

/// Turns colours off if NO_COLOR asks for that.
void choose_colours();

void print(const Diagnostic& diagnostic, llvm::raw_ostream& out);

/// Prints the error, or each different one in a list, on standard error.
void report(llvm::Error error);

void warn(const llvm::Twine& message);
void print_line(const llvm::Twine& line);

/// Replaces the terminal's last line. Any other message erases it first.
void show_status_line(const std::string& text);
void erase_status_line();

/// Under -v, prints what was done and how long it took when it goes out of scope.
class Step {
 public:
  Step(bool verbose, const llvm::Twine& description);
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  ~Step();

 private:
  bool verbose_;
  std::string description_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace py2cpp::driver
