// The process's temporary folder, and stopping at a signal with no file left half made.
#pragma once

#include <llvm/Support/Error.h>
#include <sys/types.h>

#include <mutex>
#include <shared_mutex>
#include <string>
#include <vector>

namespace py2cpp::driver {

/// The signals that ask this process to stop, less those that it was started ignoring. It has to be
/// called before LLVM installs its handlers.
std::vector<int> stopping_signals();

/// Makes a private folder, and points TMPDIR at it for this process and its children. The folder
/// goes at exit, at one of these signals, or at a fatal error in LLVM.
llvm::Error enter_temporary_folder(const std::vector<int>& signals);

/// Puts TMPDIR back. The folder is removed unless something in it is still wanted.
void leave_temporary_folder(bool keep = false);

/// While this is held, a signal waits. After a signal, it never returns.
std::shared_lock<std::shared_mutex> put_off_interruption();

/// Has the process group that this child leads killed if the compiler is stopped, since the
/// terminal's signals do not reach it. Interruption must be put off from before the child starts.
void adopt_process_group(pid_t leader);

/// Kills such a group now, and reaps its leader.
void kill_process_group(pid_t leader);

}  // namespace py2cpp::driver
