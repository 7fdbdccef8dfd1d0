// Add up a ramp that is clamped and then eased, by two functions of a header.
#include <cstdio>

#include "small_functions.hpp"

extern "C" const char* run(int64_t scale) {
  constexpr int64_t steps_per_scale = 200'000;
  double total = 0;
  for (int64_t step = 0; step < steps_per_scale * scale; ++step)
    total += smoothstep(clamped(static_cast<int32_t>(step & 1023), 100, 900) * 0.001);
  static char result[64];
  std::snprintf(result, sizeof result, "%.6f", total);
  return result;
}
