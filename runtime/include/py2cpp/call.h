// Calls from compiled code. They take over the callee and any argument that is `stolen`, and their
// results are owned.
#pragma once

#include "py2cpp/attributes.h"
#include "py2cpp/construction.h"
#include "py2cpp/entry.h"
#include "py2cpp/values.h"

namespace py2cpp::runtime {

// Calls of anything. These may use the place before the first argument.

Object call_array(Thread* thread, Object callee, Arguments arguments);
Object call_array(Thread* thread, Object callee, Arguments arguments, Object keywords);
/// The first argument is the receiver.
Object call_array(Thread* thread, Method method, Arguments arguments);
Object call_array(Thread* thread, Method method, Arguments arguments, Object keywords);

template <typename AnyFrame, typename Callee, typename... Types>
PY2CPP_INLINE Object call(AnyFrame& frame, Callee callee, Types... arguments) {
  Object array[] = {null, arguments...};
  return call_array(frame.thread(), callee, {array + 1, sizeof...(Types), given_among<Types...>});
}

template <typename AnyFrame, typename Callee, typename... Types>
PY2CPP_INLINE Object call_keywords(AnyFrame& frame, Object keywords, Callee callee,
                                   Types... arguments) {
  Object array[] = {null, arguments...};
  return call_array(frame.thread(), callee, {array + 1, sizeof...(Types), given_among<Types...>},
                    keywords);
}

/// callee(*positional, **keywords). Takes over all three references.
Object call_unpacked(Object callee, Object positional, Object keywords = null);

// Calls of a function that was predicted. If it is some other, the arguments are boxed.

/// The last arguments are passed as any keyword-only parameters of `predicted`.
[[gnu::cold]] Object call_boxing(Thread* thread, Object callee, Values arguments,
                                 const Function* predicted = nullptr);
/// The first argument is the receiver.
[[gnu::cold]] Object call_boxing(Thread* thread, Method method, Values arguments,
                                 const Function* predicted = nullptr);

template <auto Body>
using ReturnOf = typename Signature<decltype(Body)>::Return;

template <auto Body, Function& Info>
PY2CPP_INLINE bool is_function(Object callee) {
  return is_compiled_function(callee) && as_function(callee)->vectorcall == entry<Body, Info>;
}

template <auto Body, Function& Info, typename... Types>
PY2CPP_INLINE ReturnOf<Body> call_body(Thread* thread, Object callee, Types... arguments) {
  Info.announce_call(given_among<Types...>);
  const auto result = Body(Call{thread, as_function(callee)}, arguments...);
  release(callee);
  return result;
}

template <auto Body, Function& Info, typename AnyFrame, typename... Types>
PY2CPP_INLINE ReturnOf<Body> call(AnyFrame& frame, Object callee, Types... arguments) {
  Thread* thread = frame.thread();
  if (is_function<Body, Info>(callee) && is_clear_to_call(thread, Info.code)) [[likely]] {
    return call_body<Body, Info>(thread, callee, arguments...);
  }
  return call_boxing(thread, callee, Pack<Types...>(arguments...).values(), &Info);
}

template <auto Body, Function& Info, typename AnyFrame, typename Receiver, typename... Types>
PY2CPP_INLINE ReturnOf<Body> call(AnyFrame& frame, Method method, Receiver receiver,
                                  Types... arguments) {
  constexpr bool takes_receiver = Signature<decltype(Body)>::arity > sizeof...(arguments);
  Thread* thread = frame.thread();
  if (method.wants_receiver == takes_receiver && is_function<Body, Info>(method.callable) &&
      is_clear_to_call(thread, Info.code)) [[likely]] {
    if constexpr (takes_receiver) {
      return call_body<Body, Info>(thread, method.callable, receiver, arguments...);
    } else {
      if constexpr (std::same_as<Receiver, Stolen>) release(receiver.object);
      return call_body<Body, Info>(thread, method.callable, arguments...);
    }
  }
  return call_boxing(thread, method, Pack<Receiver, Types...>(receiver, arguments...).values(),
                     &Info);
}

// Calls of a method that subclasses override.

template <typename Body>
struct Target {
  vectorcallfunc entry;
  Body body;
  Function* info;
};

template <auto Body, Function& Info>
struct Override {
  static constexpr Target<decltype(Body)> target = {entry<Body, Info>, Body, &Info};
};

/// A table of overrides, which all have one signature, by the version of the receiver's class.
template <typename First, typename... Others>
class Overrides {
 public:
  using Entry = decltype(First::target);
  using Return = ReturnOf<First::target.body>;

