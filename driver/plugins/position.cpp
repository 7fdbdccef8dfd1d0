// Names the positions from the array of passes.
#include "driver/plugins/position.h"

#include <llvm/ADT/StringMap.h>

namespace py2cpp::driver::protocol {

llvm::ArrayRef<std::string> all_positions() {
  static const std::vector<std::string> positions = [] {
    std::vector<std::string> names = {frontend_position.str(), native_position.str()};
    llvm::StringMap<int> runs;
    for (const ir::Pass& pass : ir::all_passes()) {
      const int run = ++runs[pass.name];
      names.push_back(pass.name.str() + (run > 1 ? "#" + std::to_string(run) : ""));
    }
    names.push_back(final_position.str());
    return names;
  }();
  return positions;
}

llvm::StringRef position_after(const ir::Pass& pass) {
  constexpr size_t before_passes = 2;
  return all_positions()[before_passes + (&pass - ir::all_passes().data())];
}

}  // namespace py2cpp::driver::protocol
