// Saves translating a module again when neither it nor what it imports has changed.
#pragma once

#include "driver/cache.h"
#include "driver/translation.h"

namespace py2cpp::driver {

Translation translate_through(Cache& cache, const Unit& unit, const Interpreter& interpreter,
                              const Options& options);

}  // namespace py2cpp::driver
