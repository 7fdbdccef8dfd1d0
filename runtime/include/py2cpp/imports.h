// Import statements, and the builtin behind `class`.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime {

/// Before 3.15 every import is eager. From then, the interpreter decides for a plain one.
enum class Laziness : uint8_t { Default, Lazy, Eager };

Object import_module(Object globals, Object builtins, Object name, Object level, Object names,
                     Laziness laziness);

Object import_name(auto& frame, Object name, Object level, Object names) {
  return import_module(frame.globals(), frame.builtins(), name, level, names, Laziness::Default);
}
Object import_lazily(auto& frame, Object name, Object level, Object names) {
  return import_module(frame.globals(), frame.builtins(), name, level, names, Laziness::Lazy);
}
Object import_eagerly(auto& frame, Object name, Object level, Object names) {
  return import_module(frame.globals(), frame.builtins(), name, level, names, Laziness::Eager);
}

Object import_from(Object module, Object name);

Object build_class_in(Object builtins);
Object load_build_class(auto& frame) { return build_class_in(frame.builtins()); }

}  // namespace py2cpp::runtime
