// Sixteen bytes of text at a time.
//
// A block is read so that it ends where the text does. What comes before a short text is its
// object's header, so nothing outside the object is touched.
#pragma once

#include <cstring>

#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// Signed, as the results of comparisons are.
using ByteBlock = signed char __attribute__((vector_size(16)));
inline constexpr size_t block_size = sizeof(ByteBlock);

PY2CPP_INLINE ByteBlock block_before(const char* end) {
  ByteBlock block;
  std::memcpy(&block, end - block_size, block_size);
  return block;
}

/// One bit for each of the last `count` results of a comparison, the earliest lowest.
PY2CPP_INLINE uint32_t last_bits(ByteBlock results, size_t count) {
  using Chars = char __attribute__((vector_size(16)));
  const uint32_t bits = __builtin_ia32_pmovmskb128(reinterpret_cast<Chars>(results));
  return bits >> (block_size - count);
}

PY2CPP_INLINE char* ascii_data(Object text) {
  return reinterpret_cast<char*>(text) + sizeof(PyASCIIObject);
}

}  // namespace py2cpp::runtime
