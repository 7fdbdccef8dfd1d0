// Making instances of a class whose __init__ only stores arguments and constants in fields.
#pragma once

#include "py2cpp/attributes.h"
#include "py2cpp/containers.h"
#include "py2cpp/function.h"
#include "py2cpp/values.h"

namespace py2cpp::runtime {

/// What a call of such a class does. It is read from the bytecode, so it also serves a dataclass.
struct Blueprint {
  static constexpr size_t most_fields = 16;

  struct Store {
    Object name;
    Object constant;   ///< Null if the value is an argument.
    int16_t argument;  ///< Not counting self.
    int16_t index;     ///< Among the instance's values, or of a slot's word.
  };

  PY2CPP_INLINE bool describes(PyTypeObject* type) const {
    return type->tp_version_tag == version && initializer->func_code == code &&
           (!setter || PyCell_GET(setter) == reinterpret_cast<Object>(&PyBaseObject_Type));
  }

  /// Whether the class is such a one. Runs no code.
  [[gnu::cold]] bool read(PyTypeObject* type);

  /// Takes over one value for each store. False if that raised.
  bool fill(Object instance, const Object* values);

  uint32_t version = no_version;
  uint8_t count = 0;
  bool is_simple = false;
  bool is_placed = false;  ///< The indexes are known.
  bool in_slots = false;
  PyFunctionObject* initializer = nullptr;
  Object code = null;    ///< Owned, and with it the names and constants.
  Object setter = null;  ///< The cell in which a frozen dataclass finds `object`.
  Store stores[most_fields] = {};
};

/// Whether a call with this code could be left out, and no tracer or recursion limit would tell.
[[gnu::cold]] bool examine_omission(Thread* thread, const PyCodeObject* code);

inline constexpr int deepest_omitted_calls = 8;

PY2CPP_INLINE bool can_omit_call(Thread* thread, Object code) {
  const auto* callee = reinterpret_cast<PyCodeObject*>(code);
  return (calls_remaining(thread) > deepest_omitted_calls && is_undisturbed(thread, callee)) ||
         examine_omission(thread, callee);
}

/// The calls in one function of a class that is predicted to put each argument in a field.
class Maker {
 public:
  /// The names of the fields, with spaces between.
  constexpr explicit Maker(const char* fields) : fields_(fields) {}

  PY2CPP_INLINE bool accepts(Thread* thread, Object callee) {
    const bool is_known = Py_TYPE(callee)->tp_call == PyType_Type.tp_call &&
                          blueprint_.describes(reinterpret_cast<PyTypeObject*>(callee));
    return (is_known || learn(callee)) && can_omit_call(thread, blueprint_.code);
  }

  /// The __init__ of a class that is accepted, if keywords that name the fields would reach them.
  PY2CPP_INLINE Object peek_initializer(Thread* thread, Object callee) {
    if (!accepts(thread, callee)) return null;
    if (takes_keywords_) return reinterpret_cast<Object>(blueprint_.initializer);
    miss("parameters named as the fields", "others");
    return null;
  }

  /// Misses if memory runs out.
  PY2CPP_INLINE Object make(Object type, auto... values) {
    const Object objects[] = {owned_object(values)...};
    return build(type, objects);
  }

 private:
  [[gnu::cold]] bool learn(Object callee);
  Object build(Object type, const Object* values);

  const char* fields_;
  Blueprint blueprint_;
  bool takes_keywords_ = false;
};

/// Clears the error, if there is no object.
Object miss_if_null(Object made);

PY2CPP_INLINE Object pack_tuple(auto... values) {
  return miss_if_null(make_tuple(owned_object(values)...));
}

Object retry_with_reserve(Object (*make)(const void*), const void* context);

/// An object that an exit needs, but that compiled code had done without.
template <typename Make>
[[gnu::cold, gnu::noinline]] Object rebuild(Make make) {
  return retry_with_reserve([](const void* each) { return (*static_cast<const Make*>(each))(); },
                            &make);
}

}  // namespace py2cpp::runtime
