// A variable is declared in the innermost list that has all its mentions, before the first, and
// never between a goto and its label, which C++ forbids.
#include "emit/statements.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace py2cpp::emit {
namespace {

/// The way down to a statement: a list and an index at each level.
using Path = llvm::SmallVector<std::pair<Statements*, size_t>, 4>;

class Declarer {
 public:
  explicit Declarer(bool all_at_top) : all_at_top_(all_at_top) {}

  void run(Statements& body) {
    survey(body);
    for (auto& [variable, path] : first_mention_) {
      auto [list, index] = all_at_top_ ? std::pair(&body, size_t{0}) : path.back();
      due_[list].emplace_back(index, variable);
    }
    insert_declarations(body);
  }

 private:
  void survey(Statements& statements) {
    for (auto [index, statement] : llvm::enumerate(statements)) {
      path_.emplace_back(&statements, index);
      if (statement.assigns) mention(statement.assigns);
      for (Variable* variable : statement.expression.mentions) mention(variable);
      if (statement.kind == Statement::Goto)
        first_goto_.try_emplace(statement.expression.text, path_);
      survey(statement.body);
      survey(statement.otherwise);
      path_.pop_back();
    }
  }

  void mention(Variable* variable) {
    if (variable->is_declared) return;
    Path& first = first_mention_.try_emplace(variable, path_).first->second;
    size_t shared = 0;
    while (shared < std::min(first.size(), path_.size()) &&
           first[shared].first == path_[shared].first)
      ++shared;
    first.truncate(shared);
  }

  /// For each index, the latest one at or before it that no goto jumps over.
  std::vector<size_t> find_safe_places(Statements& statements) const {
    std::vector<size_t> safe(statements.size());
    size_t earliest = statements.size();
    for (size_t index = statements.size(); index-- > 0;) {
      safe[index] = earliest = std::min(earliest, index);
      if (statements[index].kind != Statement::Label) continue;
      for (auto [list, from] : first_goto_.lookup(statements[index].expression.text)) {
        if (list == &statements) earliest = std::min(earliest, from);
      }
    }
    for (size_t& place : safe) place = safe[place];
    return safe;
  }

  void insert_declarations(Statements& statements) {
    for (Statement& statement : statements) {
      insert_declarations(statement.body);
      insert_declarations(statement.otherwise);
    }
    auto due = due_.find(&statements);
    if (due == due_.end()) return;
    std::vector<size_t> safe = find_safe_places(statements);
    std::vector<Statements> before(statements.size());
    for (auto [index, variable] : due->second) {
      Statement& first = statements[safe[index]];
      if (first.assigns == variable && !all_at_top_) {
        first.declares = true;
      } else {
        before[safe[index]].push_back({.assigns = variable, .declares = true});
      }
    }
    Statements merged;
    for (auto [declarations, statement] : llvm::zip_equal(before, statements)) {
      llvm::append_range(merged, declarations);
      merged.push_back(std::move(statement));
    }
    statements = std::move(merged);
  }

  bool all_at_top_;
  Path path_;
  llvm::MapVector<Variable*, Path> first_mention_;
  llvm::StringMap<Path> first_goto_;
  llvm::DenseMap<Statements*, std::vector<std::pair<size_t, Variable*>>> due_;
};

}  // namespace

void declare_variables(Statements& body, bool all_at_top) { Declarer(all_at_top).run(body); }

}  // namespace py2cpp::emit
