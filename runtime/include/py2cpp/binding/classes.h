// Makes the Python classes of a header's records, with their fields and constructors.
#pragma once

#include "py2cpp/binding/calls.h"

namespace py2cpp::binding {

/// A base may be at an offset even if it is the only one that is bound.
template <typename T, typename... Bases>
py::class_<T, Bases...> add_class(py::handle scope, const char* name, const char* doc = nullptr) {
  using Class = py::class_<T, Bases...>;
  Class type = sizeof...(Bases) > 0 ? Class(scope, name, doc, py::multiple_inheritance())
                                    : Class(scope, name, doc);
  if constexpr (is_copyable<T>) {
    type.def("__copy__", [](In<T> self) {
      const py::handle lenders[] = {self.source()};
      return Convert<T>::cast(*self, {lenders});
    });
  } else {
    type.attr("__copy__") = py::none();  // That of a base would slice it.
  }
  return type;
}

template <typename T>
py::object add_opaque(py::handle scope, const char* name, const char* doc = nullptr) {
  using Handle = const Opaque<T>&;
  return py::class_<Opaque<T>>(scope, name, doc)
      .def(
          "__eq__", [](Handle a, Handle b) { return a.pointer == b.pointer; }, py::is_operator())
      .def("__hash__", [](Handle self) { return std::hash<const T*>()(self.pointer); });
}

template <typename T>
py::object add_exception(py::handle scope, const char* name, py::handle base,
                         const char* doc = nullptr) {
  const py::object made = py::register_local_exception<T>(scope, name, base);
  if (doc) made.attr("__doc__") = doc;
  return made;
}

template <typename Class, typename Owner, typename T>
py::cpp_function getter_of(T Owner::* field) {
  return py::cpp_function([field](In<typename Class::type&> self) {
    const py::handle lenders[] = {self.source()};
    return Out<std::remove_cv_t<T>>{expose((*self).*field, {lenders, /*is_variable=*/true})};
  });
}

template <typename Class, typename Owner, typename T>
void add_read_only_field(Class& type, const char* name, T Owner::* field, const char* doc = "") {
  type.def_property_readonly(name, getter_of<Class>(field), doc);
}

template <typename Class, typename Owner, typename T>
void add_field(Class& type, const char* name, T Owner::* field, const char* doc = "") {
  const py::cpp_function setter([field, name](In<Owner&> self, py::handle value) {
    assign((*self).*field, value, self.source(), name);
  });
  type.def_property(name, getter_of<Class>(field), setter, doc);
}

/// For a bit-field, or a packed one: neither has an address. `set` is null if it is const.
template <typename Owner, typename T, typename Class>
void add_loose_field(Class& type, const char* name, T (*get)(const Owner&), void (*set)(Owner&, T),
                     const char* doc = "") {
  const py::cpp_function getter([get](In<Owner&> self) { return out(get(*self)); });
  const py::cpp_function setter([get, set, name](In<Owner&> self, py::handle value) {
    Loan loan;
    const T wanted = load_or_raise<T>(value, loan, name);
    const T before = get(*self);
    set(*self, wanted);
    if (std::is_floating_point_v<T> || get(*self) == wanted) return;
    set(*self, before);
    throw std::overflow_error(std::string(name) + " has too few bits for the value");
  });
  type.def_property(name, getter, set ? setter : py::cpp_function(), doc);
}

/// Shows an aggregate as the call that would make it.
inline void add_repr(py::handle type, std::vector<const char*> fields) {
  const auto repr = [fields = std::move(fields)](py::handle self) -> py::str {
    if (Py_ReprEnter(self.ptr()) != 0) return "...";
    const std::unique_ptr<PyObject, void (*)(PyObject*)> leave(self.ptr(), Py_ReprLeave);
    py::list parts;
    for (const char* field : fields)
      parts.append(py::str("{}={!r}").format(field, self.attr(field)));
    return py::str("{}({})").format(py::type::of(self).attr("__name__"),
                                    py::str(", ").attr("join")(parts));
  };
  type.attr("__repr__") = py::cpp_function(repr, py::name("__repr__"), py::is_method(type));
}

/// The `self` of an `__init__` that is marked as a `Constructor`.
using Unmade = py::detail::value_and_holder&;
using Constructor = py::detail::is_new_style_constructor;

inline py::handle instance_of(Unmade self) { return reinterpret_cast<PyObject*>(self.inst); }

inline void construct(Unmade self, void* object) {
  self.value_ptr() = object;
  self.type->init_instance(self.inst, nullptr);
}

inline void assign_if_given(Unmade self, const char* field, py::handle value) {
  if (value.ptr() != Py_Ellipsis) instance_of(self).attr(field) = value;
}

}  // namespace py2cpp::binding
