# Finds the libraries that the compiler is built on. Set <Package>_ROOT to use a particular copy.

find_package(LLVM 19.1 CONFIG REQUIRED PATHS /usr/lib/llvm-19)
add_library(py2cpp_llvm INTERFACE)
target_include_directories(py2cpp_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(py2cpp_llvm INTERFACE LLVM)

# Clang's own CMake package insists on every Clang tool being installed; one library is enough.
find_library(PY2CPP_CLANG_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)

# Only the headers are wanted: the target interpreter is chosen each time the compiler runs.
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 3 CONFIG REQUIRED)
