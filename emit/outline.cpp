// Cuts a very long function into lambdas, because Clang's time grows faster than a function does.
#include <iterator>

#include "emit/statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace py2cpp::emit {
namespace {

constexpr size_t longest_whole_function = 1500;
constexpr size_t longest_piece = 250;
constexpr size_t shortest_piece = 20;

using GotoCounts = llvm::StringMap<int>;

void for_each_within(const Statement& statement, llvm::function_ref<void(const Statement&)> visit) {
  visit(statement);
  for (const Statement& inner : statement.body) for_each_within(inner, visit);
  for (const Statement& inner : statement.otherwise) for_each_within(inner, visit);
}

void count_gotos(const Statement& statement, GotoCounts& counts) {
  for_each_within(statement, [&](const Statement& each) {
    if (each.kind == Statement::Goto) ++counts[each.expression.text];
  });
}

class Outliner {
 public:
  Outliner(const Statements& body, std::string result_type, Variable* way_out)
      : result_type_(std::move(result_type)), way_out_(way_out) {
    for (const Statement& statement : body) count_gotos(statement, all_gotos_);
  }

  void cut(Statements& statements) {
    Statements done;
    Statements piece;
    size_t size = 0;
    GotoCounts gotos;
    auto finish_piece = [&] {
      wrap(std::exchange(piece, {}), std::exchange(size, 0), done);
      gotos.clear();
    };
    for (Statement& statement : statements) {
      size_t own_size = 1 + size_of(statement.body) + size_of(statement.otherwise);
      if (size + own_size > longest_piece) finish_piece();
      count_gotos(statement, gotos);
      if (own_size <= longest_piece && can_move(statement, gotos)) {
        size += own_size;
        piece.push_back(std::move(statement));
        continue;
      }
      finish_piece();
      if (statement.kind != Statement::Switch) cut(statement.body);
      cut(statement.otherwise);
      done.push_back(std::move(statement));
    }
    finish_piece();
    statements = std::move(done);
  }

 private:
  /// Nothing may jump into a piece, and the function has to end with a return of its own.
  bool can_move(const Statement& statement, const GotoCounts& gotos) const {
    bool can = statement.kind != Statement::Leave && statement.kind != Statement::Switch;
    for_each_within(statement, [&](const Statement& each) {
      const std::string& label = each.expression.text;
      can &= each.kind != Statement::Label || gotos.lookup(label) == all_gotos_.lookup(label);
    });
    return can;
  }

  void wrap(Statements piece, size_t size, Statements& into) {
    if (size < shortest_piece) {
      llvm::move(piece, std::back_inserter(into));
      return;
    }
    Statement lambda = {Statement::Piece, {result_type_}};
    lambda.body = std::move(piece);
    labels_.clear();
    for_each_within(lambda, [&](const Statement& each) {
      if (each.kind == Statement::Label) labels_.push_back(each.expression.text);
    });
    Statements escapes;
    redirect(lambda.body, /*in_loop=*/false, escapes);

    if (!escapes.empty()) into.push_back({Statement::Plain, {"0"}, way_out_});
    into.push_back(std::move(lambda));
    for (auto [index, escape] : llvm::enumerate(escapes)) {
      Expression taken = {
          way_out_->name + " == " + std::to_string(index + 1), Precedence::Equality, {way_out_}};
      into.push_back({.kind = Statement::If, .expression = taken, .body = {escape}});
    }
  }

  bool leaves_piece(const Statement& statement, bool in_loop) const {
    const std::string& text = statement.expression.text;
    if (statement.kind == Statement::Goto) return !llvm::is_contained(labels_, text);
    return statement.kind == Statement::Leave && !in_loop &&
           (text == "break" || text == "continue");
  }

  /// A jump out of the piece becomes a return, with the jump's number left for the caller.
  void redirect(Statements& statements, bool in_loop, Statements& escapes) {
    Statements done;
    for (Statement& statement : statements) {
      redirect(statement.body, in_loop || statement.kind == Statement::While, escapes);
      redirect(statement.otherwise, in_loop, escapes);
      if (!leaves_piece(statement, in_loop)) {
        done.push_back(std::move(statement));
        continue;
      }
      auto is_same = [&](const Statement& each) {
        return each.expression.text == statement.expression.text;
      };
      size_t index = llvm::find_if(escapes, is_same) - escapes.begin();
      if (index == escapes.size()) escapes.push_back(statement);
      done.push_back({Statement::Plain, {std::to_string(index + 1)}, way_out_});
      done.push_back({Statement::Leave, {"return std::nullopt"}});
    }
    statements = std::move(done);
  }

  std::string result_type_;
  Variable* way_out_;
  GotoCounts all_gotos_;
  std::vector<std::string> labels_;  ///< Within the piece that is being wrapped.
};

}  // namespace

void outline_if_long(Statements& body, std::string result_type, Variable* way_out) {
  if (size_of(body) > longest_whole_function)
    Outliner(body, std::move(result_type), way_out).cut(body);
}

}  // namespace py2cpp::emit
