// Fills in the placeholders that the head of ops.def describes.
#include "emit/speller.h"

#include <limits>

#include "emit/text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/bit.h"

namespace py2cpp::emit {
namespace {

using ir::Kind;
using ir::Op;
using ir::Opcode;

/// The operator of a spelling such as `$0 + $1`, or nothing.
llvm::StringRef infix_of(llvm::StringRef spelling) {
  llvm::SmallVector<llvm::StringRef, 3> words;
  spelling.split(words, ' ');
  return words.size() == 3 && !words[1].starts_with("$") ? words[1] : "";
}

Precedence precedence_of(llvm::StringRef spelling) {
  if (llvm::is_contained({'!', '-', '~'}, spelling.front())) return Precedence::Prefix;
  return llvm::StringSwitch<Precedence>(infix_of(spelling))
      .Case("*", Precedence::Product)
      .Cases("+", "-", Precedence::Sum)
      .Cases("<", "<=", ">", ">=", Precedence::Ordering)
      .Cases("==", "!=", Precedence::Equality)
      .Case("&", Precedence::BitAnd)
      .Case("^", Precedence::BitXor)
      .Case("|", Precedence::BitOr)
      .Case("=", Precedence::Or)
      .Default(Precedence::Primary);
}

/// How tightly an operand has to bind. Only sums and products are left to C++'s own rules.
Precedence needed_by(Precedence outer, size_t index) {
  if (outer == Precedence::Primary || outer == Precedence::Or) return Precedence::Or;
  if (outer == Precedence::Prefix) return Precedence::Primary;
  if (outer < Precedence::Sum) return Precedence::Sum;
  return index == 0 ? outer : static_cast<Precedence>(static_cast<int>(outer) + 1);
}

llvm::StringRef opposite_of(const Op* op, llvm::StringRef comparison) {
  bool is_ordered = !op->operands.empty() && op->operands[0]->type.is(Kind::I64);
  return llvm::StringSwitch<llvm::StringRef>(comparison)
      .Case("==", "!=")
      .Case("!=", "==")
      .Case("<", is_ordered ? ">=" : "")
      .Case("<=", is_ordered ? ">" : "")
      .Case(">", is_ordered ? "<=" : "")
      .Case(">=", is_ordered ? "<" : "")
      .Default("");
}

std::string literal_text(const Op* op, bool type_is_settled) {
  switch (op->code) {
    case Opcode::IntLiteral:
      if (op->number == std::numeric_limits<int64_t>::min()) return "INT64_MIN";
      if (op->number == std::numeric_limits<int64_t>::max()) return "INT64_MAX";
      return std::to_string(op->number) + (type_is_settled ? "" : "L");
    case Opcode::WordLiteral:
      return "0x" + llvm::utohexstr(op->number) + "UL";
    case Opcode::FloatLiteral:
      return float_literal(llvm::bit_cast<double>(op->number));
    case Opcode::BoolLiteral:
      return op->number != 0 ? "true" : "false";
    default:
      return char_literal(op->number);
  }
}

std::string builtin_name(llvm::StringRef dotted) {
  dotted.consume_front("builtins.");
  return "py::builtin::" + identifier_from(dotted) + (is_keyword(dotted) ? "_" : "");
}

}  // namespace

Expression mention(Variable* variable) { return {variable->name, Precedence::Primary, {variable}}; }

Expression Speller::value(const Op* op, bool type_is_settled) {
  if (!variables_.is_inline(op)) return mention(variables_.of(op));
  if (!op->info().spelling.empty()) return operation(op);
  std::string text = literal_text(op, type_is_settled);
  return {text, text.front() == '-' ? Precedence::Prefix : Precedence::Primary};
}

Expression Speller::operation(const Op* op) {
  if (op->is(Opcode::Not)) return value(op->operands[0]).negated();
  if (op->is(Opcode::Retain) && op->type.is(Kind::Unbound))
    return expand(op, "py::retain_if_bound($0)");
  llvm::StringRef spelling = op->info().spelling;
  Expression expression = expand(op, spelling);
  llvm::StringRef comparison = infix_of(spelling);
  if (llvm::StringRef opposite = opposite_of(op, comparison); !opposite.empty()) {
    auto [left, right] = spelling.split(comparison);
    expression.opposite = expand(op, (left + opposite + right).str()).text;
  }
  return expression;
}

Expression Speller::expand(const Op* op, llvm::StringRef spelling) {
  Expression result = {"", precedence_of(spelling)};
  for (size_t at = 0; at < spelling.size(); ++at) {
    if (spelling[at] != '$') {
      result.text += spelling[at];
    } else if (char placeholder = spelling[++at]; llvm::isDigit(placeholder)) {
      size_t index = placeholder - '0';
      expand_operand(op, index, needed_by(result.precedence, index), result);
    } else if (placeholder == '*') {
      for (size_t index = op->info().fixed_operands(); index < op->operands.size(); ++index) {
        if (result.text.back() != '(') result.text += ", ";
        result.append(value(op->operands[index]));
      }
    } else if (placeholder == 'r') {
      result.append(mention(variables_.of(op)));
    } else {
      result.text += expand_name(op, placeholder);
    }
  }
  return result;
}

void Speller::expand_operand(const Op* op, size_t index, Precedence needed, Expression& into) {
  bool type_is_settled =
      op->info().operand(index) == "int" &&
      llvm::all_of(op->operands, [](const Op* each) { return each->type.is(Kind::I64); }) &&
      !llvm::all_of(op->operands, [](const Op* each) { return each->is(Opcode::IntLiteral); });
  into.append(value(op->operands[index], type_is_settled), needed);
}

std::string Speller::overrides(llvm::StringRef numbers) const {
  llvm::SmallVector<std::string> arguments;
  for (llvm::StringRef number : llvm::split(numbers, ' ')) {
    const FunctionNames& names = tables_.function(std::stoll(number.str()));
    arguments.push_back("py::Override<" + names.body + ", " + names.info + '>');
  }
  return llvm::join(arguments, ", ");
}

std::string Speller::expand_name(const Op* op, char placeholder) {
  switch (placeholder) {
    case 'n':
      return std::to_string(op->number);
    case 't':
      return op->text;
    case 'q':
      return string_literal(op->text);
    case 'k':
      return tables_.constant(op->number);
    case 'g':
      return tables_.global(op->number);
    case 'b':
      return builtin_name(op->text);
    case 'l':
      return variables_.local(op->number);
    case 'f':
      return tables_.function(op->number).body + ", " + tables_.function(op->number).info;
    case 'x':
      return tables_.offer(op->text);
    case 'y':
      return cpp_type(op->type);
    case 'o':
      return overrides(op->text);
    case 'c':
      return caches_.maker(op);
    case 'v':
      return caches_.overridden(op);
    case 'p':
      return caches_.operator_cache(op);
    case 's':
      return caches_.shape(op);
    case 'm':
      return caches_.field(op);
    default:
      return caches_.attribute(op);
  }
}

}  // namespace py2cpp::emit
