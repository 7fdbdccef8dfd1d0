// The lines of C++ that bring in a header, which are the same for reading it and for binding it.
#pragma once

#include <string>
#include <vector>

namespace py2cpp::headers {

struct Inclusion {
  std::string path;
  std::vector<std::string> macros;  ///< As -D takes them: NAME or NAME=VALUE.
  bool is_c = false;                ///< It is C, and does not say so to C++ itself.

  /// Macros with reserved names configure the system's headers, and have to precede them all.
  std::string first_lines() const;
  /// The other macros, which might break any header but this one, and the #include.
  std::string last_lines() const;
};

}  // namespace py2cpp::headers
