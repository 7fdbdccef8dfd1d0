// The items of NumPy's arrays, read and written in place.
#pragma once

#include "py2cpp/items.h"
#include "py2cpp/numpy/scalars.h"

namespace py2cpp::runtime::np {

/// How an array keeps a T. Any byte but zero is true.
template <typename T>
using Stored = std::conditional_t<std::same_as<T, bool>, uint8_t, T>;

/// A copy of what an array says of itself, which holds until unknown code runs.
template <typename Number, int Rank>
struct Array {
  using Item = typename Number::Item;

  PY2CPP_INLINE bool find(Stored<Item>*& place, auto... indexes) const {
    int axis = 0;
    place = items;
    auto step = [&](int64_t index) __attribute__((always_inline)) {
      if (!locate(index, extents[axis])) [[unlikely]]
        return false;
      place += index * strides[axis++];
      return true;
    };
    return (step(indexes) && ...) || out_of_range();
  }

  PY2CPP_INLINE bool read(Number& result, auto... indexes) const {
    Stored<Item>* place = nullptr;
    if (!find(place, indexes...)) [[unlikely]]
      return false;
    result = {static_cast<Item>(*place)};
    return true;
  }

  PY2CPP_INLINE bool write(Number number, auto... indexes) const {
    Stored<Item>* place = nullptr;
    if (!find(place, indexes...)) [[unlikely]]
      return false;
    *place = number.value;
    return true;
  }

  PY2CPP_INLINE bool expect_writable() const {
    return is_writable || miss("writable array", "read-only array");
  }

  PY2CPP_INLINE bool operator==(const Array& other) const {
    bool is_same = items == other.items && is_writable == other.is_writable;
    for (int axis = 0; axis < Rank; ++axis)
      is_same &= extents[axis] == other.extents[axis] && strides[axis] == other.strides[axis];
    return is_same;
  }

  Stored<Item>* items;
  int64_t extents[Rank];
  int64_t strides[Rank];  ///< In items.
  bool is_writable;
};

/// The long way, which also takes a dtype that is only equal to the usual object.
[[gnu::cold]] bool expect_layout(Object array, int type_number, int rank);

template <typename Number, int Rank>
PY2CPP_INLINE bool view(Object object, Array<Number, Rank>& result) {
  using Item = typename Number::Item;
  const ArrayObject& array = as_array(object);
  const bool is_usual = Py_IS_TYPE(object, library.array_type) && array.rank == Rank &&
                        array.dtype == library.dtypes[type_number<Item>] &&
                        (array.flags & ArrayObject::aligned);
  if (!is_usual && !expect_layout(object, type_number<Item>, Rank)) [[unlikely]]
    return false;
  result.items = reinterpret_cast<Stored<Item>*>(array.data);
  for (int axis = 0; axis < Rank; ++axis) {
    result.extents[axis] = array.extents[axis];
    result.strides[axis] = array.strides[axis] >> __builtin_ctz(sizeof(Item));
  }
  constexpr uint32_t writing = ArrayObject::writable | ArrayObject::warns_on_write;
  result.is_writable = (array.flags & writing) == ArrayObject::writable;
  return true;
}

/// array.shape[axis]
PY2CPP_INLINE bool extent(Object array, int64_t axis, int64_t& result) {
  if (!expect_array(array)) [[unlikely]]
    return false;
  if (!locate(axis, as_array(array).rank)) [[unlikely]]
    return miss("array with that axis", "another");
  result = as_array(array).extents[axis];
  return true;
}

PY2CPP_INLINE bool size(Object array, int64_t& result) {
  if (!expect_array(array)) [[unlikely]]
    return false;
  uint64_t product = 1;
  for (int axis = 0; axis < as_array(array).rank; ++axis) product *= as_array(array).extents[axis];
  result = static_cast<int64_t>(product);
  return true;
}

/// array.shape, or null for a miss.
Object shape(Object array);
/// array[index] where that is an array, or null for a miss. It starts no collection.
Object row(Object array, int64_t index);

// A loop over the items of an array, which has its length looked up in each round as NumPy's
// iterator does.

PY2CPP_INLINE Loop item_loop(Object array) { return Loop(retain(array), Loop::Kind::Indexed); }

template <bool RefusesNan, typename Number>
PY2CPP_INLINE bool advance(Loop& loop, const Array<Number, 1>& array, bool& has_item) {
  if constexpr (RefusesNan) {
    const int64_t next = loop.index() + 1;
    if (next < array.extents[0] && !expect_not_nan(Number{array.items[next * array.strides[0]]}))
      return false;
  }
  has_item = loop.advance_below(array.extents[0]);
  return true;
}

template <typename Number>
PY2CPP_INLINE Number current_item(const Loop& loop, const Array<Number, 1>& array) {
  return {static_cast<typename Number::Item>(array.items[loop.index() * array.strides[0]])};
}

}  // namespace py2cpp::runtime::np
