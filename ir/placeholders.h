// What an operation's number and text stand for, as far as its spelling tells.
#pragma once

#include "ir/opcode.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::ir {

inline bool mentions(const OpInfo& info, std::initializer_list<llvm::StringRef> placeholders) {
  return llvm::any_of(placeholders,
                      [&](llvm::StringRef each) { return info.spelling.contains(each); });
}

/// The rows of one section of ops.def.
inline bool is_frontend_only(Opcode code) { return code >= Opcode::LoadName && code < Opcode::Box; }

inline bool needs_text(const OpInfo& info) {
  return mentions(info, {"$t", "$b", "$s", "$c", "$p", "$o", "$x"});
}
inline bool names_constant(const OpInfo& info) {
  return mentions(info, {"$k", "$g", "$a", "$m", "$v"});
}
inline bool names_function(const OpInfo& info) { return mentions(info, {"$f"}); }

inline bool names_local(const OpInfo& info) {
  return mentions(info, {"$l"}) ||
         llvm::is_contained({Opcode::FrameLocal, Opcode::Lend, Opcode::CheckBound, Opcode::LoadCell,
                             Opcode::DeleteCell},
                            info.code);
}

}  // namespace py2cpp::ir
