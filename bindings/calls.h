// Writes the lambda through which Python calls one of a header's functions.
#pragma once

#include <string>

#include "headers/declarations.h"

namespace py2cpp::bindings {

/// The call of `def` or `def_static`, without the object that it is made on.
std::string write_definition(const headers::Header& header, const headers::Function& function);

bool mentions_record(ir::Type type);

/// For a parameter that is a number.
std::string cpp_default(const headers::Default& fallback);

/// A comma and the declaration's comment as a literal, or nothing if it has none.
std::string doc_argument(const headers::Declaration& declaration);

}  // namespace py2cpp::bindings
