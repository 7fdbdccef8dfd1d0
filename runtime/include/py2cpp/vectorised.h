// Builds a function twice, so that its loops use wider vectors where the processor has them.
//
// Only the width differs: AVX2 brings no fused multiplication, so both copies round alike.
#pragma once

#include "py2cpp/object.h"

/// For the lambda that vectorised() is given.
#define PY2CPP_IN_EACH_COPY __attribute__((always_inline))

namespace py2cpp::runtime {

#if defined(__x86_64__) && !defined(__AVX2__) && defined(__OPTIMIZE__)

[[gnu::target("avx2")]] auto with_avx2(auto body, auto... arguments) { return body(arguments...); }

PY2CPP_INLINE auto vectorised(auto body, auto... arguments) {
  return __builtin_cpu_supports("avx2") ? with_avx2(body, arguments...) : body(arguments...);
}

#else

PY2CPP_INLINE auto vectorised(auto body, auto... arguments) { return body(arguments...); }

#endif

}  // namespace py2cpp::runtime
