// Direct calls of what a C or C++ header declares.
#pragma once

#include <cmath>
#include <utility>

#include "py2cpp/attributes.h"
#include "py2cpp/foreign_entry.h"
#include "py2cpp/result.h"

namespace py2cpp::runtime {

/// The types of C that are narrower than a machine value.
namespace narrow {
using int8 = int8_t;
using int16 = int16_t;
using int32 = int32_t;
using uint8 = uint8_t;
using uint16 = uint16_t;
using uint32 = uint32_t;
using float32 = float;
}  // namespace narrow

template <std::integral T>
PY2CPP_INLINE bool expect_fits(int64_t value) {
  return std::in_range<T>(value) || miss("an int that fits the parameter", "another");
}

template <std::floating_point T>
PY2CPP_INLINE bool expect_fits(double value) {
  return !std::isinf(static_cast<T>(value)) || std::isinf(value) ||
         miss("a float that fits the parameter", "another");
}

/// One call that a header's module offers. Each guard looks for the offer if none has found it, so
/// they can come in any order.
class Offer {
 public:
  constexpr explicit Offer(const char* symbol) : symbol_(symbol) {}

  PY2CPP_INLINE bool expect(Object callee) { return callee == function_ || recognise(callee); }

  /// That the object's method of that name is the function, or that its property reads by it.
  PY2CPP_INLINE bool expect_method(Object object, Object name) {
    return type_version(object) == owner_version_ || recognise_method(object, name);
  }
  PY2CPP_INLINE bool expect_getter(Object object, Object name) {
    return type_version(object) == owner_version_ || recognise_getter(object, name);
  }
  /// A new reference, for an exit between the guard and the call.
  PY2CPP_INLINE Method method() const { return as_method(function_); }

  /// The C++ object that an argument stands for.
  PY2CPP_INLINE bool find(size_t parameter, Object argument, void*& address) {
    const bool is_exact = entry_ && Py_IS_TYPE(argument, entry_->parameters[parameter].type);
    address = is_exact ? layout::at<void*>(argument, foreign::address_offset) : nullptr;
    if (address) [[likely]]
      return true;
    const Unboxed<void*> found = search(parameter, argument);
    address = found.value;
    return found.fits;
  }

  /// R is an Object or a Result.
  template <typename R, typename... Arguments>
  PY2CPP_INLINE R call(Arguments... arguments) {
    auto result = carrier_of(R());
    return through_module(result, arguments...) ? R(result) : R(null);
  }

 protected:
  template <typename T, typename... Arguments>
  PY2CPP_INLINE bool through_module(T& result, Arguments... arguments) {
    T given{};  // So that `result` can stay in a register.
    const bool has_returned =
        reinterpret_cast<foreign::Thunk<T, Arguments...>>(entry_->thunk)(&given, arguments...);
    result = given;
    return has_returned;
  }

 private:
  PY2CPP_INLINE static Object carrier_of(Object object) { return object; }
  PY2CPP_INLINE static auto carrier_of(auto result) { return result.value(); }

  [[gnu::cold]] bool is_made();
  [[gnu::cold]] bool recognise(Object callee);
  bool recognise_method(Object object, Object name);
  bool recognise_getter(Object object, Object name);
  Unboxed<void*> search(size_t parameter, Object argument);

  const char* symbol_;
  const foreign::Entry* entry_ = nullptr;
  Object function_ = null;
  uint32_t owner_version_ = no_version;
};

/// Of a function that only reads its arguments. `copy` is that function as a Thunk that Clang can
/// inline, and is false where it would throw. It is null unless the header was in the same build.
template <void (*copy)()>
class PureOffer : public Offer {
 public:
  using Offer::Offer;

  template <typename T, typename... Arguments>
  PY2CPP_INLINE bool read(T& result, Arguments... arguments) {
    void (*const linked)() = copy;
    if (linked && reinterpret_cast<foreign::Thunk<T, Arguments...>>(linked)(&result, arguments...))
        [[likely]]
      return true;
    return through_module(result, arguments...);
  }

  /// It cannot throw.
  template <typename T, typename... Arguments>
  PY2CPP_INLINE T compute(Arguments... arguments) {
    T result{};
    read(result, arguments...);
    return result;
  }
};

}  // namespace py2cpp::runtime
