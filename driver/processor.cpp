// Asks LLVM which processors it knows, and what this machine's has.
#include "driver/processor.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

#include <set>

namespace py2cpp::driver {

bool is_processor(llvm::StringRef name) {
  return name == "native" ||
         llvm::X86::parseArchX86(name, /*Only64Bit=*/true) != llvm::X86::CK_None;
}

std::string describe_host_processor() {
  std::set<std::string> facts = {llvm::sys::getHostCPUName().str()};
  for (const auto& [feature, is_present] : llvm::sys::getHostCPUFeatures()) {
    if (is_present) facts.insert(feature.str());
  }
  return llvm::join(facts, " ");
}

}  // namespace py2cpp::driver
