// Follows a value of unknown type back to the places where an annotation would give it one.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "emit/report/prediction.h"

namespace py2cpp::emit::report {

struct Origin {
  /// `Foreign` is an expression that takes no annotation, such as a call into another module.
  enum Form : uint8_t { Parameter, Local, Field, Global, Result, Foreign };

  Form form = Foreign;
  std::string owner;  ///< A function, or a field's class.
  std::string name;

  auto operator<=>(const Origin&) const = default;
};

/// Where the module keeps the type of an origin: its annotation, until predict has run.
const ir::Type* type_of(const Origin& origin, const ir::Module& module);

/// The way from a value to a part of it, a character for each step. A digit is a place in a tuple.
using Path = std::string;
namespace step {
constexpr char each = 'e';    ///< What iterating gives.
constexpr char item = 'i';    ///< What indexing gives.
constexpr char key = 'k';     ///< What it is indexed with.
constexpr char beyond = '?';  ///< An attribute, or the result of calling it.
}  // namespace step

ir::Type type_along(ir::Type type, llvm::StringRef path);

/// Whether a type says too little to choose a fast path by.
bool is_vague(ir::Type type);

struct Trail {
  Origin origin;
  Path path;                ///< From the origin to the value.
  bool is_derived = false;  ///< The value is the result of arithmetic on that part.
  std::string source;       ///< What a local was given.
  int line = 0;             ///< Where a local was given it.
};

class Origins {
 public:
  /// `declared` is the same module before any pass.
  Origins(const Prediction& prediction, const ir::Module& declared)
      : prediction_(prediction), declared_(declared) {}

  const Prediction& prediction() const { return prediction_; }
  const ir::Module& declared() const { return declared_; }

  /// Nothing if the type of that part of the value is known.
  std::vector<Trail> trace(Site value, const Path& path = "") const;
  /// The field that a get_attr or a set_attr names, if its object's class is predicted.
  std::optional<Origin> field_in(const ir::Op* access) const;

 private:
  class Tracer;

  const Prediction& prediction_;
  const ir::Module& declared_;
};

}  // namespace py2cpp::emit::report
