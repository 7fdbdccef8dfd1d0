// A plugin's process, with which lines are exchanged. Nothing that it does can block the compiler
// past a deadline, or outlive this object.
#pragma once

#include <llvm/Support/Error.h>
#include <sys/types.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "driver/plugins/command.h"

namespace py2cpp::driver::protocol {

class Child {
 public:
  /// `time_limit` is for all its turns together.
  static llvm::Expected<std::unique_ptr<Child>> start(Command command,
                                                      std::chrono::seconds time_limit);

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Kills the process and its group.
  ~Child();

  /// Runs the clock while `exchange` reads and writes.
  llvm::Error take_turn(llvm::function_ref<llvm::Error()> exchange);

  /// That the process has ended is no error here: reading finds it out.
  llvm::Error write_line(std::string line);
  /// Nothing once the process has ended, and all that it wrote has been read. Skips blank lines.
  llvm::Expected<std::optional<std::string>> read_line();
  void close_input() { input_.write_end.close(); }

  /// These two are for a process that has ended.
  bool has_succeeded() const;
  /// Such as "exited with status 3".
  std::string describe_end() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Descriptor {
    int number = -1;

    ~Descriptor() { close(); }
    void close();
  };

  struct Pipe {
    Descriptor read_end;
    Descriptor write_end;

    llvm::Error open();
  };

  struct End {
    bool is_by_signal;
    int number;  ///< The signal, or the exit status.
  };

  explicit Child(std::chrono::seconds time_limit)
      : time_limit_(time_limit), time_left_(time_limit) {}

  llvm::Error spawn(Command& command);
  llvm::Error check_limits() const;
  /// Waits a moment for either pipe, and moves what it can. Sent text is taken off `unsent`.
  void transfer(llvm::StringRef& unsent);
  bool receive();
  void notice_end();

  pid_t id_ = 0;
  /// The compiler keeps the read end open too, so that no write can raise SIGPIPE.
  Pipe input_;
  Pipe output_;
  std::string received_;
  size_t consumed_ = 0;  ///< How much of `received_` has been given out.
  std::optional<End> end_;
  bool is_drained_ = false;  ///< It has ended, and all that it wrote is in `received_`.
  std::chrono::seconds time_limit_;
  Clock::duration time_left_;
  Clock::time_point deadline_;
};

}  // namespace py2cpp::driver::protocol
