// A signal handler may do very little, so it wakes a thread that does the rest.
#include "driver/interruption.h"

#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <set>
#include <thread>

#include "driver/diagnostics.h"

namespace py2cpp::driver {
namespace {

struct TemporaryFolder {
  std::string path;
  std::optional<std::string> former_setting;
};

// Never destroyed: the thread may outlive main().
TemporaryFolder& temporary_folder = *new TemporaryFolder;
std::shared_mutex& critical_sections = *new std::shared_mutex;
std::set<pid_t>& group_leaders = *new std::set<pid_t>;
std::mutex& group_leaders_mutex = *new std::mutex;
std::atomic<int> received_signal = 0;
sem_t signal_arrived;

/// Other threads and children may still be adding files.
void remove_temporary_folder() {
  constexpr int attempts = 10;
  for (int i = 0; i < attempts && llvm::sys::fs::exists(temporary_folder.path); ++i) {
    std::ignore = llvm::sys::fs::remove_directories(temporary_folder.path);
  }
}

void kill_and_reap(pid_t leader) {
  kill(-leader, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, waitpid, leader, nullptr, 0);
}

/// The locks are kept, as the process is about to end.
void clean_up() {
  critical_sections.lock();
  group_leaders_mutex.lock();
  for (const pid_t leader : group_leaders) kill_and_reap(leader);
  remove_temporary_folder();
}

void note_signal(int number) {
  received_signal = number;
  sem_post(&signal_arrived);
}

void stop_at_signal() {
  while (received_signal == 0) sem_wait(&signal_arrived);
  clean_up();
  erase_status_line();
  std::signal(received_signal, SIG_DFL);
  std::raise(received_signal);
}

/// This is how Clang reports a full disk.
void stop_at_fatal_error(void* /*unused*/, const char* reason, bool /*is_crash*/) {
  report(failure(reason));
  clean_up();
  _exit(1);
}

}  // namespace

std::vector<int> stopping_signals() {
  std::vector<int> signals = {SIGHUP, SIGINT, SIGTERM};
  std::erase_if(signals, [](int number) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    return action.sa_handler == SIG_IGN;
  });
  return signals;
}

llvm::Error enter_temporary_folder(const std::vector<int>& signals) {
  const auto unhurried = put_off_interruption();
  sem_init(&signal_arrived, /*pshared=*/0, /*value=*/0);
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    std::signal(number, llvm::is_contained(signals, number) ? note_signal : SIG_IGN);
  }
  std::signal(SIGXFSZ, [](int) {});  // The write fails, and is reported as any other.
  std::thread(stop_at_signal).detach();
  llvm::install_fatal_error_handler(stop_at_fatal_error);

  llvm::SmallString<128> path;
  if (const std::error_code code = llvm::sys::fs::createUniqueDirectory("py2cpp", path)) {
    return failure("cannot make a temporary folder: " + code.message() + "; set TMPDIR");
  }
  std::ignore = llvm::sys::fs::make_absolute(path);
  temporary_folder = {std::string(path), llvm::sys::Process::GetEnv("TMPDIR")};
  setenv("TMPDIR", path.c_str(), /*replace=*/1);
  return llvm::Error::success();
}

void leave_temporary_folder(bool keep) {
  const auto unhurried = put_off_interruption();
  if (temporary_folder.path.empty()) return;
  if (!keep) remove_temporary_folder();
  const std::optional<std::string>& former = temporary_folder.former_setting;
  former ? setenv("TMPDIR", former->c_str(), /*replace=*/1) : unsetenv("TMPDIR");
  temporary_folder.path.clear();
}

std::shared_lock<std::shared_mutex> put_off_interruption() {
  while (received_signal != 0) pause();
  return std::shared_lock(critical_sections);
}

void adopt_process_group(pid_t leader) {
  const std::lock_guard lock(group_leaders_mutex);
  group_leaders.insert(leader);
}

void kill_process_group(pid_t leader) {
  const std::lock_guard lock(group_leaders_mutex);
  group_leaders.erase(leader);
  kill_and_reap(leader);
}

}  // namespace py2cpp::driver