  /// Null if the function is none of them.
  PY2CPP_INLINE static Entry* find(Object receiver, Object function) {
    if (!is_compiled_function(function)) [[unlikely]]
      return nullptr;
    auto& known = table_[type_version(receiver) % std::size(table_)];
    const vectorcallfunc wanted = as_function(function)->vectorcall;
    return known.entry == wanted || learn(known, wanted) ? &known : nullptr;
  }

 private:
  [[gnu::cold, gnu::noinline]] static bool learn(std::remove_const_t<Entry>& known,
                                                 vectorcallfunc wanted) {
    for (const Entry& each : {First::target, Others::target...}) {
      if (each.entry == wanted) known = each;
    }
    return known.entry == wanted;
  }

  static inline constinit std::remove_const_t<Entry> table_[16] = {};
};

template <typename... Choices, typename Receiver, typename... Types>
PY2CPP_INLINE Overrides<Choices...>::Return dispatch(Thread* thread, Method method,
                                                     Receiver receiver, Types... arguments) {
  const auto* target =
      method.wants_receiver ? Overrides<Choices...>::find(receiver, method.callable) : nullptr;
  if (!target || !is_clear_to_call(thread, target->info->code)) [[unlikely]] {
    return call_boxing(thread, method, Pack<Receiver, Types...>(receiver, arguments...).values());
  }
  target->info->announce_call(given_among<Receiver, Types...>);
  const auto result =
      target->body(Call{thread, as_function(method.callable)}, receiver, arguments...);
  release(method.callable);
  return result;
}

// Calls that have been inlined.

template <auto Body, Function& Info>
PY2CPP_INLINE bool expect_inlined(Thread* thread, Object callee) {
  return (is_function<Body, Info>(callee) || miss("the inlined function", callee)) &&
         can_omit_call(thread, reinterpret_cast<Object>(Info.code));
}

// Calls of a class whose __init__ was predicted.

/// Remembers a class whose instances come from object.__new__ and a compiled __init__.
class Constructor {
 public:
  /// That __init__, borrowed, or null if `callee` is not such a class.
  PY2CPP_INLINE Object initializer(Object callee) {
    if (Py_TYPE(callee)->tp_call != PyType_Type.tp_call) [[unlikely]]
      return null;
    auto* type = reinterpret_cast<PyTypeObject*>(callee);
    return type->tp_version_tag == version_ ? initializer_ : look_up(type);
  }

 private:
  Object look_up(PyTypeObject* type);

  uint32_t version_ = no_version;
  Object initializer_ = null;
};

template <Function& Info>
inline constinit Constructor constructor_of;

/// Gives the instance if __init__ returned None. Takes over both references.
Object finish_construction(Object instance, Object returned);

/// Borrows the class and the arguments, as type.__call__ does.
template <auto Body, Function& Info, typename AnyFrame, typename... Types>
PY2CPP_INLINE Object construct(AnyFrame& frame, Object callee, Types... arguments) {
  Thread* thread = frame.thread();
  Object init = constructor_of<Info>.initializer(callee);
  if (!init || !is_function<Body, Info>(init) || !is_clear_to_call(thread, Info.code))
      [[unlikely]] {
    return call_boxing(thread, retain(callee), Pack<Types...>(arguments...).values());
  }
  retain(init);
  Object instance = new_instance(reinterpret_cast<PyTypeObject*>(callee));
  if (!instance) [[unlikely]] {
    release(init);
    return null;
  }
  Object returned = as_object(call_body<Body, Info>(thread, init, instance, arguments...));
  if (returned != Py_None) [[unlikely]]
    return finish_construction(instance, returned);
  release(Py_None);
  return instance;
}

}  // namespace py2cpp::runtime
