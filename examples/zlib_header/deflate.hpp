// The system's zlib, for Python. With zlib1g-dev installed:
//
//   py2cpp deflate.hpp measure.py -lz -o out/
//   PYTHONPATH=out python3 -c 'import measure; measure.main()' deflate.hpp
#pragma once

#include <zlib.h>

#include <cstdint>
#include <span>
#include <stdexcept>

namespace zlib {

/// The release of the library that is loaded.
inline const char* version() { return zlibVersion(); }

enum class Level {
  Fastest = Z_BEST_SPEED,
  Usual = Z_DEFAULT_COMPRESSION,
  Best = Z_BEST_COMPRESSION
};

struct Error : std::runtime_error {
  explicit Error(int code) : runtime_error(zError(code)) {}
};

/// The CRC-32 of the data, carrying on from that of what came before.
inline uint32_t checksum(std::span<const uint8_t> data, uint32_t before = 0) {
  return data.empty() ? before : crc32_z(before, data.data(), data.size());
}

/// The most that `size` bytes can take when packed.
inline size_t bound(size_t size) { return compressBound(size); }

/// Gives the number of bytes written to `target`.
inline size_t pack(std::span<const uint8_t> data, std::span<uint8_t> target,
                   Level level = Level::Usual) {
  uLongf size = target.size();
  const int code =
      compress2(target.data(), &size, data.data(), data.size(), static_cast<int>(level));
  if (code != Z_OK) throw Error(code);
  return size;
}

/// Gives the number of bytes written to `target`.
inline size_t unpack(std::span<const uint8_t> packed, std::span<uint8_t> target) {
  uLongf size = target.size();
  const int code = uncompress(target.data(), &size, packed.data(), packed.size());
  if (code != Z_OK) throw Error(code);
  return size;
}

}  // namespace zlib
