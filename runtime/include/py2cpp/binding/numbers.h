// Numbers, which never wrap and never lose a fraction.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>

#include "py2cpp/binding/convert.h"

namespace py2cpp::binding {

template <>
struct Convert<bool> {
  static constexpr auto name = const_name("bool");

  static std::optional<bool> load(py::handle source, Loan& /*loan*/) {
    py::detail::make_caster<bool> caster;
    if (!caster.load(source, /*convert=*/false)) return std::nullopt;
    return static_cast<bool>(caster);
  }

  static py::object cast(bool value, const Origin& /*origin*/) { return py::bool_(value); }
};

/// Clears an error of that class. Any other is not a verdict on the value, and is raised.
inline void forgive(PyObject* error) {
  if (!PyErr_ExceptionMatches(error)) throw py::error_already_set();
  PyErr_Clear();
}

template <std::integral T>
struct Convert<T> {
  using Limits = std::numeric_limits<T>;
  static constexpr auto name = const_name("int");

  static std::optional<T> load(py::handle source, Loan& loan) {
    if (!PyIndex_Check(source.ptr())) return std::nullopt;
    const auto number = py::reinterpret_steal<py::object>(PyNumber_Index(source.ptr()));
    if (!number) return forgive(PyExc_TypeError), std::nullopt;  // An array, perhaps.
    const auto wide = widest(number);
    if (PyErr_Occurred()) {
      forgive(PyExc_OverflowError);
    } else if (wide >= Limits::min() && wide <= Limits::max()) {
      return static_cast<T>(wide);
    }
    return loan.misfit(PyExc_OverflowError, "the int is not in the range from " +
                                                std::to_string(Limits::min()) + " to " +
                                                std::to_string(Limits::max()));
  }

  static py::object cast(T value, const Origin& /*origin*/) { return py::int_(value); }

 private:
  static auto widest(py::handle number) {
    if constexpr (Limits::is_signed) {
      return PyLong_AsLongLong(number.ptr());
    } else {
      return PyLong_AsUnsignedLongLong(number.ptr());
    }
  }
};

template <std::floating_point T>
struct Convert<T> {
  static constexpr auto name = const_name("float");

  static std::optional<T> load(py::handle source, Loan& loan) {
    const double wide = PyFloat_AsDouble(source.ptr());
    if (wide == -1 && PyErr_Occurred()) {
      if (!PyErr_ExceptionMatches(PyExc_OverflowError))
        return forgive(PyExc_TypeError), std::nullopt;
      PyErr_Clear();
    } else if (std::isinf(static_cast<T>(wide)) == std::isinf(wide)) {
      return static_cast<T>(wide);
    }
    return loan.misfit(PyExc_OverflowError, "the number is too large for a " + py::type_id<T>());
  }

  static py::object cast(T value, const Origin& /*origin*/) { return py::float_(value); }
};

template <>
struct Convert<std::byte> {
  static constexpr auto name = const_name("int");

  static std::optional<std::byte> load(py::handle source, Loan& loan) {
    const std::optional<unsigned char> number = Convert<unsigned char>::load(source, loan);
    return number ? std::optional(std::byte{*number}) : std::nullopt;
  }

  static py::object cast(std::byte value, const Origin& /*origin*/) {
    return py::int_(static_cast<int>(value));
  }
};

}  // namespace py2cpp::binding
