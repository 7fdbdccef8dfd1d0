// How a type crosses between Python and C++.
//
// pybind11's own conversions are too willing: they truncate a Decimal to an int, take anything for
// a bool, and pass None for a string. So it only chooses among overloads, and holds instances.
#pragma once

#include <pybind11/pybind11.h>

#include <optional>
#include <span>
#include <string>
#include <type_traits>

namespace py2cpp::binding {

namespace py = pybind11;
using py::detail::const_name;

// The binding specialises these for the header's classes.
template <typename T>
inline constexpr bool is_record = false;
template <typename T>
inline constexpr bool is_opaque = false;
template <typename T>
inline constexpr bool is_copyable = false;
/// Whether it may point to memory that it does not own.
template <typename T>
inline constexpr bool borrows = false;

/// One conversion to C++.
struct Loan {
  /// Whether a value of the right type that does not fit is an error, or only a mismatch. pybind11
  /// tries every overload in the second way before it tries any in the first.
  bool explains = true;
  bool allows_null_text = false;
  py::object held;  ///< A list of what the value points into, or null.

  void hold(py::handle object) {
    if (!held) held = py::list();
    if (PyList_Append(held.ptr(), object.ptr()) < 0) throw py::error_already_set();
  }

  std::nullopt_t misfit(PyObject* error, const std::string& message) const {
    if (!explains) return std::nullopt;
    py::set_error(error, message.c_str());
    throw py::error_already_set();
  }
};

/// One conversion to Python.
struct Origin {
  std::span<const py::handle> lenders;  ///< What the value may point into.
  bool is_variable = false;             ///< Someone might expect to change it through a list.
};

/// Each specialisation has:
///   name                                  for signatures
///   load(py::handle, Loan&)               a std::optional, which is empty on a mismatch
///   cast(const T&, const Origin&)         a py::object
template <typename T>
struct Convert;

/// Takes a new reference from a call of the C API, which may have failed.
inline py::object checked(PyObject* result) {
  if (!result) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

/// Gives a C++ object to Python, which deletes it with the capsule.
template <typename T>
py::capsule capsule_of(T* object) {
  return py::capsule(object, [](void* pointer) { delete static_cast<T*>(pointer); });
}

}  // namespace py2cpp::binding
