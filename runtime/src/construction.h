// Calls of classes that are written in Python.
#pragma once

#include "py2cpp/construction.h"

namespace py2cpp::runtime {

/// The function that initialises the class's instances, if object.__new__ makes them. Borrowed.
Object plain_initializer(PyTypeObject* type);

/// Finds the indexes, as far as the class has them yet. False if a store could run code.
bool place_stores(Blueprint& blueprint, PyTypeObject* type);

/// As call_array, or `declined` for a class whose instances are made in some other way.
Object instantiate(Thread* thread, PyTypeObject* type, Object* arguments, size_t count,
                   Object keywords);

/// Puts each argument in its parameter's place, less the first. False if the call is wrong or odd.
bool bind_arguments(const PyFunctionObject& function, std::span<Object> given, Object keywords,
                    Object* bound);

/// Calls a subclass of tuple, or gives `declined` if it is not a plain named tuple.
Object make_named_tuple(Thread* thread, PyTypeObject* type, std::span<Object> arguments,
                        Object keywords);

}  // namespace py2cpp::runtime
