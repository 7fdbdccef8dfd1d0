// Hash a buffer under many seeds with 32-bit MurmurHash3, and fold the digests into 64 bits.
#include <bit>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <span>
#include <vector>

namespace {

constexpr int64_t BUFFER_SIZE = 1021;
constexpr int64_t SEEDS_PER_SCALE = 1000;

uint32_t scramble(uint32_t block) { return std::rotl(block * 0xCC9E2D51, 15) * 0x1B873593; }

uint32_t murmur3(std::span<const uint8_t> data, uint32_t seed) {
  uint32_t state = seed;
  const size_t whole = data.size() / 4 * 4;
  for (size_t i = 0; i < whole; i += 4) {
    uint32_t block = 0;
    std::memcpy(&block, &data[i], sizeof block);
    state = std::rotl(state ^ scramble(block), 13) * 5 + 0xE6546B64;
  }
  uint32_t tail = 0;
  for (size_t i = whole; i < data.size(); ++i) tail |= data[i] << 8 * (i - whole);
  state ^= scramble(tail) ^ data.size();
  state = (state ^ state >> 16) * 0x85EBCA6B;
  state = (state ^ state >> 13) * 0xC2B2AE35;
  return state ^ state >> 16;
}

}  // namespace

extern "C" const char* run(int64_t scale) {
  std::vector<uint8_t> data(BUFFER_SIZE);
  for (int64_t i = 0; i < BUFFER_SIZE; ++i) data[i] = i * i % 251;
  uint64_t combined = 0xCBF29CE484222325;
  for (int64_t seed = 0; seed < SEEDS_PER_SCALE * scale; ++seed) {
    combined = (combined ^ murmur3(data, seed)) * 0x100000001B3;
  }
  static char result[32];
  std::snprintf(result, sizeof result, "%016" PRIx64, combined);
  return result;
}
