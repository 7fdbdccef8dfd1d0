// Lists of ints, floats or bools that hold machine values for a while, in place of boxes.
//
// A flat list is still the same object, so aliases need no analysis. Only this extension can read
// one, so every list is reboxed before unknown code runs.
#pragma once

#include "py2cpp/items.h"
#include "py2cpp/loop.h"
#include "py2cpp/operators.h"

namespace py2cpp::runtime {

// The machine types, as the IR names them.
using i64 = int64_t;
using u64 = uint64_t;
using f64 = double;
using bit = bool;
using code_point = char32_t;

/// The top byte of a flat list's capacity, which is therefore negative.
enum class Flavour : uint8_t { Ints = 0x80, Words, Floats, Bools };
inline constexpr int flavour_shift = 56;

template <typename T>
inline constexpr Flavour flavour_for = std::same_as<T, int64_t>    ? Flavour::Ints
                                       : std::same_as<T, uint64_t> ? Flavour::Words
                                       : std::same_as<T, double>   ? Flavour::Floats
                                                                   : Flavour::Bools;

PY2CPP_INLINE Py_ssize_t& capacity_of(Object list) {
  return reinterpret_cast<PyListObject*>(list)->allocated;
}

/// A list that is being sorted has the capacity -1.
PY2CPP_INLINE bool is_flat(Object list) { return capacity_of(list) < -1; }

PY2CPP_INLINE Flavour flavour_of(Object list) {
  return static_cast<Flavour>(static_cast<size_t>(capacity_of(list)) >> flavour_shift);
}

template <typename T>
PY2CPP_INLINE bool is_flat_with(Object list) {
  return flavour_of(list) == flavour_for<T>;
}

template <typename T>
PY2CPP_INLINE T* flat_items(Object list) {
  return reinterpret_cast<T*>(layout::list_items(list));
}

template <typename T>
PY2CPP_INLINE bool is_same_value(T left, T right) {
  return __builtin_memcmp(&left, &right, sizeof(T)) == 0;
}

/// What a flat list is for as long as a loop uses it without the GIL.
[[gnu::visibility("hidden")]] extern PyTypeObject detached_list_type;

// Going back to boxes.

struct FlatLists {
  size_t count;
  uint64_t era;  ///< Counts the times that all lists had to have their boxes.
};
[[gnu::visibility("hidden")]] extern FlatLists flat_lists;

void rebox_flat_list(Object list);
void rebox_flat_lists();
/// Leaves a dying list fit to be freed, and makes no boxes.
void abandon_flat_list(Object list);

PY2CPP_INLINE void rebox_all() {
  ++flat_lists.era;
  if (flat_lists.count != 0) [[unlikely]]
    rebox_flat_lists();
}

PY2CPP_INLINE void rebox(Object list) {
  if (is_flat(list)) [[unlikely]]
    rebox_flat_list(list);
}

PY2CPP_INLINE void rebox(const Loop& loop) {
  if (is_list(loop.source())) rebox(loop.source());
}

PY2CPP_INLINE bool expect_boxed(Object list) { return !is_flat(list) || miss("object", "number"); }

// Becoming flat.

void add_heat(Object list, int64_t rounds, Flavour flavour);

/// Tells of a loop that is about to use the items. Once the rounds of this era would have paid for
/// converting the list both ways, it is flattened.
template <typename T>
PY2CPP_INLINE void warm(Object list, int64_t rounds) {
  constexpr int64_t fewest_rounds = 8;
  if (rounds >= fewest_rounds && is_list(list) && !is_flat(list))
    add_heat(list, rounds, flavour_for<T>);
}

/// `[item] * count`. It starts no collection while any list is flat.
Object repeat_item(Object item, int64_t count);
/// The same, but flat from the start if the item is a T.
template <typename T>
Object repeat_flat(Object item, int64_t count);

// Items of a list that may be flat.

template <typename T, auto UnboxItem>
PY2CPP_INLINE bool read_item(Object list, int64_t index, T& result) {
  if (!locate(index, Py_SIZE(list))) [[unlikely]]
    return out_of_range();
  if (is_flat_with<T>(list)) {
    result = flat_items<T>(list)[index];
    return true;
  }
  if (!is_flat(list)) [[likely]]
    return UnboxItem(layout::list_items(list)[index], result);
  if constexpr (std::same_as<T, int64_t> || std::same_as<T, uint64_t>) {
    // Ints and words agree up to the greatest int.
    if (flavour_of(list) <= Flavour::Words && flat_items<int64_t>(list)[index] >= 0) {
      result = flat_items<T>(list)[index];
      return true;
    }
  }
  return miss("number", "number of another type");
}

template <typename T>
PY2CPP_INLINE bool exact_at(Object list, int64_t index, T& result) {
  return read_item<T, static_cast<bool (*)(Object, T&)>(unbox)>(list, index, result);
}

PY2CPP_INLINE bool non_nan_at(Object list, int64_t index, double& result) {
  double value = 0;
  if (!exact_at(list, index, value) || !expect_not_nan(value)) [[unlikely]]
    return false;
  result = value;
  return true;
}

PY2CPP_INLINE bool real_at(Object list, int64_t index, double& result) {
  if (!is_flat_with<int64_t>(list)) [[likely]]
    return read_item<double, unbox_real>(list, index, result);
  if (!locate(index, Py_SIZE(list))) [[unlikely]]
    return out_of_range();
  result = static_cast<double>(flat_items<int64_t>(list)[index]);
  return true;
}

PY2CPP_INLINE bool truth_at(Object list, int64_t index, bool& result) {
  if (!locate(index, Py_SIZE(list))) [[unlikely]]
    return out_of_range();
  if (!is_flat(list)) return peek_truth(layout::list_items(list)[index], result);
  result = is_flat_with<bool>(list)     ? flat_items<bool>(list)[index]
           : is_flat_with<double>(list) ? flat_items<double>(list)[index] != 0
                                        : flat_items<int64_t>(list)[index] != 0;
  return true;
}

template <typename T>
PY2CPP_INLINE bool store_at(Object list, int64_t index, T value) {
  if (!locate(index, Py_SIZE(list))) [[unlikely]]
    return out_of_range();
  if (is_flat_with<T>(list)) {
    flat_items<T>(list)[index] = value;
    return true;
  }
  rebox(list);
  return update(layout::list_items(list)[index], value);
}

}  // namespace py2cpp::runtime
