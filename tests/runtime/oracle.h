// The embedded interpreter, as the judge of what an operation should give.
#pragma once

#include <gtest/gtest.h>
#include <py2cpp/operations.h>

#include <span>
#include <string>

namespace py = py2cpp::runtime;

namespace oracle {

using py::Object;

/// The globals in which all source runs. What these functions give is never released.
Object globals();
void run(const std::string& statements);
Object evaluate(const std::string& expression);
std::span<Object> each(const std::string& iterable);
Object name(const char* text);

/// The type and repr of a result, which it releases; or, given null, the exception, which it
/// clears.
std::string outcome(Object result);
std::string outcome_of(const std::string& expression);

/// The outcome of calling a Python function.
std::string outcome_of(Object function, py::Objects arguments);
std::string show(py::Objects objects);

}  // namespace oracle
