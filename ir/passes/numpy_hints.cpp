// The hints of NumPy's operators and functions, from the hints of their operands.
#include "ir/passes/numpy_hints.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::ir {
namespace {

bool is_among(llvm::StringRef name, llvm::StringRef names) {
  return llvm::is_contained(llvm::split(names, ' '), name);
}

/// Unless one operand is sure to be NumPy's, the result may be Python's.
Type as_sure_as(Type scalar, Type left, Type right) {
  if (!scalar.is(Kind::NpScalar) || left.is(Kind::NpScalar) || right.is(Kind::NpScalar))
    return scalar;
  if (left.is(Kind::Number) || right.is(Kind::Number)) return Kind::Object;
  return join_with_numpy(scalar, has_bool_dtype(scalar) ? Kind::Bool : Kind::Int);
}

bool may_be_python_bool(Type type) { return type.is(Kind::NpNumber) && has_bool_dtype(type); }

bool is_defined_on(llvm::StringRef operation, Type scalar) {
  if (is_among(operation, "bit_and bit_or bit_xor")) return !has_float_dtype(scalar);
  if (is_among(operation, "lshift rshift")) return has_integer_dtype(scalar);
  if (is_among(operation, "floor_div mod") && scalar.name() == "float32") return false;
  return is_among(operation, "add sub mul true_div floor_div mod pow") && !has_bool_dtype(scalar);
}

/// The dtype that a `dtype` argument names.
Type dtype_from(Type argument) {
  llvm::StringRef name = argument.is(Kind::External) ? argument.name() : "";
  if (name == "builtins.float") return scalar_named("float64");
  if (name == "builtins.int") return scalar_named("int64");
  if (name.consume_front("numpy.") || name.consume_front("builtins.")) return scalar_named(name);
  return argument.is(Kind::Never) ? argument : Kind::Object;
}

/// The dtype of an array that is made from this.
Type dtype_holding(Type source) {
  while (source.is(Kind::NdArray, Kind::List, Kind::Tuple, Kind::Record, Kind::Range))
    source = source.item();
  if (source.is(Kind::Float, Kind::Number)) return scalar_named("float64");
  if (source.is(Kind::Int)) return scalar_named("int64");
  if (source.is(Kind::Bool)) return scalar_named("bool");
  if (source.is(Kind::NpNumber)) return scalar_named(source.name());
  return source.is(Kind::NpScalar, Kind::Never) ? source : Kind::Object;
}

/// A function that makes an array.
struct ArrayMaker {
  static constexpr int nowhere = -1;

  llvm::StringRef names;
  int dtype_place;
  int model_place;  ///< The argument that decides a dtype that is not given, or else it is float64.
};

constexpr ArrayMaker array_makers[] = {
    {"zeros ones empty identity frombuffer", 1, ArrayMaker::nowhere},
    {"linspace eye", ArrayMaker::nowhere, ArrayMaker::nowhere},
    {"zeros_like ones_like empty_like array asarray ascontiguousarray asfortranarray", 1, 0},
    {"full", 2, 1},
    {"full_like", 2, 0},
    {"copy sort pad reshape ravel transpose", ArrayMaker::nowhere, 0},
};

Type made_dtype(const ArrayMaker& maker, llvm::ArrayRef<Type> arguments) {
  auto has = [&](int place) { return place >= 0 && place < std::ssize(arguments); };
  if (has(maker.dtype_place)) return dtype_from(arguments[maker.dtype_place]);
  if (maker.model_place == ArrayMaker::nowhere) return scalar_named("float64");
  return has(maker.model_place) ? dtype_holding(arguments[maker.model_place].present())
                                : Kind::Object;
}

}  // namespace

Type numpy_binary_hint(llvm::StringRef operation, Type left, Type right) {
  Type result = promote(left, right);
  if (!result.is(Kind::NpScalar) || may_be_python_bool(left) || may_be_python_bool(right))
    return Kind::Object;
  if (operation == "true_div" && !has_float_dtype(result)) result = scalar_named("float64");
  if (!is_defined_on(operation, result)) return Kind::Object;
  // For mixed dtypes NumPy takes powers with code of its own, which rounds differently.
  auto is_other = [&](Type each) { return is_numpy_number(each) && each.name() != result.name(); };
  if (operation == "pow" && has_float_dtype(result) && (is_other(left) || is_other(right)))
    return Kind::Object;
  return as_sure_as(result, left, right);
}

Type numpy_compare_hint(Type left, Type right) {
  if (!promote(left, right).is(Kind::NpScalar)) return Kind::Object;
  return as_sure_as(scalar_named("bool"), left, right);
}

Type numpy_unary_hint(llvm::StringRef operation, Type operand) {
  const bool is_defined = operation == "invert"
                              ? !has_float_dtype(operand) && !may_be_python_bool(operand)
                              : is_among(operation, "neg absolute") && !has_bool_dtype(operand);
  return is_defined ? operand : Kind::Object;
}

Type numpy_function_hint(llvm::StringRef name, Type operand) {
  if (!is_numpy_number(operand) && !operand.is(Kind::Int, Kind::Word, Kind::Float))
    return Kind::Object;
  if (const Type scalar = scalar_named(name); scalar.is(Kind::NpScalar))
    return has_bool_dtype(scalar) ? Kind::Object : scalar;
  const Type dtype = dtype_holding(operand);
  if (has_bool_dtype(dtype) || !dtype.is(Kind::NpScalar)) return Kind::Object;
  if (is_among(name, "abs absolute")) return dtype;
  if (name == "isnan") return scalar_named("bool");
  if (is_among(name, "ceil floor")) return has_float_dtype(dtype) ? dtype : Kind::Object;
  if (!is_among(name, "sqrt exp log log2 log10 sin cos tan tanh arctan")) return Kind::Object;
  // Those of eight bits give float16.
  if (is_among(dtype.name(), "int8 uint8")) return Kind::Object;
  return promote(dtype, scalar_named("float32"));
}

Type numpy_call_hint(llvm::StringRef name, llvm::ArrayRef<Type> arguments,
                     std::optional<Type> dtype) {
  for (const ArrayMaker& maker : array_makers) {
    if (is_among(name, maker.names))
      return array_of(dtype ? dtype_from(*dtype) : made_dtype(maker, arguments));
  }
  if (name == "arange")
    return array_of(dtype ? dtype_from(*dtype) : dtype_holding({Kind::Record, arguments}));
  if (name == "argsort") return array_of(scalar_named("int64"));
  if (arguments.size() != 1 || dtype) return Kind::Object;
  const Type operand = arguments[0].present();
  if (operand.is(Kind::Never)) return operand;
  if (!operand.is(Kind::NdArray)) return numpy_function_hint(name, operand);
  if (operand.item().is(Kind::Never)) return Kind::Never;
  const Type item = numpy_function_hint(name, operand.item());
  return item.is(Kind::Object) ? item : array_of(item);
}

bool is_numpy_constant(llvm::StringRef name) { return is_among(name, "pi e inf"); }

}  // namespace py2cpp::ir
