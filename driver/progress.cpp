// Draws the progress bar, or writes the lines that stand for it in a log.
#include "driver/progress.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>

#include "driver/diagnostics.h"

namespace py2cpp::driver {
namespace {

bool can_redraw_lines() {
  return llvm::errs().is_displayed() && llvm::sys::Process::GetEnv("TERM") != "dumb";
}

}  // namespace

Progress::Progress(const Options& options, size_t module_count)
    : has_terminal_(!options.quiet && !options.verbose && can_redraw_lines()),
      has_bar_(has_terminal_ && module_count > 1),
      has_lines_(!options.quiet && !has_terminal_ && module_count > 1) {}

Progress::~Progress() { erase_status_line(); }

void Progress::begin_stage(std::string verb, size_t total, bool logged) {
  const std::lock_guard lock(mutex_);
  verb_ = std::move(verb);
  done_ = 0;
  total_ = total;
  logged_ = logged;
  erase_status_line();
}

void Progress::start(llvm::StringRef module) {
  const std::lock_guard lock(mutex_);
  latest_ = module;
  if (has_bar_) draw();
}

void Progress::finish(llvm::StringRef module) {
  const std::lock_guard lock(mutex_);
  ++done_;
  if (has_bar_) draw();
  if (has_lines_ && logged_) print_line(llvm::formatv("[{0}/{1}] {2}", done_, total_, module));
}

void Progress::announce(const llvm::Twine& step) {
  if (has_terminal_) show_status_line(step.str());
  if (has_lines_) print_line(step);
}

void Progress::draw() const {
  constexpr size_t width = 24;
  const size_t filled = width * done_ / total_;
  show_status_line(llvm::formatv("{0} [{1}{2}] {3}/{4} {5}", verb_, std::string(filled, '#'),
                                 std::string(width - filled, '.'), done_, total_, latest_));
}

}  // namespace py2cpp::driver
