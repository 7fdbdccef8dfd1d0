// NumPy's dtypes that have machine values, and its rules for the dtype of a result.
#pragma once

#include "ir/type.h"

namespace py2cpp::ir {

/// The scalar type that a name in NumPy stands for, such as float64 or intp; or else `object`.
Type scalar_named(llvm::StringRef name);
/// What the run time calls the dtype of a scalar or a machine value.
llvm::StringRef alias_of(Type number);

/// A dtype that is yet to be guessed is `never`.
inline Type array_of(Type scalar) { return {Kind::NdArray, {scalar}}; }

Type view_type(Type item, size_t rank);
size_t rank_of_view(Type view);

/// Whether it is, or may be, one of NumPy's scalars or the machine value of one.
inline bool is_numpy_number(Type type) {
  return type.is(Kind::NpScalar, Kind::NpNumber, Kind::NpValue, Kind::NpMixed);
}
bool has_float_dtype(Type type);
bool has_integer_dtype(Type type);
bool has_bool_dtype(Type type);

/// The scalar type of arithmetic on two numbers, one of which is taken to be NumPy's; or `object`.
Type promote(Type left, Type right);

/// An np_number that covers both types, or `object`.
Type join_with_numpy(Type left, Type right);

/// Whether every value of one machine type is also a value of an np_mixed.
bool can_mix(Type machine, Type mixed);

}  // namespace py2cpp::ir
