// Offers calls to compiled code, which makes them without pybind11's dispatcher.
#pragma once

#include <cxxabi.h>

#include <vector>

#include "py2cpp/binding/records.h"
#include "py2cpp/foreign_entry.h"

namespace py2cpp::binding {

static_assert(offsetof(py::detail::instance, simple_value_holder) == foreign::address_offset);

/// P is a record, or a pointer to one.
template <typename P>
foreign::Parameter takes() {
  using Record = std::remove_cv_t<std::remove_pointer_t<P>>;
  return {reinterpret_cast<PyTypeObject*>(py::type::handle_of<Record>().ptr()),
          [](PyObject* instance) -> void* { return object_in<Record>(instance); },
          std::is_pointer_v<P>};
}

/// The caller may be in a loop that expects no finaliser to run.
inline void raise_current_exception() {
  const bool was_collecting = PyGC_Disable() != 0;
  try {
    throw;
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (...) {
    py::detail::try_translate_exceptions();
  }
  if (was_collecting) PyGC_Enable();
}

template <typename Body, typename Result, typename... Arguments>
auto thunk_for(Result (* /*signature*/)(Arguments...)) {
  using Carrier = std::conditional_t<std::is_arithmetic_v<Result>, Result, PyObject*>;
  return +[](Carrier* result, Arguments... arguments) {
    try {
      if constexpr (std::is_void_v<Result>) {
        Body()(arguments...);
        *result = Py_NewRef(Py_None);
      } else if constexpr (std::is_arithmetic_v<Result>) {
        *result = Body()(arguments...);
      } else {
        *result = Body()(arguments...).release().ptr();
      }
      return true;
#ifdef __GLIBCXX__
    } catch (abi::__forced_unwind&) {  // The thread is being ended.
      throw;
#endif
    } catch (...) {
      raise_current_exception();
      return false;
    }
  };
}

inline void publish(py::handle callable, const char* symbol, void (*thunk)(),
                    std::initializer_list<foreign::Parameter> parameters) {
  auto* kept = new foreign::Parameter[parameters.size()];
  std::copy(parameters.begin(), parameters.end(), kept);
  const py::capsule entry(
      new foreign::Entry{py::detail::get_function(callable).inc_ref().ptr(), thunk, kept},
      foreign::capsule_name);
  PyObject* offers = PyInterpreterState_GetDict(PyInterpreterState_Get());
  if (!PyDict_SetDefault(offers, py::str(symbol).ptr(), entry.ptr())) throw py::error_already_set();
}

/// `body` does what calling the function does, given arguments that have been converted.
template <typename Body>
void offer(const py::object& callable, const char* symbol,
           std::initializer_list<foreign::Parameter> parameters, Body body) {
  publish(callable, symbol, reinterpret_cast<void (*)()>(thunk_for<Body>(+body)), parameters);
}

}  // namespace py2cpp::binding
