// Runs a program with its output captured in scratch files, or in place of this one.
#include "driver/process.h"

#include <llvm/Support/Program.h>
#include <llvm/Support/Signals.h>
#include <unistd.h>

#include "driver/diagnostics.h"
#include "driver/files.h"

namespace py2cpp::driver {

llvm::Expected<std::string> run_program(llvm::ArrayRef<llvm::StringRef> command,
                                        llvm::StringRef input) {
  llvm::Expected<ScratchFile> given = ScratchFile::create("in");
  if (!given) return given.takeError();
  if (auto error = write_file(given->path(), input)) return error;
  llvm::Expected<ScratchFile> output = ScratchFile::create("out");
  if (!output) return output.takeError();
  llvm::Expected<ScratchFile> errors = ScratchFile::create("err");
  if (!errors) return errors.takeError();

  const std::optional<llvm::StringRef> redirects[] = {given->path(), output->path(),
                                                      errors->path()};
  std::string problem;
  const int status = llvm::sys::ExecuteAndWait(command[0], command, /*Env=*/std::nullopt, redirects,
                                               /*SecondsToWait=*/0, /*MemoryLimit=*/0, &problem);
  if (status == 0) return read_file(output->path());
  if (status < 0) return failure(problem);

  llvm::Expected<std::string> message = read_file(errors->path());
  if (!message) return message.takeError();
  return failure(message->empty() ? "exit status " + std::to_string(status) : *message);
}

llvm::Error become_program(std::vector<std::string> command) {
  std::vector<char*> words(command.size() + 1);
  llvm::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  llvm::sys::unregisterHandlers();  // A signal that was ignored, as under nohup, has to stay so.
  ::execv(words[0], words.data());
  return llvm::createFileError(command[0], llvm::errnoAsErrorCode());
}

}  // namespace py2cpp::driver
