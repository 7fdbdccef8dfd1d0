// Hooks the reader into Clang's frontend.
#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

#include "headers/read.h"
#include "headers/reader/reader.h"

namespace py2cpp::headers {
namespace {

class ReadAction : public clang::ASTFrontendAction {
 public:
  ReadAction(std::string path, std::string module_name, Header& header)
      : path_(std::move(path)), module_name_(std::move(module_name)), header_(header) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    file_ = compiler.getFileManager().getOptionalFileRef(path_);
    if (file_) try_macros_at_pragma(compiler.getPreprocessor(), *file_, macros_);
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    clang::CompilerInstance& compiler = getCompilerInstance();
    if (!file_ || compiler.getDiagnostics().getClient()->getNumErrors() > 0) return;
    // Asking what a class can do may instantiate templates that the header never uses.
    compiler.getDiagnostics().setSuppressAllDiagnostics(true);
    Reader(compiler.getSema(), *file_, header_).read(module_name_, macros_);
    list_files(compiler.getSourceManager());
  }

  void list_files(const clang::SourceManager& sources) {
    const clang::OptionalFileEntryRef input = sources.getFileEntryRefForID(sources.getMainFileID());
    for (const auto& entry : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end())) {
      if (entry.first != *input) header_.files.push_back(entry.first.getName().str());
    }
    llvm::sort(header_.files);
  }

  std::string path_;
  std::string module_name_;
  Header& header_;
  clang::OptionalFileEntryRef file_;
  std::vector<Macro> macros_;
};

}  // namespace

std::string reader_input(const Inclusion& inclusion) {
  return inclusion.first_lines() + inclusion.last_lines() + macro_trial_lines.str();
}

std::unique_ptr<clang::FrontendAction> make_reader(const Inclusion& inclusion,
                                                   std::string module_name, Header& header) {
  return std::make_unique<ReadAction>(inclusion.path, std::move(module_name), header);
}

}  // namespace py2cpp::headers
