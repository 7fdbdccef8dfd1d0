// The table of dtypes, and promotion as NumPy 2 has it: Python's numbers adapt to NumPy's.
#include "ir/dtypes.h"

#include <algorithm>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace py2cpp::ir {
namespace {

enum class Sort : uint8_t { None, Bool, Unsigned, Signed, Float };

struct Dtype {
  llvm::StringRef name;
  Sort sort = Sort::None;
  int bits = 0;
  llvm::StringRef other_names;
};

constexpr Dtype dtypes[] = {
    {"bool", Sort::Bool, 1, "bool_"},
    {"uint8", Sort::Unsigned, 8, "ubyte"},
    {"int8", Sort::Signed, 8, "byte"},
    {"uint16", Sort::Unsigned, 16, "ushort"},
    {"int16", Sort::Signed, 16, "short"},
    {"uint32", Sort::Unsigned, 32, "uintc"},
    {"int32", Sort::Signed, 32, "intc"},
    {"uint64", Sort::Unsigned, 64, "uint uintp ulong"},
    {"int64", Sort::Signed, 64, "int_ intp long"},
    {"float32", Sort::Float, 32, "single"},
    {"float64", Sort::Float, 64, "double"},
};

Dtype dtype_of(Type type) {
  if (!is_numpy_number(type)) return {};
  const Dtype* found =
      llvm::find_if(dtypes, [&](const Dtype& each) { return each.name == type.name(); });
  return found == std::end(dtypes) ? Dtype() : *found;
}

Type scalar_of(const Dtype& dtype) { return Type::named(Kind::NpScalar, dtype.name); }

bool casts_safely(const Dtype& from, const Dtype& to) {
  if (from.sort > to.sort) return false;
  return from.sort == to.sort ? from.bits <= to.bits : from.bits < to.bits || to.name == "float64";
}

Type promote_with_python(const Dtype& dtype, Type weak) {
  if (dtype.sort == Sort::None) return Kind::Object;
  if (weak.is(Kind::Int, Kind::Word))
    return dtype.sort == Sort::Bool ? scalar_named("int64") : scalar_of(dtype);
  if (dtype.sort == Sort::Float && weak.is(Kind::Float, Kind::Number)) return scalar_of(dtype);
  return weak.is(Kind::Float) ? scalar_named("float64") : Kind::Object;
}

}  // namespace

Type scalar_named(llvm::StringRef name) {
  for (const Dtype& dtype : dtypes) {
    if (dtype.name == name || llvm::is_contained(llvm::split(dtype.other_names, ' '), name))
      return scalar_of(dtype);
  }
  return Kind::Object;
}

llvm::StringRef alias_of(Type number) { return has_bool_dtype(number) ? "bool_" : number.name(); }

Type view_type(Type item, size_t rank) {
  return Type::named(Kind::NpView, std::to_string(rank), {item});
}

size_t rank_of_view(Type view) {
  size_t rank = 0;
  return view.name().getAsInteger(10, rank) ? 0 : rank;
}

bool has_float_dtype(Type type) { return dtype_of(type).sort == Sort::Float; }
bool has_bool_dtype(Type type) { return dtype_of(type).sort == Sort::Bool; }
bool has_integer_dtype(Type type) {
  return llvm::is_contained({Sort::Signed, Sort::Unsigned}, dtype_of(type).sort);
}

Type promote(Type left, Type right) {
  const Dtype first = dtype_of(left);
  const Dtype second = dtype_of(right);
  if (first.sort == Sort::None) return promote_with_python(second, left);
  if (second.sort == Sort::None) return promote_with_python(first, right);
  return scalar_of(*llvm::find_if(dtypes, [&](const Dtype& each) {
    return casts_safely(first, each) && casts_safely(second, each);
  }));
}

Type join_with_numpy(Type left, Type right) {
  if (!is_numpy_number(left)) std::swap(left, right);
  const Type mixed = Type::named(Kind::NpMixed, left.name());
  const bool covers = right.is(Kind::Number)     ? has_float_dtype(left)
                      : right.is(Kind::NpNumber) ? right.name() == left.name()
                                                 : can_mix(right.unboxed(), mixed);
  return covers ? mixed.boxed() : Kind::Object;
}

bool can_mix(Type machine, Type mixed) {
  // An int64_t holds the value of a mixed integer.
  if (!mixed.is(Kind::NpMixed) || mixed.name() == "uint64") return false;
  if (machine.is(Kind::NpValue)) return machine.name() == mixed.name();
  if (has_bool_dtype(mixed)) return machine.is(Kind::Bit);
  return machine.is(Kind::I64) || (machine.is(Kind::F64) && has_float_dtype(mixed));
}

}  // namespace py2cpp::ir
