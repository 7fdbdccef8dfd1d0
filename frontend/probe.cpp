#include "frontend/probe.h"

namespace py2cpp::frontend {

char SyntaxError::ID = 0;

void SyntaxError::log(llvm::raw_ostream& out) const {
  if (line != 0) out << "line " << line << ": ";
  out << kind << ": " << description;
}

}  // namespace py2cpp::frontend
