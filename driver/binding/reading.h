// Takes one header to text: the C++ of its module, and its stub.
#pragma once

#include <string>

#include "bindings/direct.h"
#include "driver/plan.h"
#include "headers/declarations.h"

namespace py2cpp::driver {

struct Binding {
  headers::Header header;
  headers::Inclusion inclusion;
  std::vector<bindings::DirectCall> calls;
  std::string copies;  ///< The bitcode of those that are pure.

  std::string code;  ///< As it is written out, with the header under its bare name.
  /// With the header's whole path, so that no other file of that name can be found in its place.
  std::string code_to_compile;
  std::string stub;
};

/// Prints Clang's errors, if there are any. The binding has no text yet.
llvm::Expected<Binding> read_header(const Unit& unit, const Options& options);

/// Once its calls are settled.
llvm::Error write_text(const Unit& unit, Binding& binding);

/// The -I flags.
std::vector<std::string> include_flags(const Options& options);

}  // namespace py2cpp::driver
