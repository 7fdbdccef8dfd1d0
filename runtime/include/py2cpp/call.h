// Calls from compiled code. Arguments are borrowed, and results are owned.
#pragma once

#include "py2cpp/attributes.h"
#include "py2cpp/construction.h"
#include "py2cpp/entry.h"
#include "py2cpp/values.h"

namespace py2cpp::runtime {

// Calls of anything. These may use the place before the first argument.

Object call_array(Thread* thread, Object callee, Object* arguments, size_t count);
/// The last arguments go with the keywords, and are included in the count.
Object call_array(Thread* thread, Object callee, Object* arguments, size_t count, Object keywords);

template <typename AnyFrame, typename... Arguments>
PY2CPP_INLINE Object call(AnyFrame& frame, Object callee, Arguments... arguments) {
  Object array[] = {null, arguments...};
  return call_array(frame.thread(), callee, array + 1, sizeof...(arguments));
}

template <typename AnyFrame, typename... Arguments>
PY2CPP_INLINE Object call(AnyFrame& frame, Method method, Object receiver, Arguments... arguments) {
  Object array[] = {null, receiver, arguments...};
  const size_t extra = method.wants_receiver;
  return call_array(frame.thread(), method.callable, array + 2 - extra,
                    sizeof...(arguments) + extra);
}

template <typename AnyFrame, typename... Arguments>
PY2CPP_INLINE Object call_keywords(AnyFrame& frame, Object keywords, Object callee,
                                   Arguments... arguments) {
  Object array[] = {null, arguments...};
  return call_array(frame.thread(), callee, array + 1, sizeof...(arguments), keywords);
}

template <typename AnyFrame, typename... Arguments>
PY2CPP_INLINE Object call_keywords(AnyFrame& frame, Object keywords, Method method, Object receiver,
                                   Arguments... arguments) {
  Object array[] = {null, receiver, arguments...};
  const size_t extra = method.wants_receiver;
  return call_array(frame.thread(), method.callable, array + 2 - extra,
                    sizeof...(arguments) + extra, keywords);
}

/// callee(*positional, **keywords)
Object call_unpacked(Object callee, Object positional, Object keywords = null);

// Calls of a function that was predicted. If it is some other, the arguments are boxed.

[[gnu::cold]] Object call_boxing(Thread* thread, Object callee, Values arguments);
/// The first argument is the receiver.
[[gnu::cold]] Object call_boxing(Thread* thread, Method method, Values arguments);

template <auto Body>
using ReturnOf = typename Signature<decltype(Body)>::Return;

template <auto Body, Function& Info>
PY2CPP_INLINE bool is_function(Object callee) {
  return is_compiled_function(callee) && as_function(callee)->vectorcall == entry<Body, Info>;
}

template <auto Body, Function& Info, typename... Arguments>
PY2CPP_INLINE ReturnOf<Body> call_body(Thread* thread, Object callee, Arguments... arguments) {
  ++Info.calls;
  return Body(Call{thread, as_function(callee)}, arguments...);
}

template <auto Body, Function& Info, typename AnyFrame, typename... Arguments>
PY2CPP_INLINE ReturnOf<Body> call(AnyFrame& frame, Object callee, Arguments... arguments) {
  Thread* thread = frame.thread();
  if (is_function<Body, Info>(callee) && is_clear_to_call(thread, Info.code)) [[likely]] {
    return call_body<Body, Info>(thread, callee, arguments...);
  }
  return call_boxing(thread, callee, Pack<Arguments...>(arguments...).values());
}

template <auto Body, Function& Info, typename AnyFrame, typename... Arguments>
PY2CPP_INLINE ReturnOf<Body> call(AnyFrame& frame, Method method, Object receiver,
                                  Arguments... arguments) {
  constexpr bool takes_receiver = Signature<decltype(Body)>::arity > sizeof...(arguments);
  Thread* thread = frame.thread();
  if (method.wants_receiver == takes_receiver && is_function<Body, Info>(method.callable) &&
      is_clear_to_call(thread, Info.code)) [[likely]] {
    if constexpr (takes_receiver) {
      return call_body<Body, Info>(thread, method.callable, receiver, arguments...);
    } else {
      return call_body<Body, Info>(thread, method.callable, arguments...);
    }
  }
  return call_boxing(thread, method, Pack<Object, Arguments...>(receiver, arguments...).values());
}

// Calls of a method that subclasses override.

template <auto Body, Function& Info>
struct Override {
  using Return = ReturnOf<Body>;

  PY2CPP_INLINE static bool try_call(Thread* thread, Object callee, Return& result,
                                     auto... arguments) {
    if (as_function(callee)->vectorcall != entry<Body, Info>) return false;
    if (!is_clear_to_call(thread, Info.code)) [[unlikely]]
      return false;
    result = call_body<Body, Info>(thread, callee, arguments...);
    return true;
  }
};

/// All the overrides have one signature.
template <typename First, typename... Others, typename... Arguments>
[[gnu::noinline]] First::Return dispatch(Thread* thread, Method method, Object receiver,
                                         Arguments... arguments) {
  typename First::Return result{};
  if (method.wants_receiver && is_compiled_function(method.callable) &&
      (First::try_call(thread, method.callable, result, receiver, arguments...) || ... ||
       Others::try_call(thread, method.callable, result, receiver, arguments...))) {
    return result;
  }
  return call_boxing(thread, method, Pack<Object, Arguments...>(receiver, arguments...).values());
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

template <auto Body, Function& Info, typename AnyFrame, typename... Arguments>
PY2CPP_INLINE Object construct(AnyFrame& frame, Object callee, Arguments... arguments) {
  Thread* thread = frame.thread();
  Object init = constructor_of<Info>.initializer(callee);
  if (!init || !is_function<Body, Info>(init) || !is_clear_to_call(thread, Info.code))
      [[unlikely]] {
    return call_boxing(thread, callee, Pack<Arguments...>(arguments...).values());
  }
  retain(init);
  Object instance = new_instance(reinterpret_cast<PyTypeObject*>(callee));
  Object returned =
      instance ? as_object(call_body<Body, Info>(thread, init, instance, arguments...)) : null;
  release(init);
  if (returned != Py_None) [[unlikely]]
    return finish_construction(instance, returned);
  release(Py_None);
  return instance;
}

}  // namespace py2cpp::runtime
