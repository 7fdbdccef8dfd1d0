// A carry seldom runs through a whole digit. So each digit first takes only what its neighbour
// spills, which needs no order and vectorises, and a second pass follows if one overflowed.
#include "digits.h"

#include <algorithm>
#include <span>

#include "py2cpp/box.h"
#include "py2cpp/integers.h"

namespace py2cpp::runtime::digits {
namespace {

using Digits = std::span<const digit>;

/// Above this many digits in both factors, the interpreter's Karatsuba method is the faster.
constexpr size_t schoolbook_limit = 70;
/// A larger factor would spill so much that the second pass is the rule.
constexpr digit largest_light_factor = 1 << 18;

Digits digits_of(Object number) {
  return {layout::digits(number), magnitude(layout::signed_size(number))};
}

bool is_negative(Object number) { return layout::signed_size(number) < 0; }

/// An int whose size and digits are not set yet, or null.
Object allocate_int(size_t digit_count) {
  void* memory = PyObject_Malloc(sizeof(PyVarObject) + sizeof(digit) * digit_count);
  return memory ? PyObject_Init(static_cast<Object>(memory), &PyLong_Type) : null;
}

Object normalised(Object number, Py_ssize_t size, bool negative) {
  while (size > 0 && layout::digits(number)[size - 1] == 0) --size;
  layout::set_signed_size(number, negative ? -size : size);
  if (size > 1) return number;
  const int64_t value = size == 0 ? 0 : layout::compact_value(number);
  PyObject_Free(number);
  return box(value);
}

/// The digits may be too large, or below zero in two's complement.
void settle_carries(std::span<digit> places) {
  int64_t carry = 0;
  for (digit& place : places) {
    carry += static_cast<int32_t>(place);
    place = carry & PyLong_MASK;
    carry >>= PyLong_SHIFT;
  }
}

/// Writes `size + 1` digits, from what each place comes to alone. Gives all of them or-ed together.
PY2CPP_INLINE digit spill(digit* __restrict result, size_t size, auto term) {
  digit all = result[0] = term(0) & PyLong_MASK;
  for (size_t index = 1; index < size; ++index) {
    all |= result[index] = (term(index) & PyLong_MASK) + (term(index - 1) >> PyLong_SHIFT);
  }
  return all | (result[size] = term(size - 1) >> PyLong_SHIFT);
}

[[gnu::target_clones("avx2", "default")]] digit spill_sum(digit* result, const digit* a,
                                                          const digit* b, size_t size, int sign) {
  const digit flip = sign < 0 ? ~digit{0} : 0;
  return spill(result, size,
               [=](size_t at) { return static_cast<int32_t>(a[at] + ((b[at] ^ flip) - flip)); });
}

[[gnu::target_clones("avx2", "default")]] digit spill_product(digit* result, const digit* a,
                                                              size_t size, digit factor) {
  return spill(result, size, [=](size_t at) { return uint64_t{a[at]} * factor; });
}

bool is_less(Digits a, Digits b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

Object signed_sum(Object a, Object b, bool subtracts) {
  Digits larger = digits_of(a);
  Digits smaller = digits_of(b);
  const int sign = is_negative(a) == (is_negative(b) != subtracts) ? 1 : -1;
  bool negative = is_negative(a);
  if (is_less(larger, smaller)) {
    std::swap(larger, smaller);
    negative = is_negative(b) != subtracts;
  }
  Object number = smaller.empty() ? null : allocate_int(larger.size() + 1);
  if (!number) return null;

  const std::span result(layout::digits(number), larger.size() + 1);
  const size_t shared = smaller.size();
  digit all = spill_sum(result.data(), larger.data(), smaller.data(), shared, sign);
  if (shared < larger.size()) {
    const digit carry = result[shared];
    std::ranges::copy(larger.subspan(shared), &result[shared]);
    result.back() = 0;
    all |= result[shared] += carry;
  }
  if (all > PyLong_MASK) settle_carries(result);
  return normalised(number, std::ssize(result), negative);
}

/// Writes `factor * scale`, plus the old contents if `Accumulate`, to one more digit than it has.
template <bool Accumulate>
void multiply_row(digit* row, Digits factor, uint64_t scale) {
  uint64_t carry = 0;
  for (const digit place : factor) {
    carry += place * scale + (Accumulate ? *row : 0);
    *row++ = carry & PyLong_MASK;
    carry >>= PyLong_SHIFT;
  }
  *row = static_cast<digit>(carry);
}

unsigned __int128 value_of(Digits places) {
  unsigned __int128 value = 0;
  for (size_t index = places.size(); index-- > 0;) value = value << PyLong_SHIFT | places[index];
  return value;
}

}  // namespace

Object sum(Object a, Object b) { return signed_sum(a, b, false); }
Object difference(Object a, Object b) { return signed_sum(a, b, true); }

Object product(Object a, Object b) {
  Digits longer = digits_of(a);
  Digits shorter = digits_of(b);
  if (longer.size() < shorter.size()) std::swap(longer, shorter);
  if (shorter.empty() || shorter.size() > schoolbook_limit) return null;
  const size_t size = longer.size() + shorter.size();
  Object number = allocate_int(size);
  if (!number) return null;

  digit* result = layout::digits(number);
  if (shorter[0] > largest_light_factor) {
    multiply_row<false>(result, longer, shorter[0]);
  } else if (spill_product(result, longer.data(), longer.size(), shorter[0]) > PyLong_MASK) {
    settle_carries({result, longer.size() + 1});
  }
  for (size_t row = 1; row < shorter.size(); ++row) {
    multiply_row<true>(result + row, longer, shorter[row]);
  }
  return normalised(number, static_cast<Py_ssize_t>(size), is_negative(a) != is_negative(b));
}

/// A small quotient is nearly always settled by the leading digits.
Object quotient(Object a, Object b) {
  constexpr size_t leading = 3;
  const Digits dividend = digits_of(a);
  const Digits divisor = digits_of(b);
  if (is_negative(a) || is_negative(b) || divisor.size() < leading) return null;
  if (dividend.size() < divisor.size() || dividend.size() > divisor.size() + 1) return null;
  const auto top = value_of(dividend.subspan(divisor.size() - leading));
  const auto bottom = value_of(divisor.last(leading));
  const auto least = top / (bottom + 1);
  return least == (top + 1) / bottom ? box(static_cast<int64_t>(least)) : null;
}

}  // namespace py2cpp::runtime::digits
