// Formats C++ with libFormat.
#include "driver/format.h"

#include <clang/Format/Format.h>

namespace py2cpp::driver {

llvm::Expected<std::string> format_cpp(const std::string& code, bool keep_lines) {
  using clang::format::FormatStyle;
  FormatStyle style = clang::format::getGoogleStyle(FormatStyle::LK_Cpp);
  style.Standard = FormatStyle::LS_Cpp20;
  style.ColumnLimit = keep_lines ? 0 : 100;
  style.DerivePointerAlignment = false;
  // Comments quote the Python source and literals hold data: both stay as they were written.
  style.ReflowComments = false;
  style.BreakStringLiterals = false;
  style.RawStringFormats.clear();

  const clang::tooling::Range everything(0, code.size());
  return clang::tooling::applyAllReplacements(code,
                                              clang::format::reformat(style, code, everything));
}

}  // namespace py2cpp::driver
