// What a header's module offers to compiled code, which another compiler may have built.
//
// The interpreter's dict has a capsule of an Entry under each call's symbol. A change to anything
// here needs a new capsule name.
#pragma once

#include <Python.h>

#include <cstddef>

namespace py2cpp::foreign {

inline constexpr const char* capsule_name = "py2cpp.foreign.1";

/// Where an instance of exactly a header's class has the address of its C++ object.
inline constexpr size_t address_offset = sizeof(PyObject);

struct Parameter {
  PyTypeObject* type = nullptr;              ///< Null for a number.
  void* (*address_in)(PyObject*) = nullptr;  ///< For an instance of `type`, or of a subclass.
  bool takes_none = false;
};

/// False if it has raised. Each argument is an int64_t, a uint64_t, a double, a bool or the address
/// of an object, and fits its parameter. The result is one of those numbers, or a new reference.
template <typename Result, typename... Arguments>
using Thunk = bool (*)(Result*, Arguments...);

/// It lives as long as the process does.
struct Entry {
  PyObject* function;  ///< What Python would call.
  void (*thunk)();
  const Parameter* parameters;
};

}  // namespace py2cpp::foreign
