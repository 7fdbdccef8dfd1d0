// C++ enums, as classes from Python's enum module.
#pragma once

#include <initializer_list>
#include <utility>

#include "py2cpp/binding/convert.h"

namespace py2cpp::binding {

/// The class that stands for one enum. It lasts as long as the process.
class EnumClass {
 public:
  void create(py::handle scope, const char* name, bool is_scoped, const py::list& members,
              const char* doc) {
    const bool is_nested = PyType_Check(scope.ptr());
    const py::str prefix =
        is_nested ? py::str("{}.").format(scope.attr("__qualname__")) : py::str();
    py::object made = py::module_::import("enum").attr(is_scoped ? "Enum" : "IntEnum")(
        name, members, py::arg("module") = scope.attr(is_nested ? "__module__" : "__name__"),
        py::arg("qualname") = prefix + py::str(name));
    if (*doc) made.attr("__doc__") = doc;
    scope.attr(name) = made;
    by_value_ = py::dict().release();
    for (const py::handle member : made) by_value_[member.attr("_value_")] = member;
    type_ = made.release();
  }

  py::handle type() const { return type_; }

  /// C++ allows values that have no name, such as two flags together. Each gets a member of its
  /// own.
  py::object member(const py::int_& value) const {
    if (!by_value_.contains(value)) {
      const bool is_int =
          PyType_IsSubtype(reinterpret_cast<PyTypeObject*>(type_.ptr()), &PyLong_Type);
      const py::object unlisted =
          is_int ? py::type::of(value).attr("__new__")(type_, value)
                 : py::module_::import("builtins").attr("object").attr("__new__")(type_);
      unlisted.attr("_name_") = py::str(value);
      unlisted.attr("_value_") = value;
      by_value_[value] = unlisted;
    }
    return by_value_[value];
  }

 private:
  py::handle type_;
  py::handle by_value_;
};

template <typename T>
  requires std::is_enum_v<T>
struct Convert<T> {
  using Wide = std::conditional_t<std::is_signed_v<std::underlying_type_t<T>>, long long,
                                  unsigned long long>;
  static constexpr auto name = const_name<T>();
  static inline EnumClass python;

  static std::optional<T> load(py::handle source, Loan& /*loan*/) {
    if (!py::type::handle_of(source).is(python.type())) return std::nullopt;
    return static_cast<T>(py::cast<Wide>(source.attr("_value_")));
  }

  static py::object cast(T value, const Origin& /*origin*/) {
    return python.member(static_cast<Wide>(value));
  }
};

template <typename T>
void add_enum(py::handle scope, const char* name,
              std::initializer_list<std::pair<const char*, T>> members, const char* doc = "") {
  using Wide = Convert<T>::Wide;
  py::list pairs;
  for (const auto& [member, value] : members)
    pairs.append(py::make_tuple(member, static_cast<Wide>(value)));
  constexpr bool is_scoped = !std::is_convertible_v<T, Wide>;
  Convert<T>::python.create(scope, name, is_scoped, pairs, doc);
}

/// Puts members of a plain enum in the scope around it too.
inline void export_members(py::handle scope, const char* name,
                           std::initializer_list<const char*> members) {
  for (const char* member : members) scope.attr(member) = scope.attr(name)[py::str(member)];
}

}  // namespace py2cpp::binding
