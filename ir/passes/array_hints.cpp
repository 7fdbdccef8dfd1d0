// The hints of operations on arrays and on NumPy's scalars, and guesses from how values are used.
#include "ir/passes/hints.h"
#include "ir/passes/numpy_hints.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace py2cpp::ir {
namespace {

bool involves_numpy(Type hint) { return hint.is(Kind::NdArray) || is_numpy_number(hint); }

Type item_or_itself(Type hint) { return hint.is(Kind::NdArray) ? hint.item() : hint; }

/// Applies a rule for scalars to each item, where an operand is an array.
Type elementwise(Type left, Type right, llvm::function_ref<Type(Type, Type)> rule) {
  const Type first = item_or_itself(left);
  const Type second = item_or_itself(right);
  if (first.is(Kind::Never) || second.is(Kind::Never)) return Kind::Never;
  const Type result = rule(first, second);
  return left.is(Kind::NdArray) || right.is(Kind::NdArray) ? array_of(result) : result;
}

Type operator_hint(const Op* op, Type left, Type right) {
  llvm::StringRef operation = op->text;
  if (operation.consume_front("inplace_") && left.is(Kind::NdArray)) return left;
  if (operation == "matmul") return Kind::Object;
  return elementwise(left, right, [&](Type first, Type second) {
    if (op->is(Opcode::Unary)) return numpy_unary_hint(operation, first);
    return op->is(Opcode::Compare) ? numpy_compare_hint(first, second)
                                   : numpy_binary_hint(operation, first, second);
  });
}

Type attribute_hint(Type array, llvm::StringRef name) {
  if (name == "shape") return {Kind::Tuple, {Kind::Int}};
  if (name == "size" || name == "ndim") return Kind::Int;
  if (name == "T") return array;
  if (name != "dtype" || !array.item().is(Kind::NpScalar, Kind::Never)) return Kind::Object;
  if (array.item().is(Kind::Never)) return Kind::Never;
  return Type::named(Kind::External, "numpy." + array.item().name().str());
}

llvm::StringRef callee_of(const Op* op) {
  const bool is_call = op->is(Opcode::Call, Opcode::CallKeywords);
  return is_call && op->operands[0]->hint.is(Kind::External) ? op->operands[0]->hint.name() : "";
}

Type item_for_typecode(const Constant& code) {
  auto is_among = [&](llvm::StringRef codes) {
    return code.type.is(Kind::Char) && llvm::is_contained(codes, code.bits);
  };
  return is_among("fd") ? Kind::Float : is_among("bBhHiIlq") ? Kind::Int : Kind::Object;
}

bool wants_integer(const Op* user, const Op* value) {
  if (user->is(Opcode::GetItem, Opcode::SetItem)) return user->operands.back() == value;
  const llvm::StringRef text =
      user->is(Opcode::Binary, Opcode::Unary) ? user->text : llvm::StringRef();
  return text.contains("bit_") || text.contains("shift") || text == "invert" ||
         callee_of(user) == "builtins.range";
}

}  // namespace

std::optional<Type> ArrayHints::hint_of(const Op* op) {
  if (op->operands.empty()) return std::nullopt;
  const Type first = op->operands.front()->hint.present();
  const Type last = op->operands.back()->hint.present();
  switch (op->code) {
    case Opcode::Binary:
    case Opcode::Compare:
    case Opcode::Unary:
      if (first.is(Kind::Instance) || (!involves_numpy(first) && !involves_numpy(last))) break;
      return operator_hint(op, first, last);
    case Opcode::GetAttr:
      if (first.is(Kind::Buffer) && module_.constants[op->number].text == "shape")
        return Type(Kind::Tuple, {Kind::Int});
      if (!first.is(Kind::NdArray)) break;
      return attribute_hint(first, module_.constants[op->number].text);
    case Opcode::GetItem:
      if (first.is(Kind::Buffer) && last.is(Kind::Record)) return first.item();
      if (!first.is(Kind::NdArray)) break;
      return subscript_hint(first, op->operands[1]);
    case Opcode::Call:
    case Opcode::CallKeywords:
    case Opcode::CallMethod:
      return call_hint(op);
    default:
      break;
  }
  return std::nullopt;
}

Type ArrayHints::subscript_hint(Type array, const Op* index) const {
  const Type hint = index->hint.present();
  auto picks_many = [&](const Op* part) {
    return is_slice(module_, part) || part->hint.is(Kind::NdArray, Kind::List, Kind::None);
  };
  if (picks_many(index) ||
      (index->is(Opcode::BuildTuple) && llvm::any_of(index->operands, picks_many)))
    return array;
  const llvm::ArrayRef<Type> parts =
      hint.is(Kind::Record) ? hint.arguments() : llvm::ArrayRef(hint);
  if (llvm::is_contained(parts, Type(Kind::Never))) return Kind::Never;
  return !parts.empty() && llvm::all_of(parts, is_integer_index) ? array.item() : Kind::Object;
}

