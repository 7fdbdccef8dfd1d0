// Vectors and fixed arrays, which are made from any sequence, and are copied to lists.
#pragma once

#include <array>
#include <vector>

#include "py2cpp/binding/convert.h"

namespace py2cpp::binding {

/// What loading a T gives. It is T itself, but for a C array, which no function can return.
template <typename T>
using Loaded = decltype(Convert<T>::load(py::handle(), std::declval<Loan&>()))::value_type;

template <typename T>
void store(T& variable, Loaded<T>& value) {
  if constexpr (std::is_array_v<T>) {
    for (size_t i = 0; i < std::extent_v<T>; ++i) {
      Loaded<std::remove_extent_t<T>> item = value[i];
      store(variable[i], item);
    }
  } else {
    variable = value;
  }
}

template <typename T>
std::optional<std::vector<Loaded<T>>> load_items(py::handle source, Loan& loan) {
  if (!PySequence_Check(source.ptr()) || PyUnicode_Check(source.ptr())) return std::nullopt;
  // Converting an item may run code that changes a list.
  const py::tuple objects = checked(PySequence_Tuple(source.ptr()));
  std::vector<Loaded<T>> items;
  items.reserve(objects.size());
  for (const py::handle object : objects) {
    std::optional<Loaded<T>> item = Convert<T>::load(object, loan);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return items;
}

inline std::nullopt_t wrong_length(const Loan& loan, size_t wanted, size_t given) {
  return loan.misfit(PyExc_ValueError,
                     "expected " + std::to_string(wanted) + " items, not " + std::to_string(given));
}

/// A list that refuses changes, which would not reach the C++ variable that it is a copy of.
inline py::handle snapshot_class() {
  static const py::handle made = [] {
    const py::handle list = reinterpret_cast<PyObject*>(&PyList_Type);
    const py::object snapshot = py::type::of(list)("Snapshot", py::make_tuple(list), py::dict());
    const py::cpp_function refuse([](const py::args&, const py::kwargs&) {
      throw py::type_error("this list is a copy of a C++ variable; assign a whole list to that");
    });
    for (const char* name : {"append", "clear", "extend", "insert", "pop", "remove", "reverse",
                             "sort", "__delitem__", "__iadd__", "__imul__", "__setitem__"}) {
      snapshot.attr(name) = refuse;
    }
    snapshot.attr("__reduce__") = py::cpp_function(
        [list](py::handle self) { return py::make_tuple(list, py::make_tuple(list(self))); },
        py::is_method(snapshot));
    return snapshot.inc_ref();
  }();
  return made;
}

template <typename T>
struct ConvertItems {
  static constexpr auto name = const_name("list[") + Convert<T>::name + const_name("]");

  static py::object cast(const auto& items, const Origin& origin) {
    py::list list;
    for (const T& item : items) list.append(Convert<T>::cast(item, origin));
    return origin.is_variable ? snapshot_class()(list) : py::object(list);
  }
};

template <typename T>
struct Convert<std::vector<T>> : ConvertItems<T> {
  static std::optional<std::vector<T>> load(py::handle source, Loan& loan) {
    return load_items<T>(source, loan);
  }
};

template <typename T, size_t Length>
struct Convert<T[Length]> : ConvertItems<T> {
  static std::optional<std::vector<Loaded<T>>> load(py::handle source, Loan& loan) {
    auto items = load_items<T>(source, loan);
    if (items && items->size() != Length) return wrong_length(loan, Length, items->size());
    return items;
  }
};

template <typename T, size_t Length>
struct Convert<std::array<T, Length>> : ConvertItems<T> {
  static std::optional<std::array<T, Length>> load(py::handle source, Loan& loan) {
    const auto items = load_items<T>(source, loan);
    if (!items) return std::nullopt;
    if (items->size() != Length) return wrong_length(loan, Length, items->size());
    std::array<T, Length> array = {};
    std::copy(items->begin(), items->end(), array.begin());
    return array;
  }
};

}  // namespace py2cpp::binding
