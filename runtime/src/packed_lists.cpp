// Turns lists into packed ones and back. The object stays where it is, and only its type changes.
#include "py2cpp/packed_lists.h"

#include <sys/mman.h>

#include <algorithm>
#include <numeric>

#include "collector.h"
#include "list_storage.h"
#include "py2cpp/guards.h"
#include "support.h"

namespace py2cpp::runtime {

PyTypeObject packed_list_type;

namespace {

constexpr Py_ssize_t room_mask = (Py_ssize_t{1} << flavour_shift) - 1;
/// The sum of so many items fits an int64_t.
constexpr Py_ssize_t longest_packed_list = INT32_MAX;

/// Calls a generic lambda with a value of the items' type.
auto with_packed_type(Py_ssize_t packing, auto action) {
  switch (packing & ~room_mask) {
    case packing_of<int8_t>:
      return action(int8_t{});
    case packing_of<uint8_t>:
      return action(uint8_t{});
    case packing_of<int16_t>:
      return action(int16_t{});
    case packing_of<uint16_t>:
      return action(uint16_t{});
    case packing_of<int32_t>:
      return action(int32_t{});
    case packing_of<uint32_t>:
      return action(uint32_t{});
    default:
      return action(float{});
  }
}

Object*& array_of(Object list) { return reinterpret_cast<PyListObject*>(list)->ob_item; }

void free_packed_list(Object list) {
  PyMem_Free(std::exchange(array_of(list), nullptr));
  Py_SET_TYPE(list, &PyList_Type);
  recycle_list(list);
}

/// Unpacking cannot fail, so a list that could not be had as a real one has to fail as it is made.
bool could_unpack(Py_ssize_t count) {
  constexpr Py_ssize_t longest_taken_on_trust = 1 << 20;
  if (count > longest_packed_list) return false;
  if (count <= longest_taken_on_trust) return true;
  const size_t size = count * sizeof(Object);
  void* trial = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return trial != MAP_FAILED && munmap(trial, size) == 0;
}

/// Null if there is no room.
template <typename T>
T* new_packed_array(Py_ssize_t count) {
  if (!could_unpack(count) ||
      !prepare_disguise(packed_list_type, "py2cpp.packed_list", free_packed_list))
    return nullptr;
  return static_cast<T*>(PyMem_Malloc(count * sizeof(T)));
}

/// The list must own no items.
template <typename T>
void adopt_packed_array(Object list, T* values, Py_ssize_t count) {
  PyMem_Free(std::exchange(array_of(list), reinterpret_cast<Object*>(values)));
  Py_SET_SIZE(list, count);
  capacity_of(list) = packing_of<T> + count;
  collector::untrack(list);
  Py_SET_TYPE(list, &packed_list_type);
}

}  // namespace

void pack_list(Object object, Py_ssize_t packing) {
  if (!is_list(object) || Py_REFCNT(object) != 1 || is_flat(object)) return;
  with_packed_type(packing, [&]<typename T>(T) {
    const std::span<Object> items = items_of(object);
    T* values = new_packed_array<T>(std::ssize(items));
    if (!values) return;
    for (size_t index = 0; index < items.size(); ++index) {
      if (!unbox_narrow(items[index], values[index])) return PyMem_Free(values);
    }
    for (Object item : items) release(item);
    adopt_packed_array(object, values, std::ssize(items));
  });
}

Object repeat_packed(Object item, int64_t count, Py_ssize_t packing) {
  count = std::max<int64_t>(count, 0);
  return with_packed_type(packing, [&]<typename T>(T value) {
    T* values = unbox_narrow(item, value) ? new_packed_array<T>(count) : nullptr;
    if (!values) return repeat_item(item, count);
    Object list = repeat_item(item, 0);
    if (!list) {
      PyMem_Free(values);
      return null;
    }
    std::fill_n(values, count, value);
    adopt_packed_array(list, values, count);
    return list;
  });
}

bool grow_packed_list(Object list) {
  const Py_ssize_t room = Py_SIZE(list) + Py_SIZE(list) / 8 + 16;
  return could_unpack(room) && with_packed_type(capacity_of(list), [&]<typename T>(T) {
           void* values = PyMem_Realloc(array_of(list), room * sizeof(T));
           if (!values) return false;
           array_of(list) = static_cast<Object*>(values);
           capacity_of(list) = packing_of<T> + room;
           return true;
         });
}

void unpack_list(Object list) {
  const Py_ssize_t size = Py_SIZE(list);
  auto* items = reinterpret_cast<Object*>(support::without_fail([=] {
    void* array = PyMem_Malloc(size * sizeof(Object));
    return array ? static_cast<Object>(array) : PyErr_NoMemory();
  }));
  with_packed_type(capacity_of(list), [&]<typename T>(T) {
    const T* values = flat_items<T>(list);
    for (Py_ssize_t index = 0; index < size; ++index) {
      // Equal neighbours share a box, as those of `[0.0] * n` did.
      const bool repeats = index > 0 && is_same_value(values[index], values[index - 1]);
      items[index] = repeats ? retain(items[index - 1]) : box(Widened<T>{values[index]});
    }
  });
  PyMem_Free(std::exchange(array_of(list), items));
  capacity_of(list) = size;
  Py_SET_TYPE(list, &PyList_Type);
  collector::track(list);
}

Object reduce_packed_list(Object callee, Object list) {
  return with_packed_type(capacity_of(list), [&]<typename T>(T) {
    const std::span<const T> values(flat_items<T>(list), Py_SIZE(list));
    // How floats are summed depends on the version.
    if (std::integral<T> && expect_builtin(callee, builtin::sum))
      return box(std::accumulate(values.begin(), values.end(), Widened<T>{}));
    if (values.empty()) return null;
    if (expect_builtin(callee, builtin::min))
      return box(Widened<T>{*std::ranges::min_element(values)});
    return expect_builtin(callee, builtin::max) ? box(Widened<T>{*std::ranges::max_element(values)})
                                                : null;
  });
}

}  // namespace py2cpp::runtime
