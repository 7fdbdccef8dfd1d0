// Add up how far the points of a grid are from a circle, by a method and a field of a header's.
#include <cstdio>

#include "small_functions.hpp"

namespace {

constexpr int64_t side = 500;

double sweep(const Circle& circle, int64_t rows) {
  double total = 0;
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t column = 0; column < side; ++column) {
      total +=
          circle.distance_to(static_cast<double>(column) * 0.01, static_cast<double>(row) * 0.01) *
          circle.radius;
    }
  }
  return total;
}

}  // namespace

extern "C" const char* run(int64_t scale) {
  static char result[64];
  std::snprintf(result, sizeof result, "%.6f",
                sweep({2.5, static_cast<double>(scale), 1.5}, 400 * scale));
  return result;
}
