// Every path through the tree arrives here ending in a goto or a return.
#include <iterator>

#include "emit/statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace py2cpp::emit {
namespace {

using Labels = llvm::SmallVector<std::string, 2>;

/// The labels that each way of leaving a list of statements arrives at.
struct Exits {
  Labels by_falling;
  Labels by_break;
  Labels by_continue;
};

bool is_comment(const Statement& statement) { return statement.kind == Statement::Comment; }

bool never_falls_through(const Statements& statements) {
  return !statements.empty() &&
         (statements.back().kind == Statement::Leave || statements.back().kind == Statement::Goto);
}

/// False if the goto can simply go.
bool resolve_goto(Statement& jump, const Exits& exits, llvm::StringSet<>& needed) {
  std::string& label = jump.expression.text;
  if (llvm::is_contained(exits.by_falling, label)) return false;
  if (llvm::is_contained(exits.by_break, label) || llvm::is_contained(exits.by_continue, label)) {
    jump.kind = Statement::Leave;
    label = llvm::is_contained(exits.by_break, label) ? "break" : "continue";
  } else {
    needed.insert(label);
  }
  return true;
}

void resolve_gotos(Statements& statements, Exits exits, llvm::StringSet<>& needed) {
  Statements kept;
  for (Statement& statement : llvm::reverse(statements)) {
    if (statement.kind == Statement::Goto && !resolve_goto(statement, exits, needed)) continue;
    if (statement.kind == Statement::If) {
      resolve_gotos(statement.body, exits, needed);
      resolve_gotos(statement.otherwise, exits, needed);
    } else if (statement.kind == Statement::Switch) {
      for (const Statement& choice : statement.body)
        needed.insert(choice.body.front().expression.text);
    } else if (statement.kind == Statement::While) {
      // The body ends with the label for going round again.
      resolve_gotos(statement.body, {{}, exits.by_falling, {statement.body.back().expression.text}},
                    needed);
    }
    if (statement.kind == Statement::Label) {
      exits.by_falling.push_back(statement.expression.text);
    } else if (!is_comment(statement)) {
      exits.by_falling.clear();
    }
    kept.push_back(std::move(statement));
  }
  statements.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
}

/// Puts an arm that leaves, or else the only arm, first. Gives what need no longer be an `else`.
Statements flatten_if(Statement& branch) {
  for (Statements* arm : {&branch.body, &branch.otherwise}) {
    if (llvm::all_of(*arm, is_comment)) arm->clear();
  }
  bool prefers_other =
      never_falls_through(branch.otherwise) &&
      (!never_falls_through(branch.body) || size_of(branch.otherwise) < size_of(branch.body));
  if (!branch.otherwise.empty() && (branch.body.empty() || prefers_other)) {
    branch.expression = branch.expression.negated();
    std::swap(branch.body, branch.otherwise);
  }
  return never_falls_through(branch.body) ? std::exchange(branch.otherwise, {}) : Statements();
}

/// Makes `while (true) { if (!c) break; ... }` into `while (c) { ... }`. Gives the comments on it.
Statements lift_condition(Statement& loop) {
  auto test = llvm::find_if_not(loop.body, is_comment);
  if (test == loop.body.end() || test->kind != Statement::If || !test->otherwise.empty()) return {};
  if (test->body.size() != 1 || test->body[0].kind != Statement::Leave ||
      test->body[0].expression.text != "break")
    return {};
  loop.expression = test->expression.negated();
  loop.line = test->line;
  Statements comments(loop.body.begin(), test);
  loop.body.erase(loop.body.begin(), test + 1);
  return comments;
}

void flatten(Statements& statements, const llvm::StringSet<>& needed) {
  Statements flat;
  for (Statement& statement : statements) {
    if (statement.kind == Statement::Label && !needed.contains(statement.expression.text)) continue;
    flatten(statement.body, needed);
    flatten(statement.otherwise, needed);
    if (statement.kind == Statement::While) llvm::append_range(flat, lift_condition(statement));
    Statements rest = statement.kind == Statement::If ? flatten_if(statement) : Statements();
    flat.push_back(std::move(statement));
    llvm::move(rest, std::back_inserter(flat));
  }
  statements = std::move(flat);
}

}  // namespace

void tidy_control_flow(Statements& body) {
  llvm::StringSet<> needed;
  resolve_gotos(body, {}, needed);
  flatten(body, needed);
}

}  // namespace py2cpp::emit
