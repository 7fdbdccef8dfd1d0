// The types of a module's variables at one moment. Passes overwrite hints and remove stores, so
// what was declared and what was inferred are both noted while they can be seen.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ir/module.h"

namespace py2cpp::driver::protocol {

/// Whatever is unknown is `never`.
class RecordedTypes {
 public:
  /// For a module on which no pass has run.
  static RecordedTypes declared_in(const ir::Module& module);
  /// For a module on which `predict` has just run.
  static RecordedTypes inferred_in(const ir::Module& module);

  /// For a cell, that of its content.
  ir::Type local(const ir::Function& function, size_t slot) const;
  ir::Type result(const ir::Function& function) const;
  ir::Type field(const std::string& owner, const std::string& name) const;

 private:
  std::map<std::string, std::vector<ir::Type>> locals_;
  std::map<std::string, ir::Type> results_;
  std::map<std::pair<std::string, std::string>, ir::Type> fields_;
};

}  // namespace py2cpp::driver::protocol
