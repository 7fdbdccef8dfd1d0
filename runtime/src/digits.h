// Sums, products and quotients of exact ints, digit by digit. Each is null, with no exception, if
// it is better left to the interpreter.
#pragma once

#include "py2cpp/object.h"

namespace py2cpp::runtime::digits {

Object sum(Object a, Object b);
Object difference(Object a, Object b);
Object product(Object a, Object b);
Object quotient(Object a, Object b);

}  // namespace py2cpp::runtime::digits
