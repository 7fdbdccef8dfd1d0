// Guards on what an object is.
#pragma once

#include <bit>

#include "py2cpp/box.h"

namespace py2cpp::runtime {

PY2CPP_INLINE bool expect_list(Object object) { return is_list(object) || miss("list", object); }
PY2CPP_INLINE bool expect_tuple(Object object) { return is_tuple(object) || miss("tuple", object); }
PY2CPP_INLINE bool expect_str(Object object) { return is_str(object) || miss("str", object); }
PY2CPP_INLINE bool expect_dict(Object object) { return is_dict(object) || miss("dict", object); }
PY2CPP_INLINE bool expect_set(Object object) { return is_set(object) || miss("set", object); }
PY2CPP_INLINE bool expect_float(Object object) { return is_float(object) || miss("float", object); }
PY2CPP_INLINE bool expect_big(Object object) { return is_int(object) || miss("int", object); }

PY2CPP_INLINE PyTypeObject* list_type() { return &PyList_Type; }
PY2CPP_INLINE PyTypeObject* tuple_type() { return &PyTuple_Type; }
PY2CPP_INLINE PyTypeObject* str_type() { return &PyUnicode_Type; }
PY2CPP_INLINE PyTypeObject* dict_type() { return &PyDict_Type; }
PY2CPP_INLINE PyTypeObject* set_type() { return &PySet_Type; }

bool expect_equal_int(Object object, Object constant);

/// An exact int need only be equal.
PY2CPP_INLINE bool expect_same(Object object, Object constant) {
  return object == constant || expect_equal_int(object, constant);
}

/// That what was read before a pause has been read again.
template <typename T>
PY2CPP_INLINE bool expect_unchanged(const T& before, const T& after) {
  if constexpr (std::same_as<T, double>) {
    return expect_unchanged(std::bit_cast<uint64_t>(before), std::bit_cast<uint64_t>(after));
  } else {
    return before == after || miss("no change during a pause", "one");
  }
}

/// Whether freeing the object would run no code, if `survivor` were kept.
[[gnu::cold]] bool dies_quietly(Object object, Object survivor);

PY2CPP_INLINE bool expect_quiet_store(Object old, Object value = null) {
  return !old || Py_REFCNT(old) > 1 || dies_quietly(old, value);
}

/// A function of the standard library. It is recognised by its definition, not by where it is
/// bound, since that name may have been patched.
struct BuiltinFunction {
  const char* module;
  const char* name;
  Object known = null;
};

struct BuiltinType {
  PyTypeObject* type;
};

[[gnu::cold]] bool recognise(Object object, BuiltinFunction& function);

PY2CPP_INLINE bool expect_builtin(Object object, BuiltinFunction& function) {
  return object == function.known || recognise(object, function);
}

PY2CPP_INLINE bool expect_builtin(Object object, BuiltinType builtin) {
  return object == reinterpret_cast<Object>(builtin.type) || miss(builtin.type->tp_name, object);
}

namespace builtin {
inline constexpr BuiltinType bool_{&PyBool_Type};
inline constexpr BuiltinType complex{&PyComplex_Type};
inline constexpr BuiltinType dict{&PyDict_Type};
inline constexpr BuiltinType enumerate{&PyEnum_Type};
inline constexpr BuiltinType float_{&PyFloat_Type};
inline constexpr BuiltinType int_{&PyLong_Type};
inline constexpr BuiltinType list{&PyList_Type};
inline constexpr BuiltinType range{&PyRange_Type};
inline constexpr BuiltinType set{&PySet_Type};
inline constexpr BuiltinType str{&PyUnicode_Type};
inline constexpr BuiltinType tuple{&PyTuple_Type};

inline constinit BuiltinFunction abs{"builtins", "abs"};
inline constinit BuiltinFunction chr{"builtins", "chr"};
inline constinit BuiltinFunction isinstance{"builtins", "isinstance"};
inline constinit BuiltinFunction len{"builtins", "len"};
inline constinit BuiltinFunction max{"builtins", "max"};
inline constinit BuiltinFunction min{"builtins", "min"};
inline constinit BuiltinFunction ord{"builtins", "ord"};
inline constinit BuiltinFunction round{"builtins", "round"};
inline constinit BuiltinFunction sum{"builtins", "sum"};

inline constinit BuiltinFunction math_ceil{"math", "ceil"};
inline constinit BuiltinFunction math_cos{"math", "cos"};
inline constinit BuiltinFunction math_exp{"math", "exp"};
inline constinit BuiltinFunction math_floor{"math", "floor"};
inline constinit BuiltinFunction math_log{"math", "log"};
inline constinit BuiltinFunction math_sin{"math", "sin"};
inline constinit BuiltinFunction math_sqrt{"math", "sqrt"};
}  // namespace builtin

}  // namespace py2cpp::runtime
