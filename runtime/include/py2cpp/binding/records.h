// Structs and classes, by value, by reference and through pointers.
#pragma once

#include <memory>

#include "py2cpp/binding/lifetimes.h"

namespace py2cpp::binding {

/// Null unless the object is an instance of that class.
template <typename T>
T* object_in(py::handle source) {
  py::detail::type_caster_generic caster(typeid(T));
  return caster.load(source, /*convert=*/false) ? static_cast<T*>(caster.value) : nullptr;
}

/// Unlike py::cast, this does not instantiate a copy constructor, which may not compile.
template <typename T>
py::object wrap(const T* object, py::return_value_policy policy) {
  const py::detail::cast_sources sources(object);
  return checked(
      py::detail::type_caster_generic::cast(sources, policy, {}, nullptr, nullptr).ptr());
}

template <typename T>
py::object adopt(T* object, const Origin& origin) {
  py::object instance = wrap(object, py::return_value_policy::take_ownership);
  if constexpr (borrows<T>) {
    for (const py::handle lender : origin.lenders) Ties::of(instance).keep_as_copy(lender);
  }
  return instance;
}

/// The instance that Python has for the object already, or else a view of it.
template <typename T>
py::object refer_to(const T* object, const Origin& origin) {
  py::object instance = wrap(object, py::return_value_policy::reference);
  if (!is_owner(instance)) Ties::of(instance).keep_as_view(instance, origin.lenders);
  return instance;
}

/// Python cannot be kept from writing through a view, so it gets a copy of what is const, unless
/// there can be none or that would slice the object.
template <typename T>
inline constexpr bool is_copied_if_const = is_copyable<T> && !std::is_polymorphic_v<T>;

template <typename T>
  requires is_record<T>
struct Convert<T> {
  static constexpr auto name = const_name<T>();

  static std::optional<T> load(py::handle source, Loan& loan) {
    const T* object = object_in<T>(source);
    if (!object) return std::nullopt;
    if constexpr (borrows<T>) {
      loan.hold(source);
      loan.hold(Ties::of_memory(source).stored());
    }
    return std::optional<T>(std::in_place, *object);
  }

  static py::object cast(const T& object, const Origin& origin) {
    return adopt(new T(object), origin);
  }
};

template <typename T>
  requires is_record<std::remove_const_t<T>>
struct Convert<T*> {
  using Record = std::remove_const_t<T>;
  static constexpr auto name = const_name<Record>() + const_name(" | None");

  static std::optional<T*> load(py::handle source, Loan& loan) {
    if (source.is_none()) return nullptr;
    T* object = object_in<Record>(source);
    if (!object) return std::nullopt;
    loan.hold(source);
    return object;
  }

  static py::object cast(T* object, const Origin& origin) {
    if (!object) return py::none();
    py::object instance = refer_to(object, origin);
    if constexpr (std::is_const_v<T> && is_copied_if_const<Record>) {
      const bool is_new = instance.ref_count() == 1;
      if (is_new) return Convert<Record>::cast(*object, origin);
    }
    return instance;
  }
};

/// A pointer to a struct that is never defined. Python never frees what it points to.
template <typename T>
struct Opaque {
  const T* pointer;
};

template <typename T>
  requires is_opaque<std::remove_const_t<T>>
struct Convert<T*> {
  using Handle = Opaque<std::remove_const_t<T>>;
  static constexpr auto name = const_name<Handle>() + const_name(" | None");

  static std::optional<T*> load(py::handle source, Loan& /*loan*/) {
    if (source.is_none()) return nullptr;
    const Handle* handle = object_in<Handle>(source);
    return handle ? std::optional(const_cast<T*>(handle->pointer)) : std::nullopt;
  }

  static py::object cast(T* pointer, const Origin& origin) {
    return pointer ? adopt(new Handle{pointer}, origin) : py::none();
  }
};

}  // namespace py2cpp::binding
