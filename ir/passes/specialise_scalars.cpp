// Operators and calls on NumPy's scalars.
#include "ir/passes/hints.h"
#include "ir/passes/numpy_hints.h"
#include "ir/passes/specialiser.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace py2cpp::ir {
namespace {

bool may_be_none(const Op* value) {
  const Type hint = value->hint.is(Kind::Unbound) ? value->hint.argument(0) : value->hint;
  return hint.is(Kind::Optional);
}

}  // namespace

Type Specialiser::number_hint(const Op* value) {
  return (value->type.unboxed().is(Kind::Never) ? value->hint : value->type).present();
}

bool Specialiser::replace_with(Op* machine_value) {
  rewriter_.replace(rewriter_.box(machine_value));
  return true;
}

Op* Specialiser::emit_typed(Opcode code, llvm::ArrayRef<Op*> operands, Type boxed,
                            llvm::StringRef text) {
  Op* op = rewriter_.emit(code, operands, 0, text);
  op->type = boxed.unboxed();
  return op;
}

/// Beside a scalar that is a float, NumPy makes no difference between an int and a float.
Op* Specialiser::number_from(Op* object, Type beside) {
  const Type hint = number_hint(object);
  if (hint.is(Kind::Float, Kind::Number) && !object->type.is(Kind::Float) &&
      beside.is(Kind::NpScalar) && has_float_dtype(beside))
    return rewriter_.emit(Opcode::UnboxReal, {object});
  return rewriter_.unbox(object, hint.is(Kind::Number) ? Kind::F64 : hint.unboxed());
}

Op* Specialiser::index_from(Op* object) {
  if (!has_integer_dtype(number_hint(object))) return rewriter_.unbox(object, Kind::I64);
  return rewriter_.emit(Opcode::NpToInt, {number_from(object)});
}

Op* Specialiser::errors_for(Type result) {
  Op* errors = rewriter_.emit(Opcode::NpErrors, {});
  if (has_float_dtype(result)) rewriter_.emit(Opcode::NpGuardUnderflow, {errors});
  return errors;
}

Op* Specialiser::cast_to(Type scalar, Op* number, llvm::StringRef way) {
  if (number->type == scalar.unboxed()) return number;
  if (scalar.name() == "float32") errors_for(scalar);
  return emit_typed(Opcode::NpCast, {number}, scalar, way);
}

Op* Specialiser::compare_numbers(llvm::StringRef comparison, Op* left, Op* right) {
  for (const Op* each : {left, right}) {
    if (each->type.name() == "float32") errors_for(each->type);
  }
  const Type result = numpy_compare_hint(left->type.boxed(), right->type.boxed());
  return emit_typed(Opcode::NpCompare, {left, right}, result, comparison);
}

bool Specialiser::specialise_scalar(Op* op) {
  if (op->is(Opcode::Call)) return call_machine_type(op) || call_on_scalars(op);
  if (op->is(Opcode::GetItem, Opcode::SetItem)) return subscript_by_scalar(op);
  if (!op->is(Opcode::Binary, Opcode::Compare, Opcode::Unary, Opcode::Truth)) return false;
  const Type first = number_hint(op->operands.front());
  const Type last = number_hint(op->operands.back());
  if (!is_numpy_number(first) && !is_numpy_number(last)) return false;

  llvm::StringRef operation = op->text;
  operation.consume_front("inplace_");
  if (op->is(Opcode::Truth, Opcode::Compare) && llvm::any_of(op->operands, may_be_none))
    return true;
  if (op->is(Opcode::Truth)) {
    rewriter_.replace(rewriter_.emit(Opcode::NpTruth, {number_from(op->operands[0])}));
  } else if (op->is(Opcode::Unary)) {
    compute(operation, numpy_unary_hint(operation, first), op->operands);
  } else if (op->is(Opcode::Binary)) {
    compute(operation, numpy_binary_hint(operation, first, last), op->operands);
  } else if (is_numpy_number(numpy_compare_hint(first, last))) {
    Op* left = number_from(op->operands[0], last);
    replace_with(compare_numbers(operation, left, number_from(op->operands[1], first)));
  }
  return true;
}

void Specialiser::compute(llvm::StringRef operation, Type result, llvm::ArrayRef<Op*> objects) {
  if (!is_numpy_number(result)) return;
  llvm::SmallVector<Op*> operands = {errors_for(result)};
  for (auto [object, other] : llvm::zip(objects, llvm::reverse(objects)))
    operands.push_back(number_from(object, number_hint(other)));
  replace_with(emit_typed(Opcode::NpCompute, operands, result, operation));
}

