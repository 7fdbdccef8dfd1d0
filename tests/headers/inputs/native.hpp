// Functions that compiled code calls directly: some pure, and some that only look it.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

namespace detail {
// Internal, so a compiler that saw only its readers would take it for a constant.
static int64_t counter = 0;
inline std::string events;
inline constexpr int squares[] = {0, 1, 4, 9, 16, 25, 36, 49};
}  // namespace detail

struct Vec {
  double x = 0;
  double y = 0;
  int16_t tag = 0;

  double norm() const { return std::sqrt(x * x + y * y); }
  double along(const Vec& other, double weight = 2) const {
    return (x * other.x + y * other.y) * weight;
  }
  void scale(double by) { x *= by, y *= by; }
  Vec swapped() const { return {y, x, tag}; }
  static int dimensions() { return 2; }
};

struct Shape {
  virtual ~Shape() = default;
  virtual int corners() const { return 0; }
};

/// Its Vec is at an offset.
struct Arrow : Shape, Vec {
  int corners() const override { return 7; }
};

/// Says when it dies.
struct Token {
  explicit Token(int id) : id(id) {}
  ~Token() { detail::events += "~" + std::to_string(std::exchange(id, -1)); }
  int id;
};

inline int64_t mix(int64_t a, int64_t b) { return (a & b) ^ (a >> 3); }
inline uint64_t scramble(uint64_t a) { return (a ^ (a >> 31)) * 0x9E3779B97F4A7C15; }
inline int8_t narrow(int8_t a, uint16_t b = 7) { return static_cast<int8_t>(a + b); }
inline float halve(float a) { return a / 2; }
inline double wave(double a, double b) { return std::pow(std::fabs(a), b) + std::sin(a) * b; }
inline bool either(bool a, bool b) { return a || b; }
inline int square(uint32_t a) { return detail::squares[a % 8]; }
inline double dot(const Vec& a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double first(const Vec* a) { return a ? a->x : -1; }
inline int ids(const Token& a, const Token& b) { return a.id * 10 + b.id; }
/// This takes an int unless <stdlib.h> or <math.h> came before the header.
inline double magnitude(double a) { return abs(a); }

inline int kind(int /*a*/) { return 1; }
inline int kind(int64_t /*a*/) { return 2; }
inline int kind(double /*a*/) { return 3; }
inline int kind(bool /*a*/) { return 4; }
inline int kind(const Vec& /*a*/) { return 5; }
inline int kind(const std::string& /*a*/) { return 6; }

inline int digits(uint64_t a) {
  int count = 1;
  while ((a /= 10) != 0) ++count;
  return count;
}

inline double root(double a) {
  if (a >= 0) return std::sqrt(a);
  detail::events += "!";
  throw std::domain_error("negative");
}

inline int64_t count() { return detail::counter; }
inline void add(int32_t by) { detail::counter += by; }
inline double noted(double a) { return detail::events += "n", a; }
inline int ticket() {
  static int next = 0;
  return ++next;
}
inline std::string drain() { return std::exchange(detail::events, "") + std::to_string(count()); }
inline std::string spell(int64_t a) { return std::to_string(a); }
inline void fail(bool really) {
  if (really) throw std::out_of_range("as asked");
}
