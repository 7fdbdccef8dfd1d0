// The few parts of the C++ library that an extension needs and that would bring in exceptions.
//
// With these, the rest is small enough to link statically. So an extension does not load libstdc++,
// which takes a megabyte, and does not depend on its version. A project's CMake build leaves them
// out, since its own code may throw.
#include <Python.h>

#include <cstdlib>
#include <new>

[[gnu::weak]] void* operator new(std::size_t size) {
  void* memory = std::malloc(size == 0 ? 1 : size);
  if (!memory) Py_FatalError("out of memory");
  return memory;
}
[[gnu::weak]] void* operator new[](std::size_t size) { return operator new(size); }
[[gnu::weak]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::weak]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::weak]] void operator delete[](void* memory) noexcept { std::free(memory); }
[[gnu::weak]] void operator delete[](void* memory, std::size_t) noexcept { std::free(memory); }

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl58-cpp)
namespace std {
[[gnu::weak]] void __throw_bad_alloc() { Py_FatalError("out of memory"); }
[[gnu::weak]] void __throw_bad_array_new_length() { Py_FatalError("out of memory"); }
[[gnu::weak]] void __throw_length_error(const char* message) { Py_FatalError(message); }
[[gnu::weak]] void __throw_logic_error(const char* message) { Py_FatalError(message); }
[[gnu::weak]] void __throw_out_of_range_fmt(const char* format, ...) { Py_FatalError(format); }
}  // namespace std
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl58-cpp)