/// A list or its like, with one of NumPy's integers for an index.
bool Specialiser::subscript_by_scalar(Op* op) {
  auto operands = llvm::to_vector(op->operands);
  const Type container = operands[operands.size() - 2]->hint.present();
  if (!has_integer_dtype(number_hint(operands.back())) ||
      !container.is(Kind::List, Kind::CheckedList, Kind::Tuple, Kind::Record, Kind::Str,
                    Kind::Bytes))
    return false;
  operands.back() = rewriter_.box(index_from(operands.back()));
  const OpInfo* path = find_fast_path(op, op->info().name, operands);
  // Any other object would be told the index's type.
  if (path && path->code != Opcode::GetItemAt) take_fast_path(*path, operands);
  return true;
}

bool Specialiser::call_on_scalars(Op* call) {
  const Type callee = call->operands[0]->hint;
  if (!callee.is(Kind::External) || call->operands.size() < 2) return false;
  llvm::StringRef name = callee.name();
  Op* argument = call->operands[1];
  const Type hint = number_hint(argument);
  if (name == "builtins.min" || name == "builtins.max") return choose_extreme(call);
  if (call->operands.size() != 2) return false;
  if (name.consume_front("numpy.")) return call_numpy(call, name);
  if (!is_numpy_number(hint)) return keep_number(call);

  if (name == "builtins.abs") {
    const Type result = numpy_unary_hint("absolute", hint);
    if (is_numpy_number(result)) guard_builtin(call);
    compute("absolute", result, argument);
  } else if (name == "builtins.int" || name == "builtins.float") {
    guard_builtin(call);
    const Opcode code = name == "builtins.int" ? Opcode::NpToInt : Opcode::NpToFloat;
    replace_with(rewriter_.emit(code, {number_from(argument)}));
  } else if (name.starts_with("math.") && !llvm::is_contained({"math.floor", "math.ceil"}, name)) {
    call_builtin(call, name,
                 rewriter_.box(rewriter_.emit(Opcode::NpToFloat, {number_from(argument)})));
  } else if (hint.is(Kind::NpScalar) && has_float_dtype(hint) &&
             llvm::is_contained({"math.floor", "math.ceil", "builtins.round"}, name)) {
    call_builtin(call, name,
                 rewriter_.box(rewriter_.emit(Opcode::NpToFloat, {number_from(argument)})));
  } else {
    return false;
  }
  return true;
}

/// int() of an int and float() of a float, which code that is wary of NumPy's scalars is full of.
bool Specialiser::keep_number(Op* call) {
  const Type hint = number_hint(call->operands[1]);
  if (!hint.is(Kind::Int, Kind::Float) ||
      call->operands[0]->hint.name() != "builtins." + name_of(hint.kind()).str() ||
      !call->operands[1]->is(Opcode::Box))
    return false;
  guard_builtin(call);
  rewriter_.replace(call->operands[1]);
  return true;
}

bool Specialiser::call_numpy(Op* call, llvm::StringRef name) {
  Op* argument = call->operands[1];
  const Type result = numpy_function_hint(name, number_hint(argument));
  if (!result.is(Kind::NpScalar)) return false;
  const bool is_class = scalar_named(name).is(Kind::NpScalar);
  if (is_class) name = result.name();
  if (name == "abs") name = "absolute";
  rewriter_.emit(Opcode::NpGuardCallee, {call->operands[0]}, 0, name);
  if (is_class) return replace_with(cast_to(result, number_from(argument), "as_scalar"));
  compute(name, result, argument);
  return true;
}

/// min() and max() keep the earlier of two, unless the later one compares as beyond it.
bool Specialiser::choose_extreme(Op* call) {
  const auto arguments = llvm::ArrayRef(call->operands).drop_front();
  Type result;
  for (const Op* each : arguments) result = join(result, number_hint(each));
  auto is_machine = [](const Op* each) { return !number_hint(each).unboxed().is(Kind::Never); };
  if (arguments.size() < 2 || !is_numpy_number(result) || !llvm::all_of(arguments, is_machine))
    return false;
  guard_builtin(call);
  const llvm::StringRef comparison = call->operands[0]->hint.name() == "builtins.min" ? "lt" : "gt";
  Op* best = nullptr;
  for (Op* argument : arguments) {
    Op* number =
        rewriter_.unbox(argument, number_hint(argument).unboxed(), /*keeps_identity=*/true);
    number = rewriter_.known_unboxed(rewriter_.box(number), result.unboxed());
    if (best) {
      Op* is_beyond = rewriter_.emit(Opcode::NpTruth, {compare_numbers(comparison, number, best)});
      number = emit_typed(Opcode::NpSelect, {is_beyond, number, best}, result);
    }
    best = number;
  }
  return replace_with(best);
}

}  // namespace py2cpp::ir
