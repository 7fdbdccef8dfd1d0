// What each operator and function computes from values of one dtype, as NumPy's scalars do.
//
// `in_python` does the same for two of Python's numbers, and is false where it declines.
#pragma once

#include "py2cpp/floats.h"
#include "py2cpp/numpy/conversions.h"

namespace py2cpp::runtime::np {

/// The operations on floats whose only sign of an error is a result that is not finite.
enum class Watched : uint8_t { Add, Sub, Mul, Div, Sqrt, Ceil, Floor };

/// Out of line, so that they are the C library's and NumPy's, and not the C++ compiler's.
[[gnu::const]] float library_pow(float a, float b);
[[gnu::pure]] float apply(const Ufunc& ufunc, float a);
[[gnu::pure]] double apply(const Ufunc& ufunc, double a);

/// glibc's pow() is out by at most 0.52 of a unit in the last place here. So it gives the rounded
/// square, unless the true one is nearly half way to a neighbour.
PY2CPP_INLINE double library_pow(double a, double b) {
#ifdef __GLIBC__
  if (b == 2 && std::fabs(a) > 0x1p-100 && std::fabs(a) < 0x1p100) {
    const double square = a * a;
    // Dekker's product: halves of 26 bits multiply exactly.
    const double spread = a * (0x1p27 + 1);
    const double high = spread - (spread - a);
    const double low = a - high;
    const double error = (high * high - square) + 2 * high * low + low * low;
    if (square + error * 1.0625 == square) [[likely]]
      return square;
  }
#endif
  return libm::pow(a, b);
}

template <typename T>
PY2CPP_INLINE T only_finite(T value, Trouble& trouble) {
  trouble.declined |= !std::isfinite(value);
  return value;
}

// NOLINTBEGIN(readability-identifier-naming): the IR spells these names.

#define PY2CPP_ARITHMETIC(name, kind, symbol)                     \
  struct name {                                                   \
    static constexpr Watched watched = Watched::kind;             \
    template <typename T>                                         \
    PY2CPP_INLINE static T of(Trouble& trouble, T a, T b) {       \
      if constexpr (std::integral<T>) {                           \
        trouble.wrapped |= __builtin_##name##_overflow(a, b, &a); \
        return a;                                                 \
      } else {                                                    \
        return a symbol b;                                        \
      }                                                           \
    }                                                             \
    template <typename T>                                         \
    static bool in_python(T a, T b, T& result) {                  \
      Trouble trouble;                                            \
      result = of(trouble, a, b);                                 \
      return !trouble.wrapped;                                    \
    }                                                             \
  }
PY2CPP_ARITHMETIC(add, Add, +);
PY2CPP_ARITHMETIC(sub, Sub, -);
PY2CPP_ARITHMETIC(mul, Mul, *);
#undef PY2CPP_ARITHMETIC

struct true_div {
  static constexpr Watched watched = Watched::Div;
  PY2CPP_INLINE static auto of(Trouble& /*trouble*/, auto a, auto b) { return a / b; }
  static bool in_python(auto a, auto b, double& result) { return runtime::true_div(a, b, result); }
};

/// Gives a divisor that the processor will take.
template <typename T>
PY2CPP_INLINE T safe_divisor(Trouble& trouble, T a, T b) {
  const bool is_unsafe =
      b == 0 || (std::is_signed_v<T> && a == std::numeric_limits<T>::min() && b == T(-1));
  trouble.declined |= is_unsafe;
  return is_unsafe ? 1 : b;
}

struct floor_div {
  template <std::integral T>
  PY2CPP_INLINE static T of(Trouble& trouble, T a, T b) {
    b = safe_divisor(trouble, a, b);
    return a / b - (std::is_signed_v<T> && rounded_up(a % b, b));
  }
  PY2CPP_INLINE static double of(Trouble& trouble, double a, double b) {
    // A tiny quotient underflows on the way.
    trouble.declined |= !std::isnormal(b) || (a != 0 && !std::isnormal(a / b));
    return only_finite(libm::floor_div(a, b), trouble);
  }
  template <typename T>
  static bool in_python(T a, T b, T& result) {
    return runtime::floor_div(a, b, result);
  }
};

struct mod {
  template <std::integral T>
  PY2CPP_INLINE static T of(Trouble& trouble, T a, T b) {
    b = safe_divisor(trouble, a, b);
    return std::is_signed_v<T> && rounded_up(a % b, b) ? a % b + b : a % b;
  }
  PY2CPP_INLINE static double of(Trouble& trouble, double a, double b) {
    floor_div::of(trouble, a, b);  // NumPy may work out both, and report on either.
    return libm::mod(a, b);
  }
  template <typename T>
  static bool in_python(T a, T b, T& result) {
    return runtime::mod(a, b, result);
  }
};

struct pow {
  /// This one wraps in silence.
  template <std::integral T>
  PY2CPP_INLINE static T of(Trouble& trouble, T a, T b) {
    trouble.declined |= b < 0;
    uint64_t power = 1;
    for (uint64_t square = a; b > 0; b >>= 1, square *= square) power *= b & 1 ? square : 1;
    return static_cast<T>(power);
  }
  template <std::floating_point T>
  PY2CPP_INLINE static T of(Trouble& trouble, T a, T b) {
    return only_finite(library_pow(only_finite(a, trouble), only_finite(b, trouble)), trouble);
  }
  template <typename T>
  static bool in_python(T a, T b, T& result) {
    return runtime::pow(a, b, result);
  }
};

template <typename T>
PY2CPP_INLINE bool is_within_width(T count) {
  return static_cast<uint64_t>(count) < 8 * sizeof(T);
}

struct lshift {
  template <typename T>
  PY2CPP_INLINE static T of(Trouble& /*trouble*/, T a, T b) {
    return is_within_width(b) ? static_cast<T>(static_cast<uint64_t>(a) << b) : 0;
  }
  static bool in_python(int64_t a, int64_t b, int64_t& result) {
    return runtime::lshift(a, b, result);
  }
};

struct rshift {
  template <typename T>
  PY2CPP_INLINE static T of(Trouble& /*trouble*/, T a, T b) {
    return is_within_width(b) ? a >> b : a < 0 ? -1 : 0;
  }
  static bool in_python(int64_t a, int64_t b, int64_t& result) {
    return runtime::rshift(a, b, result);
  }
};

template <typename Function>
struct Bitwise {
  template <typename T>
  PY2CPP_INLINE static T of(Trouble& /*trouble*/, T a, T b) {
    return Function()(a, b);
  }
  static bool in_python(int64_t a, int64_t b, int64_t& result) {
    result = Function()(a, b);
    return true;
  }
};
using bit_and = Bitwise<decltype([](auto a, auto b) { return a & b; })>;
using bit_or = Bitwise<decltype([](auto a, auto b) { return a | b; })>;
using bit_xor = Bitwise<decltype([](auto a, auto b) { return a ^ b; })>;

// Operators of one operand.

struct neg {
  template <typename T>
  PY2CPP_INLINE static T of(Trouble& trouble, T a) {
    if constexpr (std::integral<T>) return sub::of(trouble, T{0}, a);
    return -a;
  }
  template <typename T>
  static bool in_python(T a, T& result) {
    Trouble trouble;
    result = of(trouble, a);
    return !trouble.wrapped;
  }
};

struct absolute {
  template <typename T>
  PY2CPP_INLINE static T of(Trouble& trouble, T a) {
    if constexpr (std::floating_point<T>) return std::fabs(a);
    return a < 0 ? neg::of(trouble, a) : a;
  }
  template <typename T>
  static bool in_python(T a, T& result) {
    result = a;
    return !std::signbit(a) || neg::in_python(a, result);
  }
};

struct invert {
  template <typename T>
  PY2CPP_INLINE static T of(Trouble& /*trouble*/, T a) {
    return std::same_as<T, bool> ? !a : ~+a;
  }
  static bool in_python(int64_t a, int64_t& result) {
    result = ~a;
    return true;
  }
};

// Functions, whose results are always NumPy's.

struct sqrt {
  static constexpr Watched watched = Watched::Sqrt;
  PY2CPP_INLINE static auto of(Trouble& /*trouble*/, auto a) { return std::sqrt(a); }
};

struct ceil {
  static constexpr Watched watched = Watched::Ceil;
  PY2CPP_INLINE static auto of(Trouble& /*trouble*/, auto a) { return std::ceil(a); }
};

struct floor {
  static constexpr Watched watched = Watched::Floor;
  PY2CPP_INLINE static auto of(Trouble& /*trouble*/, auto a) { return std::floor(a); }
};

struct isnan {};

/// NumPy has code of its own for these, which does not round as the C library does.
template <Ufunc& Function>
struct Borrowed {
  PY2CPP_INLINE static auto of(Trouble& trouble, auto a) {
    return only_finite(apply(Function, only_finite(a, trouble)), trouble);
  }
};
using arctan = Borrowed<callee::arctan>;
using cos = Borrowed<callee::cos>;
using exp = Borrowed<callee::exp>;
using log = Borrowed<callee::log>;
using log10 = Borrowed<callee::log10>;
using log2 = Borrowed<callee::log2>;
using sin = Borrowed<callee::sin>;
using tan = Borrowed<callee::tan>;
using tanh = Borrowed<callee::tanh>;

// Comparisons.

#define PY2CPP_COMPARISON(name, symbol)                                 \
  struct name {                                                         \
    PY2CPP_INLINE static bool of(auto a, auto b) { return a symbol b; } \
  }
PY2CPP_COMPARISON(lt, <);
PY2CPP_COMPARISON(le, <=);
PY2CPP_COMPARISON(eq, ==);
PY2CPP_COMPARISON(ne, !=);
PY2CPP_COMPARISON(gt, >);
PY2CPP_COMPARISON(ge, >=);
#undef PY2CPP_COMPARISON

// NOLINTEND(readability-identifier-naming)

}  // namespace py2cpp::runtime::np
