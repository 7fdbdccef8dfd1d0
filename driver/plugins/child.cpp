// The end of a plugin is told from its process, and not from its pipe, which a child of its own may
// keep open. It leads a process group, so that such children are killed with it.
#include "driver/plugins/child.h"

#include <fcntl.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/interruption.h"
#include "ir/reading.h"

namespace py2cpp::driver::protocol {
namespace {

/// The compiler's own, with py2cpp.plugin on the path.
std::vector<std::string> plugin_environment() {
  std::string path = llvm::sys::Process::GetEnv("PYTHONPATH").value_or("");
  path += (path.empty() ? "" : ":") + join_path(share_folder(), "python");
  std::vector<std::string> variables = {"PY2CPP_PLUGIN=1", "PYTHONPATH=" + path};
  for (char** each = environ; *each; ++each) {
    const llvm::StringRef name = llvm::StringRef(*each).split('=').first;
    if (name != "PY2CPP_PLUGIN" && name != "PYTHONPATH") variables.emplace_back(*each);
  }
  return variables;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  llvm::transform(strings, pointers.begin(), [](std::string& each) { return each.data(); });
  return pointers;
}

}  // namespace

void Child::Descriptor::close() {
  if (number >= 0) ::close(std::exchange(number, -1));
}

llvm::Error Child::Pipe::open() {
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  read_end.number = ends[0];
  write_end.number = ends[1];
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<Child>> Child::start(Command command,
                                                    std::chrono::seconds time_limit) {
  std::unique_ptr<Child> child(new Child(time_limit));
  if (auto error = child->input_.open()) return error;
  if (auto error = child->output_.open()) return error;
  if (auto error = child->spawn(command)) return error;
  child->output_.write_end.close();
  ::fcntl(child->input_.write_end.number, F_SETFL, O_NONBLOCK);
  ::fcntl(child->output_.read_end.number, F_SETFL, O_NONBLOCK);
  return child;
}

llvm::Error Child::spawn(Command& command) {
  std::vector<std::string> environment = plugin_environment();
  const auto unhurried = put_off_interruption();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input_.read_end.number, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output_.write_end.number, STDOUT_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, working_folder().c_str());
  // A mere group would be in the terminal's background, where writing to it may stop a process.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const int code =
      posix_spawn(&id_, command.words[0].c_str(), &actions, &attributes,
                  null_terminated(command.words).data(), null_terminated(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);

  if (code != 0) {
    id_ = 0;
    return llvm::createFileError(command.words[0], std::error_code(code, std::generic_category()));
  }
  adopt_process_group(id_);
  return llvm::Error::success();
}

Child::~Child() {
  if (id_ != 0) kill_process_group(id_);
}

llvm::Error Child::take_turn(llvm::function_ref<llvm::Error()> exchange) {
  deadline_ = Clock::now() + time_left_;
  llvm::Error error = exchange();
  time_left_ = deadline_ - Clock::now();
  return error;
}

llvm::Error Child::write_line(std::string line) {
  line += '\n';
  for (llvm::StringRef unsent = line; !unsent.empty() && !end_; transfer(unsent)) {
    if (auto error = check_limits()) return error;
  }
  return llvm::Error::success();
}

llvm::Expected<std::optional<std::string>> Child::read_line() {
  size_t searched = 0;
  while (true) {
    if (auto error = check_limits()) return error;
    const llvm::StringRef unread = llvm::StringRef(received_).substr(consumed_);
    const size_t length = unread.find('\n', searched);
    if (length == llvm::StringRef::npos && !is_drained_) {
      searched = unread.size();
      llvm::StringRef nothing;
      transfer(nothing);
      continue;
    }
    if (unread.empty()) return std::nullopt;
    const llvm::StringRef line = unread.take_front(length);
    consumed_ += std::min(line.size() + 1, unread.size());
    searched = 0;
    if (!line.trim().empty()) return line.str();
  }
}

llvm::Error Child::check_limits() const {
  if (received_.size() - consumed_ > ir::limits::input_bytes)
    return failure(llvm::formatv("wrote more than {0} MiB at once", ir::limits::input_bytes >> 20));
  if (Clock::now() < deadline_) return llvm::Error::success();
  return failure(llvm::formatv("timed out after {0} s; --plugin-timeout gives it longer",
                               time_limit_.count()));
}

void Child::transfer(llvm::StringRef& unsent) {
  // Before the read, so that nothing which it wrote just before its end is missed.
  notice_end();
  pollfd pipes[] = {{output_.read_end.number, POLLIN, 0},
                    {unsent.empty() ? -1 : input_.write_end.number, POLLOUT, 0}};
  const bool is_ending = output_.read_end.number < 0;
  if (!end_) ::poll(pipes, std::size(pipes), /*milliseconds=*/is_ending ? 2 : 50);
  if (pipes[1].revents != 0) {
    const ssize_t count = ::write(pipes[1].fd, unsent.data(), unsent.size());
    if (count > 0) unsent = unsent.drop_front(count);
  }
  is_drained_ = !receive() && end_;
}

bool Child::receive() {
  if (output_.read_end.number < 0) return false;
  char buffer[1 << 16];
  const ssize_t count = ::read(output_.read_end.number, buffer, sizeof buffer);
  if (count == 0) output_.read_end.close();
  if (count <= 0) return false;
  received_.erase(0, std::exchange(consumed_, 0));
  received_.append(buffer, count);
  return true;
}

/// The process is not reaped yet, so that no other group can get its id.
void Child::notice_end() {
  siginfo_t status = {};
  if (end_ || ::waitid(P_PID, id_, &status, WEXITED | WNOHANG | WNOWAIT) != 0) return;
  if (status.si_pid == 0) return;
  end_ = {.is_by_signal = status.si_code != CLD_EXITED, .number = status.si_status};
  ::kill(-id_, SIGKILL);
}

bool Child::has_succeeded() const { return !end_->is_by_signal && end_->number == 0; }

std::string Child::describe_end() const {
  if (!end_->is_by_signal) return llvm::formatv("exited with status {0}", end_->number);
  return llvm::formatv("was killed by signal {0} ({1})", end_->number, strsignal(end_->number));
}

}  // namespace py2cpp::driver::protocol
