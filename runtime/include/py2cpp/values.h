// Values of any kind, packed into words so that one out-of-line function can take them all.
#pragma once

#include <bit>

#include "py2cpp/arguments.h"
#include "py2cpp/loop.h"
#include "py2cpp/method.h"
#include "py2cpp/result.h"

namespace py2cpp::runtime {

enum class ValueKind : uint8_t {
  End,
  Borrowed,
  Owned,
  Int,
  Word,
  Float,
  Bool,
  Char,
  Method,  ///< The callable, with its low bit set if it wants the receiver.
  Loop,    ///< The address of a copy, like Range.
  Range,
};

/// A word whose type says what it holds, so that the kinds cost nothing at run time.
template <ValueKind Kind>
struct Packed {
  static constexpr ValueKind kind = Kind;
  uint64_t word;
};

PY2CPP_INLINE uint64_t word_of(const void* address) { return reinterpret_cast<uintptr_t>(address); }

PY2CPP_INLINE Packed<ValueKind::Borrowed> pack(Object value) { return {word_of(value)}; }
PY2CPP_INLINE Packed<ValueKind::Owned> pack(Stolen value) { return {word_of(value.object)}; }
PY2CPP_INLINE Packed<ValueKind::Int> pack(int64_t value) { return {static_cast<uint64_t>(value)}; }
PY2CPP_INLINE Packed<ValueKind::Word> pack(uint64_t value) { return {value}; }
PY2CPP_INLINE Packed<ValueKind::Float> pack(double value) {
  return {std::bit_cast<uint64_t>(value)};
}
PY2CPP_INLINE Packed<ValueKind::Bool> pack(std::same_as<bool> auto value) { return {value}; }
PY2CPP_INLINE Packed<ValueKind::Char> pack(char32_t value) { return {value}; }
PY2CPP_INLINE Packed<ValueKind::Method> pack(Method value) {
  return {word_of(value.callable) | uint64_t{value.wants_receiver}};
}
PY2CPP_INLINE Packed<ValueKind::Loop> pack(const Loop& value) { return {word_of(&value)}; }
PY2CPP_INLINE Packed<ValueKind::Range> pack(const Range& value) { return {word_of(&value)}; }
template <typename T>
PY2CPP_INLINE Packed<ValueKind::Owned> pack(Result<T> value) {
  return pack(stolen(box(value)));
}

// The same conversions made on the spot, for yields.

PY2CPP_INLINE Object owned_object(Stolen value) { return value.object; }
PY2CPP_INLINE Object owned_object(const Loop& value) { return value.into_iterator(); }
PY2CPP_INLINE Object owned_object(const Range& value) { return value.into_iterator(); }
template <typename T>
PY2CPP_INLINE Object owned_object(Result<T> value) {
  return box(value);
}

/// A view of packed values.
struct Values {
  const ValueKind* kinds;  ///< Ends with End.
  const uint64_t* words;
};

template <typename... Types>
inline constexpr ValueKind kinds_of[] = {decltype(pack(std::declval<Types>()))::kind...,
                                         ValueKind::End};

/// The storage behind Values. Give it copies, so that the originals can stay in registers.
template <typename... Types>
class Pack {
 public:
  PY2CPP_INLINE explicit Pack(const Types&... values) : words_{pack(values).word...} {}
  PY2CPP_INLINE Values values() const { return {kinds_of<Types...>, words_}; }

 private:
  uint64_t words_[sizeof...(Types) ? sizeof...(Types) : 1];
};

}  // namespace py2cpp::runtime
