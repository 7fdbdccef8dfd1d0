// A merge sort that mostly compares ranks: numbers that stand for how each key begins.
#include "sort_keys.h"

#include <algorithm>
#include <bit>

#include "ordering.h"

namespace py2cpp::runtime {
namespace {

constexpr uint64_t sign_bit = uint64_t{1} << 63;

/// Whether the key is built just like the model, so that all such keys have a total order.
bool is_like(Object key, Object model, int depth = 0) {
  if (!Py_IS_TYPE(key, Py_TYPE(model))) return false;
  if (is_int(key) || is_str(key)) return true;
  if (is_float(key)) return !__builtin_isnan(PyFloat_AS_DOUBLE(key));
  if (!is_tuple(key) || Py_SIZE(key) != Py_SIZE(model) || depth > 1) return false;
  for (Py_ssize_t index = 0; index < Py_SIZE(key); ++index) {
    Object part = layout::tuple_items(key)[index];
    if (!is_like(part, layout::tuple_items(model)[index], depth + 1)) return false;
  }
  return true;
}

/// A character beyond Latin-1 ranks with the last of those, and hides whatever follows it.
uint64_t rank_of_text(Object text, int width) {
  uint64_t rank = 0;
  bool is_cut = false;
  for (int index = 0; index < width; ++index) {
    const bool has_more = !is_cut && index < PyUnicode_GET_LENGTH(text);
    const Py_UCS4 character = has_more ? PyUnicode_READ_CHAR(text, index) : 0;
    is_cut |= character >= UINT8_MAX;
    rank = rank << 8 | std::min<Py_UCS4>(character, UINT8_MAX);
  }
  return rank;
}

int64_t clamped(Object number, int64_t limit) {
  int64_t value = 0;
  if (!int_value(number, value)) return layout::signed_size(number) < 0 ? -limit : limit;
  return std::clamp(value, -limit, limit);
}

uint64_t rank_of(Object key) {
  if (is_int(key)) return clamped(key, INT64_MAX) ^ sign_bit;
  if (is_str(key)) return rank_of_text(key, 8);
  if (is_float(key)) {
    const auto bits = std::bit_cast<uint64_t>(PyFloat_AS_DOUBLE(key) + 0.0);  // No negative zero.
    return bits & sign_bit ? ~bits : bits | sign_bit;
  }
  if (Py_SIZE(key) == 0) return 0;
  Object first = layout::tuple_items(key)[0];
  if (Py_SIZE(key) == 1 || !is_int(first)) return rank_of(first);
  // A small int leaves half of the rank to break ties with.
  const int64_t high = clamped(first, INT32_MAX);
  Object second = layout::tuple_items(key)[1];
  const uint64_t low = std::abs(high) == INT32_MAX ? 0
                       : is_int(second)            ? clamped(second, INT32_MAX) + INT32_MAX
                                                   : rank_of(second) >> 32;
  return static_cast<uint64_t>(high + INT32_MAX) << 32 | low;
}

PY2CPP_INLINE bool precedes(const SortEntry& a, const SortEntry& b) {
  if (a.rank != b.rank) [[likely]]
    return a.rank < b.rank;
  return order_of(a.key, b.key) == Order::Less;
}

void insertion_sort(std::span<SortEntry> entries) {
  for (size_t next = 1; next < entries.size(); ++next) {
    const SortEntry entry = entries[next];
    size_t place = next;
    for (; place > 0 && precedes(entry, entries[place - 1]); --place) {
      entries[place] = entries[place - 1];
    }
    entries[place] = entry;
  }
}

void merge_sort(std::span<SortEntry> entries, SortEntry* spare) {
  constexpr size_t shortest_merged = 12;
  if (entries.size() < shortest_merged) return insertion_sort(entries);
  const size_t half = entries.size() / 2;
  merge_sort(entries.first(half), spare);
  merge_sort(entries.subspan(half), spare);
  if (!precedes(entries[half], entries[half - 1])) return;

  const SortEntry* left = spare;
  const SortEntry* left_end = std::copy_n(entries.data(), half, spare);
  const SortEntry* right = &entries[half];
  SortEntry* out = entries.data();
  while (left != left_end && right != entries.data() + entries.size()) {
    const bool takes_right = precedes(*right, *left);
    *out++ = *(takes_right ? right : left);
    right += takes_right;
    left += !takes_right;
  }
  std::copy(left, left_end, out);
}

}  // namespace

Trend trend_of(Object key, Object next) {
  if (!is_like(key, next) || !is_like(next, key)) return Trend::Unranked;
  const uint64_t first = rank_of(key);
  const uint64_t second = rank_of(next);
  return first == second ? Trend::Unranked : first < second ? Trend::Rises : Trend::Falls;
}

bool sort_plainly(std::span<SortEntry> entries, SortEntry* spare, bool reverse) {
  const auto fits = [&](const SortEntry& each) { return is_like(each.key, entries.front().key); };
  if (!std::ranges::all_of(entries, fits)) return false;
  for (SortEntry& entry : entries) entry.rank = rank_of(entry.key);
  if (reverse) std::ranges::reverse(entries);
  merge_sort(entries, spare);
  if (reverse) std::ranges::reverse(entries);
  return true;
}

}  // namespace py2cpp::runtime
