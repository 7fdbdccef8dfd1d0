// Reads and assigns C++ variables that belong to an instance: fields, and the items of arrays.
#pragma once

#include "py2cpp/binding/records.h"
#include "py2cpp/binding/spans.h"

namespace py2cpp::binding {

/// The shape of an array, and the type of its innermost items.
template <typename T>
struct Shape {
  using Element = T;
  static constexpr size_t length = 0;
  static void describe(std::vector<py::ssize_t>& /*lengths*/) {}
};

template <typename T, size_t Length>
struct ArrayShape {
  using Item = T;
  using Element = Shape<T>::Element;
  static constexpr size_t length = Length;
  static void describe(std::vector<py::ssize_t>& lengths) {
    lengths.push_back(Length);
    Shape<T>::describe(lengths);
  }
};

template <typename T, size_t Length>
  requires(!std::is_same_v<T, char>)  // That is text.
struct Shape<T[Length]> : ArrayShape<T, Length> {};

template <typename T, size_t Length>
struct Shape<std::array<T, Length>> : ArrayShape<T, Length> {};

template <typename T>
Loaded<T> load_or_raise(py::handle value, Loan& loan, const char* name) {
  loan.allows_null_text = true;
  std::optional<Loaded<T>> loaded = Convert<T>::load(value, loan);
  if (loaded) return std::move(*loaded);
  throw py::type_error(std::string(name) + " cannot hold this " + Py_TYPE(value.ptr())->tp_name);
}

template <typename T>
void assign(T& variable, py::handle value, py::handle owner, const char* name) {
  Loan loan;
  Loaded<T> loaded = load_or_raise<T>(value, loan, name);
  store(variable, loaded);
  if (loan.held || std::is_pointer_v<T>)
    Ties::of_memory(owner).store(&variable, sizeof(T), loan.held);
}

template <typename T>
py::object expose(T& variable, const Origin& origin);

/// A fixed array in place. One Python class serves every type of item.
class Array {
 public:
  template <typename T>
  Array(T& array, const Origin& origin) : items_(&array), length_(Shape<T>::length) {
    using Item = Shape<T>::Item;
    for (const py::handle lender : origin.lenders)
      lenders_.push_back(py::reinterpret_borrow<py::object>(lender));
    get_ = [](void* items, size_t index, const Origin& from) {
      return expose(static_cast<Item*>(items)[index], from);
    };
    set_ = [](void* items, size_t index, py::handle value, py::handle owner) {
      if constexpr (std::is_copy_assignable_v<std::remove_all_extents_t<Item>>) {
        assign(static_cast<Item*>(items)[index], value, owner, "an item of the array");
      } else {
        throw py::type_error("the items of this array cannot be assigned");
      }
    };
    describe_ = &describe_as<T>;
  }

  static void add_class(py::handle module) {
    py::class_<Array> type(module, "_Array", py::buffer_protocol());
    type.def("__len__", [](const Array& self) { return self.length_; })
        .def("__getitem__", [](const Array& self, py::handle key) { return self.subscript(key); })
        .def("__setitem__", &Array::set)
        .def("__eq__", [](const Array& self, py::handle other) { return self.equals(other); })
        .def("__repr__", [](const Array& self) { return py::repr(self.items()); })
        .def_buffer([](const Array& self) { return self.describe_(self.items_); });
    const py::object sequence = py::module_::import("collections.abc").attr("Sequence");
    for (const char* name : {"count", "index", "__contains__", "__iter__", "__reversed__"})
      type.attr(name) = sequence.attr(name);
    sequence.attr("register")(type);
  }

 private:
  template <typename T>
  static py::buffer_info describe_as(void* items) {
    using Element = Shape<T>::Element;
    if constexpr (is_number<Element>) {
      std::vector<py::ssize_t> lengths;
      Shape<T>::describe(lengths);
      using Number = std::conditional_t<std::is_enum_v<Element>, uint8_t, Element>;
      return py::buffer_info(static_cast<Number*>(items), lengths,
                             py::detail::c_strides(lengths, sizeof(Number)));
    }
    throw py::buffer_error("only an array of numbers is a buffer");
  }

  size_t index_of(py::handle key) const {
    const Py_ssize_t given = PyNumber_AsSsize_t(key.ptr(), PyExc_IndexError);
    if (given == -1 && PyErr_Occurred()) throw py::error_already_set();
    const size_t index = given < 0 ? given + length_ : given;
    if (index >= length_) throw py::index_error("array index out of range");
    return index;
  }

  py::object get(size_t index) const {
    const std::vector<py::handle> lenders(lenders_.begin(), lenders_.end());
    return get_(items_, index, {lenders, /*is_variable=*/true});
  }

  void set(py::handle key, py::handle value) const {
    set_(items_, index_of(key), value, lenders_.empty() ? py::object() : lenders_.front());
  }

  py::object subscript(py::handle key) const {
    return PySlice_Check(key.ptr()) ? py::object(items()[key]) : get(index_of(key));
  }

  py::object items() const {
    py::list list;
    for (size_t index = 0; index < length_; ++index) list.append(get(index));
    return list;
  }

  bool equals(py::handle other) const {
    return items().equal(py::isinstance<Array>(other) ? other.cast<const Array&>().items() : other);
  }

  void* items_;
  size_t length_;
  std::vector<py::object> lenders_;
  py::object (*get_)(void* items, size_t index, const Origin& origin);
  void (*set_)(void* items, size_t index, py::handle value, py::handle owner);
  py::buffer_info (*describe_)(void* items);
};

/// A view of a record or an array that can be changed, and otherwise a copy.
template <typename T>
py::object expose(T& variable, const Origin& origin) {
  using Plain = std::remove_cv_t<T>;
  if constexpr (is_record<Plain> && (!std::is_const_v<T> || !is_copied_if_const<Plain>)) {
    return refer_to(std::addressof(variable), origin);
  } else if constexpr (!std::is_const_v<T> && Shape<Plain>::length > 0) {
    return py::cast(Array(variable, origin));
  } else {
    return Convert<Plain>::cast(variable, origin);
  }
}

}  // namespace py2cpp::binding
