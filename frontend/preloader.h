// Predicts the types of a module's names from its syntax. The run time checks every prediction.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/source_module.h"
#include "ir/module.h"
#include "ir/type.h"

namespace py2cpp::frontend {

struct CodeHints {
  std::vector<ir::Type> slots;     ///< Indexed like Code::slots; `never` where nothing is declared.
  std::vector<ir::Type> defaults;  ///< Likewise; `never` where none is in sight.
  ir::Type result;                 ///< What a call gives, or `never`.
};

struct Predictions {
  /// Every global that the module binds or that compiled code reads, builtins among them.
  std::map<std::string, ir::Global> globals;
  std::map<std::string, ir::Class> classes;  ///< By the Code::name of the class's body.
  std::map<std::string, ir::Type> cells;     ///< By `OWNER.variable`.
  std::vector<CodeHints> codes;              ///< Indexed like SourceModule::codes.
};

Predictions preload(const SourceModule& source);

}  // namespace py2cpp::frontend
