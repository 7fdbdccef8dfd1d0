// Turns values and operations into C++ expressions, by the spellings in the operation table.
#pragma once

#include "emit/caches.h"
#include "emit/module_tables.h"
#include "emit/variables.h"

namespace py2cpp::emit {

class Speller {
 public:
  Speller(const ModuleTables& tables, Variables& variables)
      : tables_(tables), variables_(variables), caches_(tables, variables.names()) {}

  /// A value where it is used. An int literal is an int64_t unless something beside it is.
  Expression value(const ir::Op* op, bool type_is_settled = false);
  Expression operation(const ir::Op* op);

  const Caches& caches() const { return caches_; }

 private:
  Expression expand(const ir::Op* op, llvm::StringRef spelling);
  void expand_operand(const ir::Op* op, size_t index, Precedence needed, Expression& into);
  std::string overrides(llvm::StringRef numbers) const;
  std::string expand_name(const ir::Op* op, char placeholder);

  const ModuleTables& tables_;
  Variables& variables_;
  Caches caches_;
};

Expression mention(Variable* variable);

}  // namespace py2cpp::emit
