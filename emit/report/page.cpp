// Fills in templates/report.html.in.
#include "embedded/report_script.h"
#include "embedded/report_style.h"
#include "embedded/report_template.h"
#include "emit/report/report.h"
#include "emit/skeleton.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::emit::report {

std::string make_page(llvm::ArrayRef<llvm::StringRef> modules) {
  // JSON has a `<` only inside a string. With none left, nothing can end the element that holds it.
  const std::string json = '[' + llvm::join(modules, ",\n") + ']';
  const std::string data = llvm::join(llvm::split(json, '<'), "\\u003c");
  return fill(embedded::report_template, {{"STYLE", std::string(embedded::report_style)},
                                          {"SCRIPT", std::string(embedded::report_script)},
                                          {"DATA", data}}) +
         '\n';
}

}  // namespace py2cpp::emit::report
