// Spells C++ types as Python's, for a stub.
#pragma once

#include <map>
#include <set>
#include <string>

#include "headers/declarations.h"
#include "llvm/ADT/StringSet.h"

namespace py2cpp::bindings {

/// A header may well declare a `list` or a `str`. A name that is hidden so is reached through its
/// module instead.
class Annotations {
 public:
  Annotations(const headers::Header& header, llvm::StringRef module_name);

  /// What a parameter or an assignment accepts.
  std::string given(const headers::CppType& type);
  /// What a call gives.
  std::string returned(const headers::CppType& type);
  /// What reading a variable gives. Only one that is `in_place` can be changed through that.
  std::string read(ir::Type type, bool in_place);

  /// A builtin, or a name from typing and its like.
  std::string library(llvm::StringRef name);
  /// One of the header's, by its dotted name.
  std::string own(llvm::StringRef dotted_name);

  bool has_arrays() const { return has_arrays_; }
  /// For all the names that have been asked for.
  std::string imports() const;

 private:
  std::string given(ir::Type type);
  std::string copied(ir::Type type, llvm::StringRef container);
  std::string through_module(llvm::StringRef module, llvm::StringRef name);

  std::string module_name_;
  llvm::StringSet<> outer_names_;
  llvm::StringSet<> inner_names_;  ///< Declared in some class or namespace.
  std::map<std::string, std::set<std::string>> imported_names_;
  std::set<std::string> module_imports_;
  bool has_arrays_ = false;
};

}  // namespace py2cpp::bindings
