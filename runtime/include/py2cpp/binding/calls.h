// The parameters and results of the lambdas through which Python calls a header's functions.
#pragma once

#include <vector>

#include "py2cpp/binding/variables.h"

namespace py2cpp::binding {

enum class Also : uint8_t { Nothing, None, Ellipsis };

/// The argument for a parameter of type P. `*argument` selects the overload that takes just that.
template <typename P, Also also = Also::Nothing>
class In {
 public:
  using Plain = std::remove_cvref_t<P>;

  bool load(py::handle source, bool explains) {
    if (also == Also::Ellipsis && source.ptr() == Py_Ellipsis) return true;
    if constexpr (is_record<Plain>) {
      source_ = source;
      elsewhere_ = object_in<Plain>(source);
    } else {
      loan_ = {explains, /*allows_null_text=*/also == Also::None};
      if (auto loaded = Convert<Plain>::load(source, loan_)) value_.emplace(std::move(*loaded));
    }
    return static_cast<bool>(*this);
  }

  /// Whether it was given.
  explicit operator bool() const { return elsewhere_ || value_; }

  decltype(auto) operator*() {
    if constexpr (is_record<Plain>) {
      return static_cast<std::conditional_t<std::is_reference_v<P>, P, const Plain&>>(*elsewhere_);
    } else {
      return static_cast<P&&>(elsewhere_ ? *elsewhere_ : *value_);
    }
  }
  auto* operator->() { return std::addressof(**this); }

  /// The instance, for a record.
  py::handle source() const { return source_; }

  /// Adds the objects that the argument is in, or points into.
  void list_lenders(std::vector<py::handle>& lenders) const {
    if (source_) lenders.push_back(source_);
    if (loan_.held) {
      for (const py::handle held : loan_.held) lenders.push_back(held);
    }
  }

  /// Gives a value that is passed by reference an address that can outlast the call.
  void pin() {
    if constexpr (!is_record<Plain> && std::is_lvalue_reference_v<P>) {
      if (value_) loan_.hold(capsule_of(elsewhere_ = new Plain(std::move(*value_))));
    }
  }

 private:
  std::optional<std::conditional_t<is_record<Plain>, bool, Plain>> value_;
  Plain* elsewhere_ = nullptr;
  py::handle source_;
  Loan loan_;
};

/// A `const char*` whose default is null.
template <typename P>
using Nullable = In<P, Also::None>;

/// Its default is an expression, which C++ evaluates anew for each call. Python shows that as
/// `...`.
template <typename P>
using Omittable = In<P, Also::Ellipsis>;

inline py::arg_v omittable(const char* name) { return {name, py::ellipsis(), "..."}; }

/// Converts as passing an argument does.
template <typename P>
P as(std::type_identity_t<P> value) {
  return std::forward<P>(value);
}

/// A converted result. T names its type in the signature.
template <typename T>
struct Out {
  py::object object;
};

/// The result may point into the `arguments`, and keeps them alive if so.
template <typename R>
Out<std::remove_cvref_t<R>> out(R&& result, const auto&... arguments) {
  using Plain = std::remove_cvref_t<R>;
  std::vector<py::handle> lenders;
  (arguments.list_lenders(lenders), ...);
  if constexpr (std::is_lvalue_reference_v<R>) {
    return {
        expose(result, {lenders, /*is_variable=*/!std::is_const_v<std::remove_reference_t<R>>})};
  } else if constexpr (is_record<Plain>) {
    return {adopt(new Plain(std::forward<R>(result)), {lenders})};
  } else {
    return {Convert<Plain>::cast(result, {lenders})};
  }
}

/// For a call that may store pointers to its arguments in `self`.
void keep(py::handle self, auto&... arguments) {
  std::vector<py::handle> lenders;
  ((arguments.pin(), arguments.list_lenders(lenders)), ...);
  for (const py::handle lender : lenders) {
    if (!Ties::whole_of(lender).is(Ties::whole_of(self)))
      Ties::of_memory(self).keep_as_copy(lender);
  }
}

/// A scalar is taken by value, as a static member may have no address.
template <typename T>
py::object constant(std::conditional_t<std::is_scalar_v<T>, T, const T&> value) {
  return Convert<T>::cast(value, {{}, /*is_variable=*/true});
}

}  // namespace py2cpp::binding

template <typename P, py2cpp::binding::Also also>
struct pybind11::detail::type_caster<py2cpp::binding::In<P, also>> {
  using In = py2cpp::binding::In<P, also>;
  static constexpr auto name = py2cpp::binding::Convert<typename In::Plain>::name;
  template <typename>
  using cast_op_type = In&&;

  bool load(handle source, bool convert) { return argument.load(source, convert); }
  explicit operator In&&() { return std::move(argument); }

  In argument;
};

template <typename T>
struct pybind11::detail::type_caster<py2cpp::binding::Out<T>> {
  static constexpr auto name = py2cpp::binding::Convert<T>::name;

  static handle cast(py2cpp::binding::Out<T> result, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return result.object.release();
  }
};
