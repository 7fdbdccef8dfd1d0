// Recently freed numbers, strs, tuples and instances, kept for reuse.
//
// They are ordinary objects from the interpreter's allocator, so either side can free what the
// other made. Only release() puts them here.
#pragma once

#include "py2cpp/layout.h"

namespace py2cpp::runtime::pools {

/// A stack of dead objects of one shape, linked through their type fields.
class Pool {
 public:
  PY2CPP_INLINE bool has_room() const { return room_ > 0; }
  void allow(int count) { room_ = count; }

  PY2CPP_INLINE void put(Object object) {
    Py_SET_TYPE(object, reinterpret_cast<PyTypeObject*>(top_));
    top_ = object;
    --room_;
  }

  /// An object with one reference and this type, or null.
  PY2CPP_INLINE Object take(PyTypeObject* type) {
    Object object = top_;
    if (!object) return null;
    top_ = reinterpret_cast<Object>(Py_TYPE(object));
    ++room_;
    object->ob_refcnt = 1;
    Py_SET_TYPE(object, type);
    return object;
  }

 private:
  Object top_ = null;
  int room_ = 0;
};

extern Pool floats;
extern Pool ints;  ///< Each has room for two digits.

inline constexpr Py_ssize_t max_tuple_size = 6;
/// By size. They are not tracked by the collector, and their items are not set.
extern Pool tuples[max_tuple_size + 1];

inline constexpr size_t max_text_length = 64;
/// The allocator rounds sizes up to 16 bytes, so any str of a class has room for any other.
constexpr size_t text_class(size_t length) { return (sizeof(PyASCIIObject) + length) / 16; }
extern Pool texts[text_class(max_text_length) + 1];

/// Generators that have finished, by the number of slots in their frames.
extern Pool generators[32];

// These free the object, or give false if the interpreter has to.
bool recycle_generator(Object generator);
bool recycle_function(Object function);

/// Whether the object holds nothing but attributes, and has no finaliser or weak reference.
bool is_plain_instance(Object object);

/// Opens the pools, unless a debugging allocator should see every free.
/// `sample` is a class with no bases and an empty body.
void prepare(PyTypeObject* sample);

}  // namespace py2cpp::runtime::pools
