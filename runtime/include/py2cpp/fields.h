// The fields of instances whose class was predicted. One look at an object serves all of them.
#pragma once

#include <span>

#include "py2cpp/attributes.h"

namespace py2cpp::runtime {

struct Field {
  constexpr explicit Field(Object& name) : attribute(name) {}

  uint8_t index = 0;
  Attribute attribute;  ///< For objects that do not have the shape.
};

/// Where an object keeps the fields of a shape. If it has another shape, all of them look unset.
using Fields = Object*;

inline constinit Object unset_fields[UINT8_MAX + 1] = {};

enum class Use : uint8_t { Read, Write };

/// The classes that keep some fields at the same indexes. The first one seen fixes those for good,
/// so that objects of two classes can be in view at once.
struct ShapeCache {
  static constexpr uint32_t ways = 8;

  PY2CPP_INLINE bool has(uint32_t version) const { return versions[version % ways] == version; }
  [[gnu::cold]] bool learn(PyTypeObject* type, Use use, std::span<Field* const> fields);

  uint32_t versions[ways] = {no_version};
  uint32_t refused_version = no_version;
  bool in_slots = false;
  bool is_fixed = false;
};

/// The fields that one function uses of one class.
template <Use Usage, Field&... Members>
class Shape {
 public:
  PY2CPP_INLINE Fields of(Object object) {
    if (!cache_.has(type_version(object))) [[unlikely]] {
      if (!cache_.learn(Py_TYPE(object), Usage, members_)) return unset_fields;
    }
    if (cache_.in_slots) return reinterpret_cast<Fields>(object);
    Fields values = Usage == Use::Write ? layout::private_values(object) : layout::values(object);
    return values ? values : unset_fields;
  }

 private:
  static constexpr Field* members_[] = {&Members...};

  ShapeCache cache_;
};

PY2CPP_INLINE Object peek_field(Fields fields, Object object, Field& field) {
  if (Object value = fields[field.index]) [[likely]]
    return value;
  return uncached::peek_field(object, field.attribute);
}

/// Stores a machine value or a borrowed object in a field that is unset or holds something inert.
template <typename T>
PY2CPP_INLINE bool update_field(Fields fields, Object object, Field& field, T value) {
  if (Object& place = fields[field.index]) [[likely]]
    return update(place, value);
  return uncached::update_field(object, field.attribute, owned_object(value));
}

}  // namespace py2cpp::runtime
