// Drives Clang's compiler through libTooling, and asks Clang's driver for the linker's command.
#include "driver/clang.h"

#include <clang/Basic/Version.h>
#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/FrontendTool/Utils.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>

#include <mutex>

#include "driver/diagnostics.h"
#include "driver/process.h"

namespace py2cpp::driver {
namespace {

// Never run: Clang finds its own headers and libraries relative to this path.
constexpr const char* clang_path = PY2CPP_LLVM_TOOLS_DIR "/clang++";
constexpr const char* lld_path = PY2CPP_LLVM_TOOLS_DIR "/ld.lld";

/// Collects diagnostics as the text that Clang would print.
struct Transcript {
  std::string text;
  llvm::raw_string_ostream stream{text};
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options{new clang::DiagnosticOptions};
  clang::TextDiagnosticPrinter printer{stream, options.get()};
};

/// The precompiled header's virtual tables drag much of pybind11 into every module. Clang would
/// optimise it all before it found that none of it is used.
void drop_dead_code_first(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel /*level*/) {
        passes.addPass(llvm::GlobalDCEPass());
      });
}

/// Runs whichever action the flags select, as the `clang` command does, or one of our own.
class RequestedAction : public clang::tooling::ToolAction {
 public:
  explicit RequestedAction(ActionMaker own) : own_(own) {}

  bool runInvocation(std::shared_ptr<clang::CompilerInvocation> invocation,
                     clang::FileManager* files,
                     std::shared_ptr<clang::PCHContainerOperations> containers,
                     clang::DiagnosticConsumer* diagnostics) override {
    if (diagnostics->getNumErrors() > 0) return false;  // libTooling goes on after a bad flag.
    clang::CompilerInstance compiler(std::move(containers));
    compiler.setInvocation(std::move(invocation));
    compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(drop_dead_code_first);
    compiler.setFileManager(files);
    compiler.createDiagnostics(diagnostics, /*ShouldOwnClient=*/false);
    compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
    return compiler.ExecuteAction(own_ ? *own_() : *clang::CreateFrontendAction(compiler));
  }

 private:
  ActionMaker own_;
};

void initialize_target() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
  });
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> overlay_on_disk(
    std::initializer_list<const SourceTree*> sources) {
  auto overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::createPhysicalFileSystem());
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  overlay->pushOverlay(memory);
  for (const SourceTree* tree : sources) {
    for (const auto& [path, text] : tree->files()) {
      memory->addFile(path, /*ModificationTime=*/0, llvm::MemoryBuffer::getMemBuffer(text, path));
    }
  }
  return overlay;
}

}  // namespace

std::string clang_version() { return clang::getClangFullVersion(); }

llvm::Error run_clang(const Flags& flags, std::initializer_list<const SourceTree*> sources,
                      ActionMaker action) {
  initialize_target();
  Flags command = {clang_path};
  llvm::append_range(command, flags);

  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(),
                                                                   overlay_on_disk(sources));
  RequestedAction request(action);
  Transcript transcript;
  clang::tooling::ToolInvocation invocation(std::move(command), &request, files.get(),
                                            std::make_shared<clang::PCHContainerOperations>());
  invocation.setDiagnosticConsumer(&transcript.printer);
  if (invocation.run() && transcript.printer.getNumErrors() == 0) return llvm::Error::success();
  return failure(transcript.text);
}

llvm::Error require_linker() {
  if (llvm::sys::fs::can_execute(lld_path)) return llvm::Error::success();
  return failure(llvm::Twine("there is no linker at '") + lld_path +
                 "'; on Debian and Ubuntu, install lld-19");
}

llvm::Error run_linker(const Flags& flags) {
  const std::string choose_lld = std::string("--ld-path=") + lld_path;
  std::vector<const char*> arguments = {clang_path, "--driver-mode=g++", choose_lld.c_str()};
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());

  Transcript transcript;
  clang::DiagnosticsEngine diagnostics(new clang::DiagnosticIDs, transcript.options,
                                       &transcript.printer, /*ShouldOwnClient=*/false);
  clang::driver::Driver clang(clang_path, llvm::sys::getDefaultTargetTriple(), diagnostics);
  const std::unique_ptr<clang::driver::Compilation> compilation(clang.BuildCompilation(arguments));
  if (diagnostics.hasErrorOccurred() || compilation->getJobs().size() != 1) {
    return failure(transcript.text);
  }

  const clang::driver::Command& link = *compilation->getJobs().begin();
  std::vector<llvm::StringRef> command = {link.getExecutable()};
  llvm::append_range(command, link.getArguments());
  return run_program(command).takeError();
}

}  // namespace py2cpp::driver