std::optional<Type> ArrayHints::call_hint(const Op* call) const {
  const Op* callee = call->operands[0];
  if (callee->is(Opcode::LoadMethod) && callee->operands[0]->hint.present().is(Kind::NdArray)) {
    const llvm::StringRef name = module_.constants[callee->number].text;
    const Type array = callee->operands[0]->hint.present();
    if (name == "astype" && call->operands.size() == 3)
      return numpy_call_hint("array", {array, call->operands[2]->hint});
    const bool is_alike =
        llvm::is_contained({"copy", "ravel", "flatten", "reshape", "transpose"}, name);
    return is_alike ? array : Kind::Object;
  }
  llvm::StringRef name = callee_of(call);
  const Type last = call->operands.back()->hint.present();
  if (name == "builtins.abs" && is_numpy_number(last)) return numpy_unary_hint("absolute", last);
  if (name == "array.array" && call->operands.size() > 1 && call->operands[1]->is(Opcode::Constant))
    return Type(Kind::Buffer, {item_for_typecode(module_.constants[call->operands[1]->number])});
  if (!name.consume_front("numpy.")) return std::nullopt;
  const size_t keywords = call->is(Opcode::Call) ? 0 : module_.constants[call->number].names.size();
  const auto positional = llvm::ArrayRef(call->operands).drop_front().drop_back(keywords);
  auto hints = llvm::map_to_vector(positional, [](const Op* each) { return each->hint; });
  const Type result = numpy_call_hint(name, hints, dtype_given_to(call));
  return keywords == 0 || result.is(Kind::NdArray, Kind::Never) ? result : Kind::Object;
}

std::optional<Type> ArrayHints::dtype_given_to(const Op* call) const {
  if (!call->is(Opcode::CallKeywords)) return std::nullopt;
  const std::vector<std::string>& names = module_.constants[call->number].names;
  for (auto [name, value] : llvm::zip(llvm::reverse(names), llvm::reverse(call->operands))) {
    if (name != "dtype") continue;
    if (!value->is(Opcode::Constant)) return value->hint;
    return Type::named(Kind::External, "numpy." + module_.constants[value->number].text);
  }
  return std::nullopt;
}

bool ArrayHints::wants_array(const Op* user, const Op* value) const {
  switch (user->code) {
    case Opcode::GetItem:
    case Opcode::GetSlice:
    case Opcode::GetIter:
    case Opcode::Iterate:
    case Opcode::Unpack:
      return user->operands[0] == value;
    case Opcode::SetItem:
    case Opcode::SetSlice:
      return user->operands[1] == value;
    case Opcode::GetAttr:
    case Opcode::LoadMethod:
      return module_.constants[user->number].text != "item";
    case Opcode::Binary:
      return user->text.ends_with("matmul");
    case Opcode::Call:
      break;
    default:
      return false;
  }
  if (const Function* callee = functions_.find(user->operands[0]->hint)) {
    const auto place = llvm::find(user->operands, value) - user->operands.begin() - 1;
    return place >= 0 && place < callee->parameter_count &&
           callee->locals[place].hint.present().is(Kind::NdArray);
  }
  return llvm::is_contained(
      {"builtins.len", "builtins.sum", "builtins.enumerate", "builtins.zip", "numpy.dot",
       "numpy.sum", "numpy.mean", "numpy.argmax", "numpy.argmin"},
      callee_of(user));
}

bool ArrayHints::any_use(const Function& function, const Op* value,
                         llvm::function_ref<bool(const Op*, const Op*)> test) {
  const Users& users = users_.try_emplace(&function, function).first->second;
  llvm::DenseSet<const Op*> seen;
  llvm::SmallVector<const Op*> pending = {value};
  while (!pending.empty()) {
    value = pending.pop_back_val();
    if (!seen.insert(value).second) continue;
    for (const Op* user : users.of(value)) {
      if (test(user, value)) return true;
      llvm::append_range(pending, carriers_of(value, user));
    }
  }
  return false;
}

Type ArrayHints::reconsider(const Function& function, const Op* op, Type hint) {
  if (!hint.is(Kind::NpScalar) || !op->is(Opcode::GetItem, Opcode::TakeItem, Opcode::TupleItem))
    return hint;
  auto is_array_use = [&](const Op* user, const Op* value) { return wants_array(user, value); };
  return any_use(function, op, is_array_use) ? array_of(hint) : hint;
}

Type ArrayHints::guess_dtype(const Function& function, const Op* parameter) {
  auto is_index = [&](const Op* user, const Op* value) {
    return wants_integer(user, value) ||
           (user->is(Opcode::BuildTuple) && any_use(function, user, wants_integer));
  };
  auto gives_integer = [&](const Op* user, const Op* array) {
    auto is_integer_item = [&](const Op* take, const Op* /*loop*/) {
      return take->is(Opcode::TakeItem) && any_use(function, take, is_index);
    };
    if (user->is(Opcode::Iterate)) return any_use(function, user, is_integer_item);
    return user->is(Opcode::GetItem) && user->operands[0] == array &&
           any_use(function, user, is_index);
  };
  return scalar_named(any_use(function, parameter, gives_integer) ? "int64" : "float64");
}

}  // namespace py2cpp::ir
