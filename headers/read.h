// Reads a header's declarations, as an action for Clang to run.
#pragma once

#include <memory>
#include <string>

#include "headers/declarations.h"
#include "headers/inclusion.h"

namespace clang {
class FrontendAction;
}

namespace py2cpp::headers {

/// The file to run the action on, as C++ and with -fparse-all-comments.
std::string reader_input(const Inclusion& inclusion);

/// Fills in `header`, unless Clang finds an error. A namespace called `module_name` is the module.
std::unique_ptr<clang::FrontendAction> make_reader(const Inclusion& inclusion,
                                                   std::string module_name, Header& header);

}  // namespace py2cpp::headers
