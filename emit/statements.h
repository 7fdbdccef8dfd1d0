// A function body as a tree of C++ statements, between the IR's blocks and the text.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace py2cpp::emit {

struct Variable {
  std::string type;
  std::string name;
  bool is_declared = false;  ///< As a parameter, or in the function's prologue.
};

/// Loosest first.
enum class Precedence : uint8_t {
  Or,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Ordering,
  Sum,
  Product,
  Prefix,
  Primary,
};

struct Expression {
  std::string text;
  Precedence precedence = Precedence::Primary;
  llvm::SmallVector<Variable*, 2> mentions;
  std::string opposite;  ///< Of a condition, if there is a better one than `!`.

  /// Adds another's text, in parentheses if it binds less tightly than `needed`.
  void append(const Expression& part, Precedence needed = Precedence::Or);
  Expression negated() const;
};

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
  enum Kind : uint8_t { Plain, Leave, Comment, Label, Goto, If, While, Switch, Case, Piece };

  Kind kind = Plain;
  /// A label's name, a comment's text, a condition, or else the statement less its semicolon.
  /// `Leave` is a return, break or continue. A `Piece` is a lambda, and has the function's type.
  Expression expression;
  Variable* assigns = nullptr;  ///< Makes the statement `assigns = expression;`.
  int line = 0;
  bool declares = false;
  Statements body;
  Statements otherwise;
};

/// With those nested in them.
size_t size_of(const Statements& statements);

/// Turns gotos into falling through, break and continue, and drops needless labels and nesting.
void tidy_control_flow(Statements& body);

/// `way_out` is an int that the pieces may use.
void outline_if_long(Statements& body, std::string result_type, Variable* way_out);

/// Declares each variable as late and as deep as it can be, or else all at the top.
void declare_variables(Statements& body, bool all_at_top);

/// With a `line_path`, each statement follows a #line directive.
void print(const Statements& body, llvm::StringRef line_path, llvm::raw_ostream& out);

}  // namespace py2cpp::emit
