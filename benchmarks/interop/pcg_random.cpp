// Draw from the PCG32 generator: roll a die with each number, and mix it with SplitMix64's end.
#include <bit>
#include <cinttypes>
#include <cstdint>
#include <cstdio>

namespace {

constexpr uint64_t MULTIPLIER = 6364136223846793005;
constexpr uint64_t INCREMENT = 1442695040888963407;
constexpr int64_t DRAWS_PER_SCALE = 200'000;

uint32_t output(uint64_t state) {
  const auto shifted = static_cast<uint32_t>((state >> 18 ^ state) >> 27);
  return std::rotr(shifted, static_cast<int>(state >> 59));
}

uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

}  // namespace

extern "C" const char* run(int64_t scale) {
  uint64_t state = 0x853C49E6748FEA9B;
  uint64_t combined = 0;
  int64_t pips = 0;
  for (int64_t draw = 0; draw < DRAWS_PER_SCALE * scale; ++draw) {
    const uint32_t number = output(state);
    state = state * MULTIPLIER + INCREMENT;
    pips += 1 + (int64_t{number} * 6 >> 32);
    combined += mix(state ^ number);
  }
  static char result[64];
  std::snprintf(result, sizeof result, "%016" PRIx64 " %" PRId64, combined, pips);
  return result;
}
