// Defaults, numbers and ids, as both forms write them.
#include "ir/text_format.h"

#include <bit>
#include <charconv>
#include <cmath>

#include "ir/placeholders.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::ir {

Type default_type(Opcode code) {
  if (code == Opcode::State || code == Opcode::Locals) return Kind::State;
  return type_of_word(info_of(code).result);
}

bool shows_number(const Op& op) {
  const bool is_literal = op.info().name.ends_with("_literal");
  return op.number != default_number(op.code) || is_literal || op.is(Opcode::State) ||
         names_constant(op.info()) || names_local(op.info()) || mentions(op.info(), {"$n", "$f"});
}

Notation notation_of(const Op& op) {
  if (op.is(Opcode::FloatLiteral)) return Notation::Float;
  return op.is(Opcode::WordLiteral) ? Notation::Unsigned : Notation::Signed;
}

Notation notation_of(const Constant& constant) {
  if (constant.type.is(Kind::Float)) return Notation::Float;
  return constant.type.is(Kind::Word) ? Notation::Unsigned : Notation::Signed;
}

std::string number_text(int64_t bits, Notation notation) {
  if (notation == Notation::Signed) return llvm::itostr(bits);
  if (notation == Notation::Unsigned) return llvm::utostr(bits);
  const auto value = std::bit_cast<double>(bits);
  if (!std::isfinite(value)) return "0x" + llvm::utohexstr(bits);
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr};
}

llvm::DenseMap<const Op*, unsigned> written_ids(const Function& function) {
  llvm::DenseMap<const Op*, unsigned> ids;
  function.for_each_op([&](const Op* op) {
    if (!op->type.is(Kind::Void)) ids.try_emplace(op, ids.size());
  });
  function.for_each_op([&](const Op* op) { ids.try_emplace(op, ids.size()); });
  return ids;
}

}  // namespace py2cpp::ir
