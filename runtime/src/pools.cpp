// Frees the commonest kinds of object without the interpreter's general machinery, and reuses them.
#include "pools.h"

#include <algorithm>
#include "ascii.h"
#include "collector.h"
#include "list_storage.h"
#include "py2cpp/attributes.h"
#include "py2cpp/flat_lists.h"
#include "py2cpp/function.h"
#include "py2cpp/integers.h"
#include "support.h"

namespace py2cpp::runtime {
namespace pools {

constinit Pool floats;
constinit Pool ints;
constinit Pool generators[32];
constinit Pool tuples[max_tuple_size + 1];
constinit Pool texts[text_class(max_text_length) + 1];

}  // namespace pools

namespace {

using pools::Pool;

constexpr int pool_size = 256;
constexpr int generator_pool_size = 32;
constexpr int number_pool_size = 8192;
/// Small instances are the nodes of trees and lists, which die many at a time.
constexpr Py_ssize_t max_node_size = 6;
constexpr int node_pool_size = 16384;
constexpr Py_ssize_t max_shared_keys = 30;
/// Deeper structures go to the interpreter, which frees them without recursion.
constexpr int max_depth = 32;

/// By how many values they have room for, at least. All their values are unset.
constinit Pool instances[max_shared_keys + 1];

/// Those of classes with __slots__, by their size in words. All their slots are unset.
constinit Pool slotted[max_shared_keys + 1];

/// What all classes have in common whose instances hold nothing but attributes.
struct PlainClass {
  destructor dealloc = nullptr;
  Py_ssize_t size = 0;
  Py_ssize_t weak_list_offset = 0;
} plain;

bool examine_class(PyTypeObject* type) {
  if (type->tp_dealloc != plain.dealloc || type->tp_weaklistoffset != plain.weak_list_offset ||
      type->tp_finalize || type->tp_del || !layout::has_values(type)) {
    return false;
  }
  PyTypeObject* base = type->tp_base;
  while (base->tp_dealloc == plain.dealloc) base = base->tp_base;
  return base == &PyBaseObject_Type;
}

PY2CPP_INLINE bool is_plain(PyTypeObject* type) {
  static constinit uint32_t plain_versions[64] = {no_version};
  const uint32_t version = type->tp_version_tag;
  uint32_t& known = plain_versions[version % std::size(plain_versions)];
  if (known == version) [[likely]]
    return true;
  if (type->tp_basicsize != plain.size || !examine_class(type)) return false;
  if (version != 0) known = version;
  return true;
}

PY2CPP_INLINE bool is_abstract(PyTypeObject* type) {
  return PyType_HasFeature(type, Py_TPFLAGS_IS_ABSTRACT);
}

/// Whether its instances hold nothing but the slots that it declares itself.
PY2CPP_INLINE bool is_slotted(PyTypeObject* type) {
  return type->tp_dealloc == plain.dealloc && type->tp_base == &PyBaseObject_Type &&
         type->tp_dictoffset == 0 && type->tp_weaklistoffset == 0 && !type->tp_finalize &&
         !type->tp_del && !PyType_HasFeature(type, Py_TPFLAGS_MANAGED_DICT) && PyType_IS_GC(type) &&
         Py_SIZE(type) <= max_shared_keys &&
         type->tp_basicsize ==
             Py_ssize_t{sizeof(PyObject)} + Py_SIZE(type) * Py_ssize_t{sizeof(Object)};
}

/// How many values a new instance would have room for. This never grows.
PY2CPP_INLINE Py_ssize_t values_size(PyTypeObject* type) {
  return layout::shared_keys(type)->count + layout::shared_keys(type)->usable;
}

PY2CPP_INLINE void free_in_interpreter(Object object) {
  if (flat_lists.count != 0 && !is_inert(object)) [[unlikely]]
    rebox_all();
  _Py_Dealloc(object);
}

PY2CPP_INLINE void free_object(Object object, int depth);

PY2CPP_INLINE void release_part(Object part, int depth) {
  if (part && drop_reference(part)) free_object(part, depth + 1);
}

void free_tuple(Object tuple, int depth) {
  const Py_ssize_t size = Py_SIZE(tuple);
  collector::untrack(tuple);
  for (Py_ssize_t index = size; index-- > 0;)
    release_part(layout::tuple_items(tuple)[index], depth);
  if (pools::tuples[size].has_room()) return pools::tuples[size].put(tuple);
  PyObject_GC_Del(tuple);
}

/// On 3.11 each release of a bool would have to wait for the one before.
bool release_at_once_if_bools(std::span<Object> items) {
  constexpr size_t shortest = 64;
  if (items.size() < shortest || !PyBool_Check(items.front())) return false;
  const Py_ssize_t trues = std::ranges::count(items, Py_True);
  const Py_ssize_t falses = std::ranges::count(items, Py_False);
  if (trues + falses != std::ssize(items)) return false;
  support::add_references(Py_True, -trues);
  support::add_references(Py_False, -falses);
  return true;
}

void free_list(Object list, int depth) {
  if (is_flat(list)) [[unlikely]]
    abandon_flat_list(list);
  collector::untrack(list);
  const std::span<Object> items(layout::list_items(list), Py_SIZE(list));
  if (!release_at_once_if_bools(items)) {
    for (size_t index = items.size(); index-- > 0;) release_part(items[index], depth);
  }
  recycle_list(list);
}

PY2CPP_INLINE pools::Pool* pool_for_text(Object text) {
  const auto& header = *reinterpret_cast<PyASCIIObject*>(text);
  const size_t length = header.length;
  if (length > pools::max_text_length || !ascii::is(text) || header.state.interned) return nullptr;
#if PY_VERSION_HEX < 0x030C0000
  if (header.wstr) return nullptr;
#endif
  return &pools::texts[pools::text_class(length)];
}

void free_instance(Object instance, Object* values, int depth) {
  PyTypeObject* type = Py_TYPE(instance);
  collector::untrack(instance);
  const Py_ssize_t count = layout::shared_keys(type)->count;
  for (Py_ssize_t index = 0; index < count; ++index) {
    Object value = values[index];
    values[index] = null;
    release_part(value, depth);
  }
  if (Pool& pool = instances[values_size(type)]; pool.has_room()) {
    layout::forget_insertions(values);
    pool.put(instance);
  } else {
    layout::free_values(values);
    PyObject_GC_Del(instance);
  }
  Py_DECREF(type);
}

void free_slotted(Object instance, int depth) {
  PyTypeObject* type = Py_TYPE(instance);
  collector::untrack(instance);
  for (Object& slot : std::span(reinterpret_cast<Object*>(instance + 1), Py_SIZE(type))) {
    release_part(std::exchange(slot, null), depth);
  }
  Pool& pool = slotted[Py_SIZE(type)];
  pool.has_room() ? pool.put(instance) : PyObject_GC_Del(instance);
  Py_DECREF(type);
}

[[gnu::noinline]] void free_container(Object object, int depth) {
  if (depth < max_depth) [[likely]] {
    if (is_tuple(object)) {
      if (Py_SIZE(object) <= pools::max_tuple_size) return free_tuple(object, depth);
    } else if (is_list(object)) {
      return free_list(object, depth);
    } else if (is_plain(Py_TYPE(object)) && !layout::at<Object>(object, plain.weak_list_offset)) {
      if (Object* values = layout::private_values(object))
        return free_instance(object, values, depth);
    } else if (is_slotted(Py_TYPE(object))) {
      return free_slotted(object, depth);
    }
  }
  free_in_interpreter(object);
}

PY2CPP_INLINE void free_object(Object object, int depth) {
  if (is_float(object)) {
    if (pools::floats.has_room()) return pools::floats.put(object);
  } else if (is_int(object)) {
    if (magnitude(layout::signed_size(object)) <= 2 && pools::ints.has_room()) {
      return pools::ints.put(object);
    }
  } else if (PyUnicode_CheckExact(object)) {
    if (Pool* pool = pool_for_text(object); pool && pool->has_room()) return pool->put(object);
  } else if (is_tuple(object) || is_list(object) || Py_TYPE(object)->tp_dealloc == plain.dealloc) {
    return free_container(object, depth);
  } else if (PyGen_CheckExact(object)) {
    if (pools::recycle_generator(object)) return;
  } else if (is_compiled_function(object)) {
    if (pools::recycle_function(object)) return;
  }
  free_in_interpreter(object);
}

/// Such an allocator also rounds the size of a one-digit int up to that of two.
bool has_small_object_allocator() {
  PyMemAllocatorEx objects;
  PyMemAllocatorEx raw;
  PyMem_GetAllocator(PYMEM_DOMAIN_OBJ, &objects);
  PyMem_GetAllocator(PYMEM_DOMAIN_RAW, &raw);
  return !objects.ctx && objects.malloc != raw.malloc;
}

}  // namespace

void pools::prepare(PyTypeObject* sample) {
  plain = {sample->tp_dealloc, sample->tp_basicsize, sample->tp_weaklistoffset};
  const support::Owned text(support::without_fail([] { return PyUnicode_New(2, INT8_MAX); }));
  ascii::header = *reinterpret_cast<PyASCIIObject*>(text.get());
  const support::Owned list(support::without_fail([] { return PyList_New(0); }));
  collector::prepare(list);
  if (!has_small_object_allocator()) return;
  allow_list_pools(pool_size);
  for (Pool& pool : texts) pool.allow(pool_size);
  floats.allow(number_pool_size);
  ints.allow(number_pool_size);
  for (Pool& pool : tuples) pool.allow(pool_size);
  for (Pool& pool : generators) pool.allow(generator_pool_size);
  for (Py_ssize_t size = 0; size <= max_shared_keys; ++size) {
    instances[size].allow(size <= max_node_size ? node_pool_size : pool_size);
    slotted[size].allow(size <= max_node_size ? node_pool_size : pool_size);
  }
}

bool pools::is_plain_instance(Object object) {
  return is_plain(Py_TYPE(object)) && !layout::at<Object>(object, plain.weak_list_offset);
}

void dispose(Object object) { free_object(object, 0); }

Object new_instance(PyTypeObject* type) {
  Object instance = null;
  if (is_plain(type)) {
    // The interpreter makes the first instances, while it is still settling on a size for them.
    if (layout::shared_keys(type)->usable <= 1 && !is_abstract(type)) {
      instance = instances[values_size(type)].take(type);
    }
  } else if (is_slotted(type) && !is_abstract(type)) {
    instance = slotted[Py_SIZE(type)].take(type);
  }
  if (instance) {
    Py_INCREF(type);
    collector::track(instance);
    return instance;
  }
  static Object no_arguments = PyTuple_New(0);
  collector::space_out_collections();
  return PyBaseObject_Type.tp_new(type, no_arguments, null);
}

}  // namespace py2cpp::runtime
