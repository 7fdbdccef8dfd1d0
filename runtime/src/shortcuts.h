// Quicker versions of the common cases of built-in methods, functions and constructors.
//
// They are found when a call is made, from the definition of what is called. So they need no
// prediction, never exit, and also serve a bound method or a function under another name.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "py2cpp/containers.h"

namespace py2cpp::runtime {

/// What a shortcut gives, having done nothing, to leave the call to the original.
inline const Object declined = reinterpret_cast<Object>(alignof(PyObject));

/// `self` is the receiver, the module, or the class that is called.
using Shortcut = Object (*)(Object self, const Object* arguments, Object keywords);

struct ShortcutRow {
  std::string_view owner;  ///< A type or a module. A constructor has its type, and no name.
  std::string_view name;
  size_t count;  ///< Of positional arguments.
  Shortcut call;
};

template <typename Function>
inline constexpr size_t argument_count = 0;
template <typename... Arguments>
inline constexpr size_t argument_count<Object (*)(Object, Arguments...)> = sizeof...(Arguments);

/// The row for a function of `self` and its arguments, which takes no keywords.
template <auto Body>
constexpr ShortcutRow shortcut(std::string_view owner, std::string_view name = "") {
  constexpr size_t count = argument_count<decltype(Body)>;
  const Shortcut call = [](Object self, const Object* arguments, Object keywords) {
    const auto spread = [&]<size_t... Index>(std::index_sequence<Index...>) {
      return Body(self, arguments[Index]...);
    };
    return keywords ? declined : spread(std::make_index_sequence<count>());
  };
  return {owner, name, count, call};
}

/// What a method that has no result gives.
inline Object none_if(bool succeeded) { return succeeded ? retain(Py_None) : null; }

using ShortcutRows = std::span<const ShortcutRow>;
ShortcutRows text_shortcuts();
ShortcutRows formatting_shortcuts();
ShortcutRows container_shortcuts();
ShortcutRows reduction_shortcuts();
ShortcutRows sorting_shortcuts();
ShortcutRows heap_shortcuts();

struct KnownCallee {
  const void* definition = nullptr;
  size_t count = 0;
  Shortcut shortcut = nullptr;
};
inline constexpr size_t known_callee_count = 512;
extern KnownCallee known_callees[known_callee_count];

/// Puts a callee in its entry. The one that was there moves next door, and is found again quickly.
[[gnu::noinline]] void bring_forward(KnownCallee& known, Object callee, const void* definition,
                                     size_t count);

/// `definition` is the PyMethodDef of the callee, or the callee if that is a type. May be null.
PY2CPP_INLINE Shortcut shortcut_for(Object callee, const void* definition, size_t count) {
  const size_t hash = reinterpret_cast<uintptr_t>(definition) / sizeof(PyMethodDef) + count * 131;
  KnownCallee& known = known_callees[hash * 2 % known_callee_count];
  if (known.definition != definition || known.count != count) [[unlikely]]
    bring_forward(known, callee, definition, count);
  return known.shortcut;
}

}  // namespace py2cpp::runtime
