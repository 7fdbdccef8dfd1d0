// The specialiser's dispatch, and its use of the fast-path registry.
#include "ir/passes/passes.h"
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/bit.h"

namespace py2cpp::ir {
namespace {

// Every int up to this is exactly a double.
constexpr int64_t exact_in_double = int64_t{1} << 53;

bool is_comparison(const OpInfo& path) {
  return llvm::is_contained({"lt", "le", "eq", "ne", "gt", "ge"}, path.replaces);
}

/// Where None would raise, an optional value is as good as present.
Type hint_for(const OpInfo& path, const Op* operand) {
  bool accepts_none = llvm::is_contained({"eq", "ne", "truth", "contains"}, path.replaces) ||
                      (path.replaces == "set_item" && path.operand(0) != "own");
  Type hint = operand->type.is(Kind::Object, Kind::Unbound) ? operand->hint : operand->type;
  if (hint.is(Kind::Big, Kind::Number, Kind::Optional)) hint = operand->hint;
  if (hint.is(Kind::Unbound)) hint = hint.argument(0);
  return accepts_none ? hint : hint.present();
}

/// An int would be converted as long as one operand is a float. That one is what is sure to be, or
/// else the first that is predicted to be.
bool may_be_int(const OpInfo& path, size_t index, llvm::ArrayRef<Op*> operands) {
  if (operands.size() == 1) return true;
  const Op* other = operands[1 - index];
  if (!hint_for(path, other).is(Kind::Float)) return false;
  return other->type.is(Kind::Float) || index == 1 || !hint_for(path, operands[0]).is(Kind::Float);
}

/// Whether a word that is too large for an int would be an error there anyway.
bool takes_small_word(const OpInfo& path, size_t index) {
  const bool is_subscript = path.replaces.ends_with("_item") && path.code != Opcode::GetItemAt;
  return path.code == Opcode::BytesSet || (is_subscript && index + 1 == path.operands.size());
}

bool is_exactly(Type type, llvm::StringRef word) {
  if (word == "big") return type.is_integer();
  return name_of(type.kind()) == word || (word == "str" && type.is(Kind::Char)) ||
         (word == "tuple" && type.is(Kind::Record));
}

}  // namespace

void specialise(Module& module) {
  FunctionIndex functions(module);
  for (const auto& function : module.functions) Specialiser(module, functions, *function).run();
}

Specialiser::Specialiser(const Module& module, const FunctionIndex& functions, Function& function)
    : module_(module),
      functions_(functions),
      function_(function),
      users_(function),
      loops_(function, Dominators(function)),
      stores_(function.locals.size()),
      rewriter_(module, function) {}

void Specialiser::run() {
  function_.for_each_op([&](const Op* op) {
    if (op->is(Opcode::StoreLocal, Opcode::ClearLocal)) stores_[op->number].push_back(op);
    if (op->is(Opcode::GetItem) && op->operands[1]->is(Opcode::Constant) &&
        op->operands[0]->is(Opcode::GetAttr) && users_.only(op->operands[0]) == op)
      literal_subscripts_.insert(op);
    if (op->is(Opcode::Yield))
      suspended_.insert(op->state->operands.begin(), op->state->operands.end());
  });
  find_wrapped();
  rewriter_.run([&](Op* op) { visit(op); });
}

void Specialiser::visit(Op* op) {
  if (op->is(Opcode::Parameter)) return;
  settle_result(op);
  finish_steps(op);
  if (read_pair(op)) return;
  switch (op->code) {
    case Opcode::GetIter:
    case Opcode::Iterate:
      return iterate(op);
    case Opcode::Advance:
      return advance(op);
    case Opcode::TakeItem:
      return take_item(op);
    case Opcode::CallMethod:
    case Opcode::CallMethodKeywords:
      return call_method(op);
    case Opcode::Receiver:
      if (op->operands[0]->is(Opcode::BuiltinMethod, Opcode::ForeignMethod))
        rewriter_.replace(op->operands[1]);
      return;
    default:
      // Everything else needs somewhere to exit to.
      if (op->state && !specialise_foreign(op) && !specialise_array(op) && !specialise_buffer(op) &&
          !specialise_scalar(op))
        specialise(op);
  }
}

void Specialiser::specialise(Op* op) {
  switch (op->code) {
    case Opcode::Binary:
      return binary(op);
    case Opcode::Compare:
    case Opcode::Unary:
      if (!compute_wrapped(op) && !specialise_word(op)) try_fast_path(op, op->text, op->operands);
      return;
    case Opcode::Truth:
      if (!try_fast_path(op, "truth", op->operands)) truth(op);
      return;
    case Opcode::GetItem:
    case Opcode::SetItem:
      if (!constant_bounds(module_, op->operands.back()).empty()) return constant_slice(op);
      [[fallthrough]];
    case Opcode::Contains:
      try_fast_path(op, op->info().name, op->operands);
      return;
    case Opcode::GetSlice:
    case Opcode::SetSlice:
      return slice(op, llvm::ArrayRef(op->operands).take_back(4));
    case Opcode::LoadGlobal:
      return load_global(op);
    case Opcode::StoreGlobal:
      return store_global(op);
    case Opcode::Unpack:
      return unpack(op);
    case Opcode::GetAttr:
      return get_attr(op);
    case Opcode::SetAttr:
      return set_attr(op);
    case Opcode::LoadCell:
      if (!rewriter_.is_checked())
        rewriter_.replace(rewriter_.emit(Opcode::PeekCell, op->operands));
      return;
    case Opcode::StoreCell:
      return store_cell(op);
    case Opcode::LoadMethod:
      return load_method(op);
    case Opcode::Call:
    case Opcode::CallKeywords:
      return call(op);
    default:
      return;
  }
}

const OpInfo* Specialiser::find_fast_path(const Op* op, llvm::StringRef generic,
                                          llvm::ArrayRef<Op*> operands) {
  for (const OpInfo* path : fast_paths_for(generic)) {
    if (fits(*path, op, operands)) return path;
  }
  return nullptr;
}

bool Specialiser::fits(const OpInfo& path, const Op* op, llvm::ArrayRef<Op*> operands) {
  if (path.operands.size() != operands.size()) return false;
  if (path.failure == Failure::Rejects && rewriter_.is_checked()) {
    bool divides = llvm::is_contained({"floor_div", "mod", "true_div"}, path.replaces);
    if (!divides || constant_int(module_, operands.back()).value_or(0) == 0) return false;
  }
  // Other powers are ordinary, and must not exit.
  if (path.code == Opcode::ComplexPow && constant_int(module_, operands[1]).value_or(0) < 1)
    return false;
  if (op->is(Opcode::Binary)) {
    Type result = type_of_word(path.result);
    if ((result.is_machine() ? result.boxed() : result) != op->hint) return false;
  }
  return llvm::all_of(llvm::seq(operands.size()),
                      [&](size_t index) { return fits_word(path, index, operands); });
}

bool Specialiser::fits_word(const OpInfo& path, size_t index, llvm::ArrayRef<Op*> operands) {
  llvm::StringRef word = path.operand(index);
  Type hint = hint_for(path, operands[index]);
  if (word == "any") return path.code != Opcode::GetItemAt || !hint.is(Kind::Dict, Kind::Object);
  if (word == "own") return true;
  // Writes have to be checked.
  if (word == "list" && hint.is(Kind::CheckedList)) return path.effect == Effect::Reads;
  // A list of words stays of one kind, so that it can be flat.
  if (index == 0 && hint.is(Kind::Int) && path.replaces == "set_item" &&
      operands[1]->hint.present().item().is(Kind::Word))
    return path.code == Opcode::ListUpdateWord;
  if (word == "real") {
    const bool meets_float =
        operands.size() == 1 || hint_for(path, operands[1 - index]).is(Kind::Float);
    return hint.is(Kind::Float, Kind::Int) || (hint.is(Kind::Number, Kind::Word) && meets_float);
  }
  if (word == "int" && hint.is(Kind::Word)) return takes_small_word(path, index);
  if (word == "word" && hint.is(Kind::Int))
    return operands.size() == 2 && path.operand(1 - index) == word;
  if (word == "float" && is_comparison(path)) {
    std::optional<int64_t> literal = constant_int(module_, operands[index]);
    if (literal) return -exact_in_double <= *literal && *literal <= exact_in_double;
  }
  Type machine = type_of_word(word);
  return machine.is_machine() ? hint == machine.boxed() : is_exactly(hint, word);
}

Op* Specialiser::convert(const OpInfo& path, size_t index, llvm::ArrayRef<Op*> operands) {
  Op* operand = operands[index];
  llvm::StringRef word = path.operand(index);
  Type type = type_of_word(word);
  if (!type.is_machine()) {
    if (!type.is(Kind::Object)) guard_type(operand, word);
    return operand;
  }
  if (type.is(Kind::F64) && hint_for(path, operand).is(Kind::Int)) {
    if (std::optional<int64_t> literal = constant_int(module_, operand)) {
      return rewriter_.emit(Opcode::FloatLiteral, {},
                            llvm::bit_cast<int64_t>(static_cast<double>(*literal)));
    }
    return rewriter_.emit(Opcode::IntToFloat, {rewriter_.unbox(operand, Kind::I64)});
  }
  if (type.is(Kind::F64) && hint_for(path, operand).is(Kind::Word))
    return rewriter_.emit(Opcode::FloatOfWord, {rewriter_.unbox(operand, Kind::U64)});
  if (word == "real" && !operand->type.is(Kind::Float) && may_be_int(path, index, operands)) {
    return rewriter_.emit(Opcode::UnboxReal, {operand});
  }
  bool passes_on = path.effect == Effect::Writes || path.code == Opcode::FloatMin ||
                   path.code == Opcode::FloatMax;
  return rewriter_.unbox(operand, type, passes_on);
}

void Specialiser::guard_type(Op* object, llvm::StringRef word) {
  if (is_exactly(object->type, word)) return;
  if (word == "list" && object->hint.present().is(Kind::CheckedList)) {
    rewriter_.emit(Opcode::GuardReadsAsList, {object});
  } else {
    rewriter_.emit(Opcode::GuardType, {object}, 0, word);
  }
}

void Specialiser::take_fast_path(const OpInfo& path, llvm::ArrayRef<Op*> operands) {
  llvm::SmallVector<Op*> converted;
  for (size_t index : llvm::seq(operands.size()))
    converted.push_back(convert(path, index, operands));
  finish_fast_path(path, converted);
}

void Specialiser::finish_fast_path(const OpInfo& path, llvm::ArrayRef<Op*> converted) {
  Op* result = rewriter_.emit(path.code, converted);
  if (result->type.is(Kind::Void) && path.replaces.starts_with(".")) {
    result = rewriter_.emit(Opcode::Constant, {}, module_.none);
    result->type = Kind::None;
  }
  bool wants_object = !llvm::is_contained({"truth", "contains"}, path.replaces);
  rewriter_.replace(wants_object ? rewriter_.box(result) : result);
}

bool Specialiser::try_fast_path(Op* op, llvm::StringRef generic, llvm::ArrayRef<Op*> operands) {
  const OpInfo* path = find_fast_path(op, generic, operands);
  if (path) take_fast_path(*path, operands);
  return path != nullptr;
}

}  // namespace py2cpp::ir
