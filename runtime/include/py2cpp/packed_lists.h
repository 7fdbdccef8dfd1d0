// Private lists whose items are narrow numbers: a `list[int8]` takes one byte for each.
//
// A packed list is laid out as a list is, but has a type of its own, so that whatever finds one in
// a frame cannot misread it. It becomes a real list, in place and for good, when it escapes or is
// given a value that does not fit. Each operation here therefore suits a real list too.
#pragma once

#include "py2cpp/call.h"
#include "py2cpp/containers.h"
#include "py2cpp/flat_lists.h"

namespace py2cpp::runtime {

[[gnu::visibility("hidden")]] extern PyTypeObject packed_list_type;

PY2CPP_INLINE bool is_packed(Object object) { return Py_IS_TYPE(object, &packed_list_type); }

PY2CPP_INLINE bool expect_packable(Object object) {
  return is_packed(object) || is_list(object) || miss("list", object);
}

[[gnu::cold]] void unpack_list(Object list);

/// The object may be null, or of any type.
PY2CPP_INLINE void escape(Object object) {
  if (object && is_packed(object)) [[unlikely]]
    unpack_list(object);
}

/// How compiled code holds an item.
template <typename T>
using Widened = std::conditional_t<std::floating_point<T>, double, int64_t>;

/// A NaN fits nothing, and so keeps its box.
template <typename T>
PY2CPP_INLINE bool fits_in(Widened<T> value) {
  return static_cast<Widened<T>>(static_cast<T>(value)) == value;
}

template <typename T>
PY2CPP_INLINE bool unbox_widened(Object item, Widened<T>& result) {
  if constexpr (std::floating_point<T>) {
    return unbox_non_nan(item, result);
  } else {
    return unbox(item, result);
  }
}

template <typename T>
PY2CPP_INLINE bool unbox_narrow(Object item, T& result) {
  Widened<T> value = 0;
  if (!unbox_widened<T>(item, value) || !fits_in<T>(value)) return false;
  result = static_cast<T>(value);
  return true;
}

/// The top byte of the capacity says which type the items have.
template <typename T>
inline constexpr Py_ssize_t packing_of =
    Py_ssize_t{sizeof(T) * 4 + std::floating_point<T> * 2 + std::is_signed_v<T>} << flavour_shift;

void pack_list(Object object, Py_ssize_t packing);
Object repeat_packed(Object item, int64_t count, Py_ssize_t packing);
/// False, with no exception, if it cannot.
bool grow_packed_list(Object list);
/// Null, with no exception, unless the callee is a builtin that can be spared the real list.
Object reduce_packed_list(Object callee, Object list);

template <typename T>
PY2CPP_INLINE void pack_list(Object object) {
  pack_list(object, packing_of<T>);
}

template <typename T>
PY2CPP_INLINE Object repeat_packed(Object item, int64_t count) {
  return repeat_packed(item, count, packing_of<T>);
}

template <typename T>
PY2CPP_INLINE bool packed_at(Object list, int64_t index, Widened<T>& result) {
  if (!is_packed(list)) [[unlikely]] {
    if constexpr (std::floating_point<T>) return non_nan_at(list, index, result);
    return exact_at(list, index, result);
  }
  if (!locate(index, Py_SIZE(list))) [[unlikely]]
    return out_of_range();
  result = flat_items<T>(list)[index];
  return true;
}

template <typename T>
PY2CPP_INLINE bool packed_update(Object list, int64_t index, Widened<T> value) {
  if (!is_packed(list) || !fits_in<T>(value)) [[unlikely]] {
    escape(list);
    return store_at(list, index, value);
  }
  if (!locate(index, Py_SIZE(list))) [[unlikely]]
    return out_of_range();
  flat_items<T>(list)[index] = static_cast<T>(value);
  return true;
}

/// This and the next take over the item.
template <typename T>
PY2CPP_INLINE bool packed_set(Object list, int64_t index, Object item) {
  int64_t place = index;
  if (is_packed(list) && locate(place, Py_SIZE(list)) &&
      unbox_narrow(item, flat_items<T>(list)[place])) {
    release(item);
    return true;
  }
  escape(list);
  return list_set(list, index, item);
}

template <typename T>
PY2CPP_INLINE bool packed_append(Object list, Object item) {
  const Py_ssize_t size = Py_SIZE(list);
  if (is_packed(list) && (packing_of<T> + size < capacity_of(list) || grow_packed_list(list)) &&
      unbox_narrow(item, flat_items<T>(list)[size])) [[likely]] {
    Py_SET_SIZE(list, size + 1);
    release(item);
    return true;
  }
  escape(list);
  return append(list, item);
}

template <typename T>
PY2CPP_INLINE Object packed_pop(Object list) {
  if (!is_packed(list) || Py_SIZE(list) == 0) [[unlikely]] {
    escape(list);
    return pop(list);
  }
  Py_SET_SIZE(list, Py_SIZE(list) - 1);
  return box(Widened<T>{flat_items<T>(list)[Py_SIZE(list)]});
}

template <typename T>
PY2CPP_INLINE Object packed_item(const Loop& loop) {
  if (is_packed(loop.source())) [[likely]]
    return box(Widened<T>{flat_items<T>(loop.source())[loop.index()]});
  rebox(loop);
  return retain(loop.peek());
}

template <typename T>
PY2CPP_INLINE bool packed_number(const Loop& loop, Widened<T>& result) {
  if (!is_packed(loop.source())) [[unlikely]] {
    return is_list(loop.source()) ? packed_at<T>(loop.source(), loop.index(), result)
                                  : unbox_widened<T>(loop.peek(), result);
  }
  result = flat_items<T>(loop.source())[loop.index()];
  return true;
}

/// Borrows both.
template <typename AnyFrame>
PY2CPP_INLINE Object call_on_packed(AnyFrame& frame, Object callee, Object list) {
  if (Object result = is_packed(list) ? reduce_packed_list(callee, list) : null) return result;
  escape(list);
  return call(frame, retain(callee), list);
}

}  // namespace py2cpp::runtime
