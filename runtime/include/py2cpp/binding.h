// All that the binding of a C or C++ header includes. It needs nothing from the runtime's library.
#pragma once

#include "py2cpp/binding/calls.h"
#include "py2cpp/binding/classes.h"
#include "py2cpp/binding/enums.h"
#include "py2cpp/binding/numbers.h"
#include "py2cpp/binding/offers.h"
#include "py2cpp/binding/records.h"
#include "py2cpp/binding/sequences.h"
#include "py2cpp/binding/spans.h"
#include "py2cpp/binding/text.h"
