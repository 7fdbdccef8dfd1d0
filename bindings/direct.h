// The calls that compiled Python can make with machine values, and without pybind11's dispatcher.
#pragma once

#include <string>
#include <vector>

#include "headers/declarations.h"
#include "headers/inclusion.h"
#include "ir/foreign.h"

namespace py2cpp::bindings {

/// One overload of a function or a method, with one number of arguments; or a field's getter.
struct DirectCall {
  headers::Declaration callee;
  bool is_getter = false;
  bool has_body = true;  ///< In the header.
  std::vector<headers::Parameter> parameters;
  headers::CppType result;
  std::string expression;

  /// Names it in the binding, in the stub and in compiled code, and changes if it does.
  std::string symbol;
  ir::Purity purity = ir::Purity::None;

  ir::Type signature() const;
};

/// Of those with one name and one number of arguments, the first that accepts a call gets it.
std::vector<DirectCall> find_direct_calls(const headers::Header& header);

/// A file that defines the symbol of each call that gives a number and has a body, or nothing.
std::string write_copies(llvm::ArrayRef<DirectCall> calls, const headers::Inclusion& inclusion);

/// The statement that offers the call to compiled code. `owner` is the callee's module or class.
std::string write_offer(const DirectCall& call, llvm::StringRef owner);

/// The comments at the end of a stub, from which the compiler learns of the calls.
std::string describe_direct_calls(llvm::ArrayRef<DirectCall> calls);

}  // namespace py2cpp::bindings
