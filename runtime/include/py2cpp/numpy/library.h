// What compiled code knows of NumPy, which it never imports and whose headers it does without.
//
// NumPy is looked for when a guard first needs it. Unless it is loaded, and has the layouts and the
// rules that are written here, all those guards fail.
#pragma once

#include "py2cpp/box.h"

namespace py2cpp::runtime::np {

/// NumPy's number for the dtype of each C++ type.
template <typename T>
inline constexpr int type_number =
    std::same_as<T, bool>     ? 0
    : std::same_as<T, float>  ? 11
    : std::same_as<T, double> ? 12
                              : 2 * __builtin_ctz(sizeof(T)) + (std::is_signed_v<T> ? 1 : 2);
inline constexpr int type_count = 13;

struct DtypeObject {
  PyObject header;
  PyTypeObject* scalar_type;
  char kind;
  char code;
  char byte_order;
  char unused;
  int number;
};

struct ArrayObject {
  static constexpr uint32_t owns_data = 0x4;
  static constexpr uint32_t aligned = 0x100;
  static constexpr uint32_t writable = 0x400;
  static constexpr uint32_t writes_back = 0x2000;
  static constexpr uint32_t warns_on_write = 0x80000000;

  PyObject header;
  char* data;
  int rank;
  const int64_t* extents;
  const int64_t* strides;  ///< In bytes.
  Object base;
  DtypeObject* dtype;
  uint32_t flags;
  Object weak_references;
};

template <typename T>
struct ScalarObject {
  PyObject header;
  T value;
};

/// All null until NumPy has been recognised.
struct Library {
  PyTypeObject* array_type;
  DtypeObject* dtypes[type_count];
  PyTypeObject* scalar_types[type_count];
  Object truths[2];
};
[[gnu::visibility("hidden")]] extern Library library;

/// Fills in `library` if it can, and runs no Python code.
[[gnu::cold]] bool recognise_library();

PY2CPP_INLINE bool expect_library() { return library.array_type || recognise_library(); }

PY2CPP_INLINE bool expect_array(Object object) {
  return Py_IS_TYPE(object, library.array_type) ||
         (expect_library() && (Py_IS_TYPE(object, library.array_type) || miss("ndarray", object)));
}

PY2CPP_INLINE const ArrayObject& as_array(Object array) {
  return *reinterpret_cast<const ArrayObject*>(array);
}

/// The bits of np.errstate's mask that say what is done about each error.
enum class Error : uint32_t { Divide = 07, Overflow = 070, Underflow = 0700, Invalid = 07000 };

/// The thread's np.errstate. An error that is not ignored is left to NumPy, by an exit.
struct Errors {
  PY2CPP_INLINE bool ignores(Error error) const {
    return (mask & static_cast<uint32_t>(error)) == 0;
  }
  bool operator==(const Errors&) const = default;

  uint32_t mask = 0;
};

Unboxed<Errors> current_errors();

PY2CPP_INLINE bool peek_errors(Errors& result) {
  const auto [errors, is_known] = current_errors();
  result = errors;
  return is_known;
}

/// Underflow leaves no mark on a result, so only the default of ignoring it is compiled.
PY2CPP_INLINE bool expect_quiet_underflow(Errors errors) {
  return errors.ignores(Error::Underflow) || miss("underflow to be ignored", "another errstate");
}

/// One of NumPy's functions, recognised by what it is and not by where it is bound.
struct Ufunc {
  using Loop = void (*)(char** places, const int64_t* count, const int64_t* strides, void* data);

  const char* name;
  Object known = null;
  Loop loops[2] = {};  ///< For float32 and for float64.
  void* data[2] = {};
};

[[gnu::cold]] bool recognise(Object object, Ufunc& ufunc);

PY2CPP_INLINE bool expect_callee(Object object, Ufunc& ufunc) {
  return object == ufunc.known || recognise(object, ufunc);
}

/// The class of a dtype's scalars, such as np.float32.
struct ScalarClass {
  int number;
};

PY2CPP_INLINE bool expect_callee(Object object, ScalarClass wanted) {
  return expect_library() &&
         (object == reinterpret_cast<Object>(library.scalar_types[wanted.number]) ||
          miss(library.scalar_types[wanted.number]->tp_name, object));
}

namespace callee {
inline constexpr ScalarClass int8{type_number<int8_t>};
inline constexpr ScalarClass int16{type_number<int16_t>};
inline constexpr ScalarClass int32{type_number<int32_t>};
inline constexpr ScalarClass int64{type_number<int64_t>};
inline constexpr ScalarClass uint8{type_number<uint8_t>};
inline constexpr ScalarClass uint16{type_number<uint16_t>};
inline constexpr ScalarClass uint32{type_number<uint32_t>};
inline constexpr ScalarClass uint64{type_number<uint64_t>};
inline constexpr ScalarClass float32{type_number<float>};
inline constexpr ScalarClass float64{type_number<double>};

inline constinit Ufunc absolute{"absolute"};
inline constinit Ufunc arctan{"arctan"};
inline constinit Ufunc ceil{"ceil"};
inline constinit Ufunc cos{"cos"};
inline constinit Ufunc exp{"exp"};
inline constinit Ufunc floor{"floor"};
inline constinit Ufunc isnan{"isnan"};
inline constinit Ufunc log{"log"};
inline constinit Ufunc log10{"log10"};
inline constinit Ufunc log2{"log2"};
inline constinit Ufunc sin{"sin"};
inline constinit Ufunc sqrt{"sqrt"};
inline constinit Ufunc tan{"tan"};
inline constinit Ufunc tanh{"tanh"};
}  // namespace callee

}  // namespace py2cpp::runtime::np
