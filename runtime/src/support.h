// Small tools for the operations' slow paths.
#pragma once

#include <iterator>
#include <utility>

#include "py2cpp/box.h"

namespace py2cpp::runtime::support {

/// A reference, or null, that is released at the end of its scope.
class Owned {
 public:
  explicit Owned(Object object = null) : object_(object) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { release_if_bound(object_); }

  operator Object() const { return object_; }
  Object get() const { return object_; }
  Object take() { return std::exchange(object_, null); }

 private:
  Object object_;
};

void fill_reserve();
/// Frees the reserve, and turns the MemoryError that is set into one that is raised later.
[[gnu::cold]] void spend_reserve();

/// The result of `make`, which can fail only for lack of memory.
Object without_fail(auto make) {
  while (true) {
    if (Object made = make()) [[likely]]
      return made;
    spend_reserve();
  }
}

/// An identifier that is interned at its first use, and never dies.
class Name {
 public:
  constexpr explicit Name(const char* text) : text_(text) {}

  operator Object() {
    if (!object_) [[unlikely]]
      intern();
    return object_;
  }

 private:
  [[gnu::cold, gnu::noinline]] void intern() {
    object_ = without_fail([&] { return PyUnicode_InternFromString(text_); });
  }

  const char* text_;
  Object object_ = null;
};

inline Object as_object(PyTypeObject* type) { return reinterpret_cast<Object>(type); }
inline PyTypeObject* as_type(Object type) { return reinterpret_cast<PyTypeObject*>(type); }

/// Compiled functions, generators and coroutines are of direct subtypes of the interpreter's.
inline bool is_kind_of(Object object, PyTypeObject& type) {
  return Py_IS_TYPE(object, &type) || Py_TYPE(object)->tp_base == &type;
}

/// What `found`, an attribute of the type, is when it is read through the instance.
inline Object bind(Object found, Object instance, PyTypeObject* type) {
  const descrgetfunc get = Py_TYPE(found)->tp_descr_get;
  if (!get) return retain(found);
  const Owned descriptor(retain(found));
  return get(descriptor, instance, as_object(type));
}

/// Calls a special method that a class defines with `def`.
Object call_special(Object function, auto... operands) {
  const Owned held(retain(function));
  const Object arguments[] = {operands...};
  const vectorcallfunc call = reinterpret_cast<PyFunctionObject*>(function)->vectorcall;
  return call(function, arguments, sizeof...(operands), null);
}

/// Does nothing to an immortal object.
inline void add_references(Object object, Py_ssize_t count) {
  Py_SET_REFCNT(object, Py_REFCNT(object) + count);
}

/// -1 if the str has not been hashed yet.
inline Py_hash_t known_hash(Object text) { return reinterpret_cast<PyASCIIObject*>(text)->hash; }

/// Whether looking up a str in the dict is sure to run no code.
inline bool has_only_str_keys(Object dict) {
  return layout::dict_keys(dict)->kind != layout::DictKeys::General;
}

/// Where the keys, which are all strs, have this very object; or -1.
Py_ssize_t find_entry(layout::DictKeys* keys, Object text);

/// Gives up a reference without running code now: the last one goes at the next pause.
void release_later(Object object);

/// As object.__setattr__. On 3.11, making the instance's dict could start the collector, and with
/// it any finaliser.
bool store_without_collecting(Object object, Object name, Object value);

/// Raises NameError, with the name in its message and in its `name` attribute.
[[gnu::cold]] void raise_name_error(const char* format, Object name);

}  // namespace py2cpp::runtime::support
