// The way into a compiled function for callers that have objects: its vectorcall.
#pragma once

#include <utility>

#include "py2cpp/function.h"
#include "py2cpp/result.h"

namespace py2cpp::runtime {

/// Makes a call that has been announced, with one object for each parameter.
using Invoker = Object (*)(Call call, const Object* arguments);

/// Binds the arguments and calls `invoke`, or runs the bytecode if that is what the call needs.
Object enter(Object callable, const Object* arguments, size_t count_and_flags, Object keywords,
             Function& function, Invoker invoke);

/// Runs the bytecode, because an argument has just failed its guard.
[[gnu::cold]] Object decline(Call call, Function& function, const Object* arguments);

/// One argument on its way to a parameter of type T.
template <size_t Index, typename T>
struct Argument {
  PY2CPP_INLINE bool take(const Object* arguments) {
    if constexpr (std::same_as<T, Object>) {
      value = arguments[Index];
      return true;
    } else if constexpr (std::same_as<T, double>) {
      return unbox_non_nan(arguments[Index], value);
    } else {
      return unbox(arguments[Index], value);
    }
  }

  /// The body's frame will have only the objects.
  PY2CPP_INLINE static void release_if_unboxed(const Object* arguments, Given given) {
    if (!std::same_as<T, Object> && given.has(Index)) release(arguments[Index]);
  }

  T value{};
};

PY2CPP_INLINE Object as_object(Object result) { return result; }
template <typename T>
PY2CPP_INLINE Object as_object(Result<T> result) {
  return box(result);
}

template <typename Body>
struct Signature;

template <typename Returned, typename... Parameters>
struct Signature<Returned (*)(Call, Parameters...)> {
  using Return = Returned;
  static constexpr size_t arity = sizeof...(Parameters);

  template <auto Body, size_t... Indexes>
  PY2CPP_INLINE static Object invoke(Call call, Function& function, const Object* arguments,
                                     std::index_sequence<Indexes...> /*indexes*/) {
    struct : Argument<Indexes, Parameters>... {
    } unboxed [[maybe_unused]];
    if (!(static_cast<Argument<Indexes, Parameters>&>(unboxed).take(arguments) && ...)) {
      return decline(call, function, arguments);
    }
    (Argument<Indexes, Parameters>::release_if_unboxed(arguments, function.given), ...);
    return as_object(Body(call, static_cast<Argument<Indexes, Parameters>&>(unboxed).value...));
  }
};

template <auto Body, Function& Info>
Object invoke(Call call, const Object* arguments) {
  using Shape = Signature<decltype(Body)>;
  return Shape::template invoke<Body>(call, Info, arguments,
                                      std::make_index_sequence<Shape::arity>());
}

template <auto Body, Function& Info>
Object entry(Object callable, const Object* arguments, size_t count_and_flags, Object keywords) {
  return enter(callable, arguments, count_and_flags, keywords, Info, invoke<Body, Info>);
}

}  // namespace py2cpp::runtime
