// Lists and their short arrays are reused apart, since a list outgrows several arrays.
#include "list_storage.h"

#include <algorithm>
#include <bit>

#include "collector.h"
#include "pools.h"
#include "py2cpp/flat_lists.h"

namespace py2cpp::runtime {
namespace {

/// Arrays of 4, 8 and 16 items, which are the first sizes that appending gives.
constexpr size_t shortest_array = 4;
constexpr size_t longest_pooled_array = 16;

constinit pools::Pool spare_lists;
constinit pools::Pool spare_arrays[3];

PyListObject& as_list(Object list) { return *reinterpret_cast<PyListObject*>(list); }

PY2CPP_INLINE pools::Pool* pool_of_arrays(size_t capacity) {
  const bool is_pooled = capacity >= shortest_array && capacity <= longest_pooled_array &&
                         std::has_single_bit(capacity);
  return is_pooled ? &spare_arrays[capacity / (2 * shortest_array)] : nullptr;
}

PY2CPP_INLINE size_t capacity_for(size_t count) {
  return count > longest_pooled_array ? count : std::max(shortest_array, std::bit_ceil(count));
}

PY2CPP_INLINE Object* new_array(size_t capacity) {
  if (capacity > PY_SSIZE_T_MAX / sizeof(Object)) [[unlikely]]
    return nullptr;
  pools::Pool* pool = pool_of_arrays(capacity);
  void* array = pool ? pool->take(nullptr) : nullptr;
  return static_cast<Object*>(array ? array : PyMem_Malloc(capacity * sizeof(Object)));
}

PY2CPP_INLINE void free_array(const PyListObject& list) {
  if (!list.ob_item) return;
  pools::Pool* pool = pool_of_arrays(list.allocated);
  if (pool && pool->has_room()) return pool->put(reinterpret_cast<Object>(list.ob_item));
  PyMem_Free(list.ob_item);
}

/// False, with no exception, if memory ran out.
bool move_to_array(PyListObject& list, size_t capacity) {
  Object* array = new_array(capacity);
  if (!array) return false;
#pragma GCC unroll 1
  for (Py_ssize_t index = 0; index < list.ob_base.ob_size; ++index) {
    array[index] = list.ob_item[index];
  }
  free_array(list);
  list.ob_item = array;
  list.allocated = static_cast<Py_ssize_t>(capacity);
  return true;
}

PY2CPP_INLINE Object empty_list() {
  Object list = spare_lists.take(&PyList_Type);
  if (!list) return PyList_New(0);
  Py_SET_SIZE(list, 0);
  as_list(list).ob_item = nullptr;
  as_list(list).allocated = 0;
  collector::track(list);
  return list;
}

}  // namespace

Object list_with_room(Py_ssize_t count) {
  Object list = empty_list();
  if (!list || count == 0) return list;
  if (move_to_array(as_list(list), capacity_for(count))) return list;
  release(list);
  return PyErr_NoMemory();
}

bool grow_and_append(Object list, Object item) {
  if (is_flat(list)) [[unlikely]] {
    rebox_flat_list(list);
    return append(list, item);
  }
  const size_t size = Py_SIZE(list);
  // A list that is being sorted has a negative capacity, and has to be seen to change.
  if (size < longest_pooled_array && as_list(list).allocated >= 0 &&
      move_to_array(as_list(list), capacity_for(size + 1))) {
    return append(list, item);
  }
  const bool appended = PyList_Append(list, item) == 0;
  release(item);
  return appended;
}

Object pop_slowly(Object list) {
  const Py_ssize_t size = Py_SIZE(list) - 1;
  if (size < 0) {
    rebox_all();  // Making an exception can start the collector.
    return PyErr_Format(PyExc_IndexError, "pop from empty list");
  }
  if (is_flat(list)) {
    rebox_flat_list(list);
    return pop(list);
  }
  Object item = layout::list_items(list)[size];
  Py_SET_SIZE(list, size);
  move_to_array(as_list(list), std::max<size_t>(longest_pooled_array, size + size / 2));
  return item;
}

void recycle_list(Object list) {
  free_array(as_list(list));
  spare_lists.has_room() ? spare_lists.put(list) : PyObject_GC_Del(list);
}

void allow_list_pools(int size) {
  spare_lists.allow(size);
  for (pools::Pool& pool : spare_arrays) pool.allow(size);
}

}  // namespace py2cpp::runtime
