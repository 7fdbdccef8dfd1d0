// Expressions, and printing statements.
#include "emit/statements.h"

#include "emit/text.h"
#include "llvm/ADT/STLExtras.h"

namespace py2cpp::emit {
namespace {

class Printer {
 public:
  Printer(llvm::StringRef line_path, llvm::raw_ostream& out) : line_path_(line_path), out_(out) {}

  void print(const Statements& statements) {
    for (const Statement& statement : statements) {
      if (statement.kind != Statement::Comment && statement.kind != Statement::Label)
        mark_line(statement);
      print(statement);
      out_ << '\n';
    }
  }

 private:
  void mark_line(const Statement& statement) {
    if (statement.line > 0) line_ = statement.line;
    if (!line_path_.empty() && line_ > 0)
      out_ << "#line " << line_ << ' ' << string_literal(line_path_) << '\n';
  }

  void print(const Statement& statement) {
    const std::string& text = statement.expression.text;
    switch (statement.kind) {
      case Statement::Comment:
        out_ << "// " << text;
        return;
      case Statement::Label:
        out_ << text << ":;";
        return;
      case Statement::Goto:
        out_ << "goto " << text << ';';
        return;
      case Statement::If:
        return print_if(statement);
      case Statement::While:
        out_ << "while (" << text << ") ";
        return print_block(statement.body);
      case Statement::Switch:
        out_ << "switch (" << text << ") ";
        return print_block(statement.body);
      case Statement::Piece:
        return print_piece(statement);
      case Statement::Case:
        out_ << "case " << text << ": ";
        return print(statement.body.front());
      default:
        if (statement.declares) out_ << statement.assigns->type << ' ';
        if (statement.assigns) out_ << statement.assigns->name << (text.empty() ? "" : " = ");
        out_ << text << ';';
    }
  }

  void print_if(const Statement& statement) {
    out_ << "if (" << statement.expression.text << ") ";
    const Statements& body = statement.body;
    bool only_jumps =
        body.size() == 1 && (body[0].kind == Statement::Leave || body[0].kind == Statement::Goto);
    if (only_jumps && statement.otherwise.empty()) return print(body[0]);
    print_block(body);
    if (statement.otherwise.empty()) return;
    out_ << " else ";
    print_block(statement.otherwise);
  }

  void print_piece(const Statement& piece) {
    out_ << "{\nauto piece = [&]() __attribute__((noinline)) -> std::optional<"
         << piece.expression.text << "> {\n";
    print(piece.body);
    out_ << "return std::nullopt;\n};\nif (auto result = piece()) return *result;\n}";
  }

  void print_block(const Statements& statements) {
    out_ << "{\n";
    print(statements);
    out_ << '}';
  }

  llvm::StringRef line_path_;
  llvm::raw_ostream& out_;
  int line_ = 0;
};

}  // namespace

void Expression::append(const Expression& part, Precedence needed) {
  text += part.precedence < needed ? '(' + part.text + ')' : part.text;
  llvm::append_range(mentions, part.mentions);
}

Expression Expression::negated() const {
  // Only a prefix `!` can be dropped, and what is under one binds at least as tightly.
  if (!opposite.empty()) return {opposite, precedence, mentions, text};
  if (precedence == Precedence::Prefix && text.front() == '!')
    return {text.substr(1), precedence, mentions};
  Expression result = {"!", Precedence::Prefix};
  result.append(*this, Precedence::Prefix);
  return result;
}

size_t size_of(const Statements& statements) {
  size_t size = statements.size();
  for (const Statement& each : statements) size += size_of(each.body) + size_of(each.otherwise);
  return size;
}

void print(const Statements& body, llvm::StringRef line_path, llvm::raw_ostream& out) {
  Printer(line_path, out).print(body);
}

}  // namespace py2cpp::emit
