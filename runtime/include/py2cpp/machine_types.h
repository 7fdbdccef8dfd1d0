// Calls of uint32, float32 and the other machine types of py2cpp_types.
#pragma once

#include <bit>
#include <climits>
#include <limits>

#include "py2cpp/call.h"
#include "py2cpp/words.h"

namespace py2cpp::runtime {

// As py2cpp_types names them.
using int8 = int8_t;
using int16 = int16_t;
using int32 = int32_t;
using int64 = int64_t;
using uint8 = uint8_t;
using uint16 = uint16_t;
using uint32 = uint32_t;
using uint64 = uint64_t;
using float32 = float;
using float64 = double;

/// One of the classes. It is recognised by a mark on its definition, not by where it is bound.
class MachineType {
 public:
  constexpr MachineType(const char* family, int bits) : family_(family), bits_(bits) {}

  /// Whether calling the object would run the original __new__, unseen, and nothing else.
  PY2CPP_INLINE bool accepts(Thread* thread, Object callee) {
    const bool is_known = Py_TYPE(callee)->tp_call == PyType_Type.tp_call &&
                          reinterpret_cast<PyTypeObject*>(callee)->tp_version_tag == version_ &&
                          as_function(maker_)->func_code == code_;
    return (is_known || learn(callee)) && can_omit_call(thread, code_);
  }

 private:
  [[gnu::cold]] bool learn(Object callee);

  const char* family_;
  int bits_;
  uint32_t version_ = no_version;
  // The class holds these for as long as it has that version.
  Object maker_ = null;
  Object code_ = null;
};

template <typename T>
inline constinit MachineType machine_type(std::floating_point<T> ? "float"
                                          : std::is_signed_v<T>  ? "int"
                                                                 : "uint",
                                          sizeof(T) * CHAR_BIT);

template <typename T>
PY2CPP_INLINE bool expect_machine_type(Thread* thread, Object callee) {
  return machine_type<T>.accepts(thread, callee);
}

template <typename T>
PY2CPP_INLINE int64_t wrap(uint64_t bits) {
  return static_cast<T>(bits);
}

template <std::unsigned_integral T>
PY2CPP_INLINE int64_t shift_both_ways(int64_t a, uint64_t left, int64_t right) {
  constexpr uint64_t width = std::numeric_limits<T>::digits;
  if (std::in_range<T>(a) && low_bits(right) < width && left == (0 - low_bits(right)) % width)
      [[likely]]
    return std::rotr(static_cast<T>(a), static_cast<int>(right));
  return wrap<T>(wrapping_lshift(low_bits(a), left) | low_bits(a >> min(right, 63)));
}

PY2CPP_INLINE double round_to_single(double value) { return static_cast<float>(value); }

[[gnu::const]] uint64_t wide_truncated_bits(double value);

/// The low bits of int(value).
PY2CPP_INLINE bool truncated_bits(double value, uint64_t& result) {
  if (__builtin_fabs(value) < 0x1p63) [[likely]] {
    result = low_bits(static_cast<int64_t>(value));
    return true;
  }
  if (!__builtin_isfinite(value)) return miss("finite float", "another");
  result = wide_truncated_bits(value);
  return true;
}

/// What T makes of an exact int or float, or else null.
template <typename T>
Object convert_plain_number(Object value) {
  if constexpr (std::floating_point<T>) {
    double real = 0;
    if (!unbox_real(value, real) || __builtin_isnan(real)) return null;
    return box(double{static_cast<T>(real)});
  } else {
    uint64_t bits = 0;
    if (is_int(value) || PyBool_Check(value)) {
      bits = low_bits(value);
    } else if (!is_float(value) || !truncated_bits(PyFloat_AS_DOUBLE(value), bits)) {
      return null;
    }
    return std::same_as<T, uint64_t> ? box(bits) : box(wrap<T>(bits));
  }
}

/// Borrows both, as a call of a class does.
template <typename T, typename AnyFrame>
PY2CPP_INLINE Object call_machine_type(AnyFrame& frame, Object callee, Object value) {
  if (expect_machine_type<T>(frame.thread(), callee)) [[likely]] {
    if (Object result = convert_plain_number<T>(value)) return result;
  }
  return call(frame, retain(callee), value);
}

}  // namespace py2cpp::runtime
