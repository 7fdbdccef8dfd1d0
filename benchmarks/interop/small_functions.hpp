// What header_numbers.py and header_records.py call, as do their twins.
#pragma once

#include <cmath>
#include <cstdint>

inline int32_t clamped(int32_t value, int32_t low, int32_t high) {
  return value < low ? low : value > high ? high : value;
}

inline double smoothstep(double t) { return t * t * (3 - 2 * t); }

struct Circle {
  double x, y, radius;

  /// Negative inside it.
  double distance_to(double px, double py) const {
    return std::sqrt((px - x) * (px - x) + (py - y) * (py - y)) - radius;
  }
};
