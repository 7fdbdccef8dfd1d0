// Answers what a plugin asks about a module. docs/plugins.md lists the methods.
#pragma once

#include "driver/plugins/connection.h"
#include "driver/plugins/recorded_types.h"

namespace py2cpp::driver::protocol {

struct Subject {
  const ir::Module& module;
  const RecordedTypes& declared;
  const RecordedTypes& inferred;
};

Answer answer_query(const Subject& subject, llvm::StringRef method,
                    const llvm::json::Value& params);

}  // namespace py2cpp::driver::protocol
