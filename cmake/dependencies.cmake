# Finds the libraries that the compiler is built on. Set <Package>_ROOT to use a particular copy.

function(py2cpp_require found what)
  if(NOT ${found})
    message(FATAL_ERROR "Building py2cpp needs ${what}. On Debian and Ubuntu, install it with:\n"
      "  sudo apt-get install clang-19 g++ libboost-program-options-dev libclang-19-dev "
      "libclang-cpp19-dev lld-19 llvm-19-dev python3-dev")
  endif()
endfunction()

find_package(LLVM 19.1 CONFIG QUIET PATHS /usr/lib/llvm-19)
py2cpp_require(LLVM_FOUND "LLVM 19")
add_library(py2cpp_llvm INTERFACE)
target_include_directories(py2cpp_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(py2cpp_llvm INTERFACE LLVM)

# Clang's own CMake package insists on every Clang tool being installed; one library is enough.
find_library(PY2CPP_CLANG_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIRS})
py2cpp_require(PY2CPP_CLANG_LIBRARY "Clang 19's library")
find_path(PY2CPP_CLANG_HEADERS clang/Format/Format.h HINTS ${LLVM_INCLUDE_DIRS})
py2cpp_require(PY2CPP_CLANG_HEADERS "Clang 19's headers")

# Statically, so that an installed compiler does not depend on one release of Boost.
set(Boost_USE_STATIC_LIBS ON CACHE BOOL "Link Boost statically")
find_package(Boost 1.74 CONFIG QUIET COMPONENTS program_options)
py2cpp_require(Boost_FOUND "Boost.Program_options")

# Only the headers are wanted: the target interpreter is chosen each time the compiler runs.
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 3 CONFIG REQUIRED)
