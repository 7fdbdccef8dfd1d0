// Keeps alive the Python objects that a C++ object points into.
#pragma once

#include <cstdint>

#include "py2cpp/binding/convert.h"

namespace py2cpp::binding {

inline bool is_instance(py::handle object) {
  auto* base = reinterpret_cast<PyTypeObject*>(py::detail::get_internals().instance_base);
  return PyObject_TypeCheck(object.ptr(), base);
}

/// Whether the instance deletes its C++ object. If not, it is a view of a part of something else.
inline bool is_owner(py::handle instance) {
  return reinterpret_cast<py::detail::instance*>(instance.ptr())->owned;
}

/// What one instance keeps alive. It is all in Python's containers, which free a long chain of
/// objects without running out of stack.
class Ties {
 public:
  static Ties of(py::handle instance) {
    if (!reinterpret_cast<py::detail::instance*>(instance.ptr())->has_patients)
      py::detail::add_patient(instance.ptr(), fresh().ptr());
    return Ties(py::detail::get_internals().patients[instance.ptr()].front());
  }

  /// For what is stored in the instance's C++ object, which may outlive the instance.
  static Ties of_memory(py::handle instance) {
    static const py::handle forever = fresh().release();
    const py::handle whole = instance ? whole_of(instance) : instance;
    return whole && is_instance(whole) && is_owner(whole) ? of(whole) : Ties(forever);
  }

  /// The instance that this one is a part of, or else the object itself.
  static py::handle whole_of(py::handle object) {
    if (!is_instance(object) || is_owner(object)) return object;
    const py::handle whole = of(object).part(Whole);
    return whole.is_none() ? object : whole;
  }

  /// For good.
  void keep(py::handle lender) const {
    const py::handle whole = whole_of(lender);
    part(Lenders)[address(whole.ptr())] = whole;
  }

  /// For a view, of one of the lenders or of something that one points to.
  void keep_as_view(py::handle view, std::span<const py::handle> lenders) const {
    for (const py::handle lender : lenders) {
      const py::handle whole = whole_of(lender);
      if (whole.is(view)) continue;
      if (is_instance(whole) && part(Whole).is_none()) parts_[py::int_(+Whole)] = whole;
      keep(whole);
    }
  }

  /// For an object whose pointers may be copies of the lender's.
  void keep_as_copy(py::handle lender) const {
    keep(lender);
    if (!is_instance(lender)) return;
    for (const py::handle held : of_memory(lender).stored()) keep(held);
  }

  /// Until the variable is next assigned.
  void store(const void* variable, size_t size, py::handle held) const {
    part(Variables)[py::make_tuple(address(variable), size)] = held ? held : py::none();
  }

  py::object stored() const { return checked(PyDict_Values(part(Variables).ptr())); }

 private:
  enum Part : uint8_t { Lenders, Variables, Whole };

  explicit Ties(py::handle parts) : parts_(parts) {}

  static py::object fresh() { return py::list(py::make_tuple(py::dict(), py::dict(), py::none())); }
  static py::int_ address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
  py::handle part(Part index) const { return PyList_GET_ITEM(parts_.ptr(), index); }

  py::handle parts_;
};

}  // namespace py2cpp::binding
