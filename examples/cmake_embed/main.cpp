// Calls a compiled function, and catches what it raises.
#include <pybind11/embed.h>

#include <iostream>

namespace py = pybind11;

int main() try {
  const py::scoped_interpreter interpreter;
  const py::object months_to_repay = py::module_::import("loans").attr("months_to_repay");
  for (const double payment : {1500.0, 500.0}) {
    try {
      std::cout << months_to_repay(200'000.0, 0.05, payment).cast<int>() << " months\n";
    } catch (const py::error_already_set& error) {
      if (!error.matches(PyExc_ValueError)) return 1;
      std::cout << "refused: " << py::str(error.value()).cast<std::string>() << "\n";
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
